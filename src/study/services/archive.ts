import { parseQuery, type Query } from "../../corpus/text/query";
import { isShareable } from "../../ports/keys";
import { isPacked, pack } from "../../ports/packing";
import { type Bytes, PARTS_IN_FLIGHT } from "../../ports/store";
import { reporterOf, stepOf, type Task } from "../../ports/task";
import { backup } from "../archive/backup";
import type { CopyOptions } from "../archive/contents";
import { prepareForReaders } from "../archive/preparation";
import { sharedCopy } from "../archive/shared-copy";
import type { Manifest } from "../manifest";
import type { OpenStudy } from "../open-study";
import type { Services } from "../services";

/** Saves the study as a `.wordtide` file. */
export class ArchiveService {
  constructor(
    private readonly study: OpenStudy,
    private readonly services: () => Services,
  ) {}

  /** About how many bytes each kind of copy would take. */
  async sizes(): Promise<{ backup: number; shared: number }> {
    const parts = await this.study.store.list("");
    const total = (some: typeof parts): number => some.reduce((sum, { size }) => sum + size, 0);
    return { backup: total(parts), shared: total(parts.filter(({ key }) => isShareable(key))) };
  }

  stream(options: CopyOptions, task?: Task): ReadableStream<Uint8Array> {
    let fail: (error: unknown) => void;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>(
      {
        start: (controller) => void (fail = (error) => controller.error(error)),
      },
      undefined,
      { highWaterMark: PARTS_IN_FLIGHT },
    );
    Promise.resolve(
      options.kind === "shared" && prepareForReaders(this.services(), task && stepOf(task, 0, 0.6)),
    )
      .then(() => this.study.withoutChanges(() => this.write(writable, options, task)))
      .catch((error: unknown) => fail(error));
    return readable;
  }

  /** Browsers keep a large Blob on disk. */
  blob(options: CopyOptions, task?: Task): Promise<Blob> {
    // Any other type, and some browsers would add an ending of their own to the file's name.
    const headers = { "content-type": "application/octet-stream" };
    return new Response(this.stream(options, task), { headers }).blob();
  }

  private async write(
    sink: WritableStream<Uint8Array>,
    options: CopyOptions,
    task: Task = {},
  ): Promise<void> {
    const { store } = this.study;
    const start = options.kind === "shared" ? 0.9 : 0;
    const copy = await (options.kind === "shared"
      ? sharedCopy(this.services(), options, stepOf(task, 0.6, start))
      : backup(this.study, task));
    const stored = (await store.list("")).map(({ key }) => key);
    const keys = [...new Set([...stored, ...(copy.made?.keys() ?? [])])].sort();
    const report = reporterOf(stepOf(task, start, 1));

    async function* parts(): AsyncGenerator<[string, Bytes]> {
      for (const [index, key] of keys.entries()) {
        report({ task: "Saving the study", done: index / keys.length });
        const bytes =
          copy.made?.get(key) ??
          (await copy.part(key).catch(async (error: unknown) => {
            // A blob that the manifest no longer names, such as an old checkpoint, may go meanwhile.
            if (await store.has(key)) throw error;
          }));
        if (bytes) yield [key, isPacked(bytes) ? bytes : ((await pack(key, bytes)) as Bytes)];
      }
    }
    const { writeArchive } = await import("../archive/write");
    const { manifest } = copy;
    const shown = options.notes === false ? withoutNotes(manifest) : manifest;
    await writeArchive(sink, shown, parts());
  }
}

/** A timeline that follows a concept follows its words instead. */
function withoutNotes({ epochs, concepts, ...manifest }: Manifest): Manifest {
  const spelt = (terms?: string[]): string[] | undefined =>
    terms?.map((term) => (term.includes("@") ? spellOut(parseQuery(term, concepts)) : term));
  return {
    ...manifest,
    notes: [],
    provenance: undefined,
    marks: undefined,
    concepts: [],
    epochs: epochs && { ...epochs, terms: spelt(epochs.terms), near: spelt(epochs.near) },
  };
}

function spellOut({ any, near }: Query): string {
  return any.join(", ") + (near ? ` NEAR/${near.within} ${near.any.join(", ")}` : "");
}
