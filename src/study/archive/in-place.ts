import { InputError } from "../../ports/input-error";
import type { Bytes, Store } from "../../ports/store";
import { sha256 } from "./contents";
import { type ArchiveSource, readEntry, type ZipPlace } from "./zip-directory";

export interface Part extends ZipPlace {
  checksum: string;
}

/** By key. */
export type Parts = Map<string, Part>;

const MAX_PART_BYTES = 2 ** 31 - 1;

export function damage({ name }: ArchiveSource, reason: string): InputError {
  return new InputError(`${name} is damaged: ${reason}.`);
}

export async function extract(
  source: ArchiveSource,
  name: string,
  place: ZipPlace,
): Promise<Bytes> {
  if (Math.max(place.size, place.storedSize) > MAX_PART_BYTES)
    throw damage(source, `its part "${name}" is over 2 GB`);
  return readEntry(source, place).catch(() => {
    throw damage(source, `its part "${name}" cannot be read`);
  });
}

export async function readPart(source: ArchiveSource, name: string, part: Part): Promise<Bytes> {
  const bytes = await extract(source, name, part);
  if ((await sha256(bytes)) !== part.checksum)
    throw damage(source, `its part "${name}" does not match its checksum`);
  return bytes;
}

/**
 * A study's file as a store. The file is only read, and a part is checked when it is first wanted.
 * What is written goes to `changes`. A removal is known only to the thread that made it.
 */
export function storeInPlace(source: ArchiveSource, parts: Parts, changes: Store): Store {
  const checked = new Set<string>();
  return {
    ...changes,
    async get(key) {
      const part = parts.get(key);
      if (!part || (await changes.has(key))) return changes.get(key);
      const bytes = await (checked.has(key) ? extract : readPart)(source, key, part);
      checked.add(key);
      return bytes;
    },
    has: async (key) => parts.has(key) || changes.has(key),
    async list(prefix) {
      const sizes = new Map<string, number>();
      for (const [key, { size }] of parts) if (key.startsWith(prefix)) sizes.set(key, size);
      for (const { key, size } of await changes.list(prefix)) sizes.set(key, size);
      return [...sizes.keys()].sort().map((key) => ({ key, size: sizes.get(key)! }));
    },
    remove(prefix) {
      for (const key of parts.keys()) if (key.startsWith(prefix)) parts.delete(key);
      return changes.remove(prefix);
    },
  };
}
