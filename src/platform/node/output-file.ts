import { constants, existsSync, realpathSync, statSync } from "node:fs";
import { access, mkdir, open, rename, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../../ports/input-error";
import { lockFile } from "./file-lock";
import { withScratch } from "./scratch";

export type Content = string | Uint8Array | Iterable<Piece> | AsyncIterable<Piece>;
type Piece = string | Uint8Array;

/** A link stays a link: the file that it leads to is replaced. */
function targetOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

async function checkOutput(path: string, force: boolean): Promise<void> {
  if (existsSync(path)) {
    if (!statSync(path).isFile()) throw new InputError(`${path} is not a file. Name one to write.`);
    if (!force) throw new InputError(`${path} already exists. Add --force to replace it.`);
  }
  let folder = dirname(targetOf(path));
  while (!existsSync(folder)) folder = dirname(folder);
  if (!statSync(folder).isDirectory())
    throw new InputError(`${path} cannot be written: ${folder} is not a folder.`);
  await access(folder, constants.W_OK);
}

/**
 * Refuses a path that `writeOutput` would refuse. A file that is already there is locked until this
 * process ends, so that commands which add to one study take turns, and none loses another's work.
 */
export async function reserveOutput(
  path: string,
  force = false,
  onWait?: (lock: string) => void,
): Promise<void> {
  await checkOutput(path, force);
  if (existsSync(path)) await lockFile(targetOf(path), onWait);
}

/** Writes the whole file or nothing: a draft beside it takes its name once it is on the disk. */
export async function writeOutput(path: string, content: Content, force = false): Promise<void> {
  await checkOutput(path, force);
  const target = targetOf(path);
  await mkdir(dirname(target), { recursive: true });
  await withScratch(dirname(target), ".wordtide-", async (draft) => {
    // A file that its owner had closed to others stays closed.
    const file = await open(draft, "wx", statSync(target, { throwIfNoEntry: false })?.mode);
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    const unlock = await lockFile(target);
    await checkOutput(path, force)
      .then(() => rename(draft, target))
      .finally(unlock);
  });
}
