import { isShareable, prefixOf } from "../../ports/keys";
import type { Bytes } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import type { CopyOptions } from "../archive/contents";
import { sharedPart, withoutTexts } from "../archive/sharing";
import type { OpenStudy } from "../open-study";

/** Saves the study as a `.wordtide` file. */
export class ArchiveService {
  constructor(
    private readonly study: OpenStudy,
    private readonly prepareForReaders: (task?: Task) => Promise<void>,
  ) {}

  /** About how many bytes each kind of copy would take. */
  async sizes(): Promise<{ backup: number; shared: number }> {
    const parts = await this.study.store.list("");
    const total = (some: typeof parts): number => some.reduce((sum, { size }) => sum + size, 0);
    return { backup: total(parts), shared: total(parts.filter(({ key }) => isShareable(key))) };
  }

  stream(options: CopyOptions, task?: Task): ReadableStream<Uint8Array> {
    let fail: (error: unknown) => void;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
      start: (controller) => void (fail = (error) => controller.error(error)),
    });
    Promise.resolve(options.kind === "shared" && this.prepareForReaders(task))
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
    { kind, notes = true }: CopyOptions,
    task?: Task,
  ): Promise<void> {
    const { store, manifest: whole } = this.study;
    const manifest = kind === "shared" ? withoutTexts(whole) : whole;
    const stored = (await store.list("")).map(({ key }) => key).sort();
    const keys =
      kind === "shared"
        ? stored.filter(isShareable)
        : stored.filter((key) => !key.startsWith(prefixOf("scratch")));

    async function* parts(): AsyncGenerator<[string, Bytes]> {
      for (const [index, key] of keys.entries()) {
        reporterOf(task)({ task: "Saving the study", done: index / keys.length });
        const reading = kind === "shared" ? sharedPart(store, whole, key) : store.get(key);
        const bytes = await reading.catch(async (error: unknown) => {
          // A blob that the manifest no longer names, such as an old checkpoint, may go meanwhile.
          if (await store.has(key)) throw error;
        });
        if (bytes) yield [key, bytes];
      }
    }
    const { writeArchive } = await import("../archive/write");
    await writeArchive(sink, notes ? manifest : { ...manifest, notes: [] }, parts());
  }
}
