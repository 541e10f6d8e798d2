import { InputError } from "../../ports/input-error";
import { isResult } from "../../ports/keys";
import { countGarbage } from "../../ports/release";
import { type Bytes, checkKey, lostPart, type Store } from "../../ports/store";
import { blobRange, type Claim, database } from "./database";

const NOT_OWNER =
  "This study is open in another tab, so this tab cannot change it. Nothing was changed.";
const DISK_FULL =
  "The browser has no room left to store this. All that was saved before is safe. " +
  "Free some disk space or delete another study, then try again.";

/** One study's part of IndexedDB, which several workers may share. */
export function indexedStore({ study, token }: Claim): Store {
  /** The claim is checked inside the transaction, so a tab that has lost it cannot write late. */
  async function change<Name extends "blobs" | "manifests">(name: Name) {
    const db = await database();
    const transaction = db.transaction(["owners", name], "readwrite", { durability: "strict" });
    const owner = await transaction.objectStore("owners").get(study);
    if (!token || owner !== token) throw new InputError(NOT_OWNER);
    const commit = (request: Promise<unknown>): Promise<unknown> =>
      Promise.all([request, transaction.done]).catch((error: Error) => {
        throw (transaction.error ?? error).name === "QuotaExceededError"
          ? new InputError(DISK_FULL)
          : error;
      });
    return { table: transaction.objectStore(name), commit };
  }

  async function write(parts: [key: string, part: Blob | Bytes][]): Promise<void> {
    const { table, commit } = await change("blobs");
    await commit(Promise.all(parts.map(([key, part]) => table.put(part, [study, key]))));
  }

  // A transaction waits for the disk, so the parts that come meanwhile all go in the next.
  let writing: Promise<unknown> = Promise.resolve();
  let next: { parts: [string, Blob][]; stored: Promise<void> } | undefined;
  function gather(): NonNullable<typeof next> {
    const parts: [string, Blob][] = [];
    const stored = writing.then(async () => {
      next = undefined;
      await write(parts).catch(async (error: Error) => {
        if (error.name !== "UnknownError") throw error;
        const arrays = await Promise.all(parts.map(([, blob]) => blob.arrayBuffer()));
        return write(parts.map(([key], at) => [key, new Uint8Array(arrays[at])]));
      });
    });
    writing = stored.catch(() => undefined);
    return { parts, stored };
  }

  return {
    async get(key) {
      const blob = await (await database()).get("blobs", [study, key]);
      if (!blob) throw lostPart(key);
      if (!(blob instanceof Blob)) return blob;
      countGarbage(blob.size);
      return new Uint8Array(await blob.arrayBuffer());
    },
    has: async (key) => (await (await database()).count("blobs", [study, key])) > 0,
    async put(key, bytes) {
      // Results can be worked out again, so a tab that only reads shows them without keeping them.
      if (!token && isResult(key)) return;
      checkKey(key);
      (next ??= gather()).parts.push([key, new Blob([bytes as Bytes])]);
      countGarbage(bytes.length);
      return next.stored;
    },
    async list(prefix) {
      const { store } = (await database()).transaction("blobs");
      const range = blobRange(study, prefix);
      const [keys, blobs] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
      const sizes = blobs.map((blob) => (blob instanceof Blob ? blob.size : blob.length));
      return keys.map(([, key], index) => ({ key, size: sizes[index] }));
    },
    async remove(prefix) {
      await writing;
      const { table, commit } = await change("blobs");
      await commit(table.delete(blobRange(study, prefix)));
    },
    readManifest: async () => (await (await database()).get("manifests", study))?.manifest,
    async writeManifest(manifest) {
      const { table, commit } = await change("manifests");
      await commit(table.put({ manifest, changed: Date.now() }, study));
    },
  };
}
