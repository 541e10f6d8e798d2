import { CommanderError } from "commander";
import { printNotice } from "./output";

const SYSTEM_FAULTS = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "there is no such file or folder"],
  ["EISDIR", "this is a folder, where a file is needed"],
  ["EACCES", "permission was denied"],
  ["EPERM", "permission was denied"],
  ["EROFS", "the disk is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "your share of the disk is full"],
  ["EFBIG", "the file would be larger than the system allows"],
]);

/** Tells the user what went wrong, and gives the exit status: 1 for bad input, 2 for bad usage. */
export function reportFailure(failure: unknown): number {
  if (failure instanceof CommanderError) return failure.exitCode === 0 ? 0 : 2;
  const { name, message, stack, code, path } = failure as NodeJS.ErrnoException;
  const fault = SYSTEM_FAULTS.get(code ?? "");
  if (fault) printNotice(`wordtide: ${path ? `${path}: ` : ""}${fault}.`);
  else
    printNotice(
      `wordtide: ${/^(Input|Worker)Error$/.test(name) ? message : (stack ?? String(failure))}`,
    );
  return 1;
}
