import { InputError } from "../../../ports/input-error";
import type { Problem } from "../catalogue";

/** Why one file cannot be read. The message leaves the file's name to whoever shows it. */
export class FileError extends InputError {
  constructor(
    message: string,
    readonly kind: Problem["kind"] = "unreadable",
  ) {
    super(message);
  }
}

/** Blames a library's complaint on the file that it was reading. */
export function damaged(what: string, error: unknown): FileError {
  if (error instanceof FileError) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new FileError(`It is a damaged ${what} (${cause.slice(0, 160).replace(/\.$/, "")}).`);
}
