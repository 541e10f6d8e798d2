import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { checkKey, lostPart, type Store } from "../../ports/store";

const BLOB = ".blob";

/**
 * A store in one flat folder, which several threads may share. It blocks to read and write, since
 * with every core busy, handing the work to yet another thread only slows it.
 */
export function fileStore(folder: string): Store {
  const pathOf = (key: string): string => join(folder, checkKey(key).replaceAll("/", ".") + BLOB);
  const manifestPath = join(folder, "manifest.json");

  async function keysUnder(prefix: string): Promise<string[]> {
    return (await readdir(folder))
      .filter((name) => name.endsWith(BLOB))
      .map((name) => name.slice(0, -BLOB.length).replaceAll(".", "/"))
      .filter((key) => key.startsWith(prefix))
      .sort();
  }

  async function replace(path: string, content: Uint8Array | string): Promise<void> {
    const draft = join(folder, randomUUID());
    writeFileSync(draft, content);
    renameSync(draft, path);
  }

  return {
    async get(key) {
      if (!existsSync(pathOf(key))) throw lostPart(key);
      const bytes = readFileSync(pathOf(key));
      // Node may cut a small Buffer from a larger allocation.
      const whole = bytes.byteLength === bytes.buffer.byteLength && bytes.byteLength > 0;
      return whole ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);
    },
    has: async (key) => existsSync(pathOf(key)),
    put: async (key, bytes) => replace(pathOf(key), bytes),
    async list(prefix) {
      const keys = await keysUnder(prefix);
      return keys.map((key) => ({ key, size: statSync(pathOf(key)).size }));
    },
    async remove(prefix) {
      for (const key of await keysUnder(prefix)) await rm(pathOf(key), { force: true });
    },
    readManifest: async () =>
      existsSync(manifestPath) ? JSON.parse(await readFile(manifestPath, "utf8")) : undefined,
    writeManifest: (manifest) => replace(manifestPath, JSON.stringify(manifest)),
  };
}
