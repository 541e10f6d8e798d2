import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import type { Memo } from "../../study/open-study";

export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "wordtide");
}

/** The nodes of a cluster share a home folder. */
const path = (): string => join(cacheFolder(), `machine-${hostname()}.json`);

const read = (): Promise<Record<string, unknown>> =>
  readFile(path(), "utf8")
    .then(JSON.parse)
    .catch(() => ({}));

export const memo: Memo = {
  get: async (key) => (await read())[key],
  async set(key, value) {
    await mkdir(cacheFolder(), { recursive: true });
    await writeFile(path(), JSON.stringify({ ...(await read()), [key]: value }));
  },
};
