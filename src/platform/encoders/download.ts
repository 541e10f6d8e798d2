import { InputError } from "../../ports/input-error";
import { reporterOf, type Task } from "../../ports/task";
import type { PinnedFile } from "./pins";

/** What a cut connection can lose. */
const PIECE_BYTES = 4 << 20;

/** Where one encoder's files are kept, whole or begun. */
export interface Shelf {
  size(file: PinnedFile): Promise<number>;
  append(file: PinnedFile, bytes: Blob): Promise<void>;
  sha256(file: PinnedFile): Promise<string>;
  remove(file: PinnedFile): Promise<void>;
}

export interface Source {
  /** Where the files come from, in the user's words. */
  label: string;
  /** Answers as to a request for the bytes from `from` on. */
  get(file: PinnedFile, from: number): Promise<Pick<Response, "status" | "body">>;
}

export function alteredFile({ name }: PinnedFile): InputError {
  return new InputError(`${name} is cut short or altered: its checksum is not the expected one.`);
}

/** Completes the files on the shelf. One that proves wrong is refused, and removed. */
export async function download(
  files: PinnedFile[],
  shelf: Shelf,
  source: Source,
  task: Task = {},
): Promise<void> {
  const report = reporterOf(task);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const label = `Downloading ${Math.ceil(total / 1e6)} MB from ${source.label}`;
  let before = 0;
  for (const file of files) {
    const failure = (why: string): InputError =>
      new InputError(
        `${file.name} could not be fetched from ${source.label}: ${why}. What has come so far is kept.`,
      );
    const broken = (): never => {
      task.signal?.throwIfAborted();
      throw failure("the connection failed");
    };
    let held = await shelf.size(file);
    if (held < file.size) {
      report({ task: label, done: (before + held) / total });
      const { status, body } = await source.get(file, held).catch(broken);
      if (!body || (status !== 200 && status !== 206)) throw failure(`it answered ${status}`);
      // A server may ignore the range, and send the whole file.
      if (status === 200) await shelf.remove(file).then(() => (held = 0));
      const reader = body.getReader();
      try {
        for (let piece: BlobPart[] = [], come = held, ended = false; !ended;) {
          const { value } = await reader.read().catch(broken);
          if (value) piece.push(value);
          come += value?.length ?? 0;
          ended = !value || come > file.size;
          if (ended || come - held >= PIECE_BYTES) {
            if (come > held) await shelf.append(file, new Blob(piece));
            [piece, held] = [[], come];
            report({ task: label, done: (before + Math.min(held, file.size)) / total });
          }
        }
      } finally {
        reader.cancel().catch(() => undefined);
      }
    }
    if (held !== file.size || (await shelf.sha256(file)) !== file.sha256) {
      await shelf.remove(file);
      throw alteredFile(file);
    }
    before += file.size;
  }
}
