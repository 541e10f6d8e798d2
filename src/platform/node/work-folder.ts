import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../ports/input-error";
import type { Manifest } from "../../study/manifest";
import { lockFile } from "./file-lock";
import { fileStore } from "./file-store";

/** A folder that outlasts a failure, so that the same work can go on from it. */
export interface KeptWork {
  folder: string;
  /** All that decides the result. Work that was begun under other terms is not taken up. */
  terms: string;
  onWait?(lock: string): void;
}

/** Only training is worth taking up: the texts are soon read again. */
async function begunIn(folder: string): Promise<Manifest | undefined> {
  const manifest = (await fileStore(folder).readManifest()) as Manifest | undefined;
  return manifest?.models.length ? manifest : undefined;
}

/** Runs `work` in the folder, with the study that it holds. It goes unless `work` fails once training has begun. */
export async function withWorkFolder<T>(
  { folder: given, terms, onWait }: KeptWork,
  work: (folder: string, begun?: Manifest) => Promise<T>,
): Promise<T> {
  const folder = resolve(given);
  const noted = join(folder, "wordtide-terms.json");
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await mkdir(dirname(folder), { recursive: true });
  const unlock = await lockFile(folder, onWait);
  try {
    if (!existsSync(noted) && existsSync(folder) && (await readdir(folder)).length > 0)
      throw new InputError(`${given} is in the way: it is not Wordtide's folder.`);
    const begun = await begunIn(folder);
    if (!begun) {
      await remove();
      await mkdir(folder, 0o700);
      await writeFile(noted, terms);
    } else if ((await readFile(noted, "utf8")) !== terms)
      throw new InputError(
        `${given} holds other work: the files, the options or Wordtide's version differ. Repeat the command that began it, or delete it to start afresh.`,
      );
    const result = await work(folder, begun).catch(async (error: unknown) => {
      if (!(await begunIn(folder))) await remove();
      throw error;
    });
    await remove();
    return result;
  } finally {
    unlock();
  }
}
