import { LRUCache } from "lru-cache";
import { getRecord, type Store } from "../../ports/store";
import type { Layout } from "../words/layout";

/** A reader asks about one word after another, but then may train, which needs the memory. */
const KEPT_MS = 5 * 60_000;

/** A chunk's word ids, in a buffer of their own. Entries outside its spans belong to no document. */
export async function readTokens(store: Store, key: string): Promise<Uint32Array> {
  return new Uint32Array((await store.get(key)).buffer);
}

/** One thread's way to the chunks. What it gives is shared, and so only to be read. */
export class ChunkReader {
  private kept?: LRUCache<string, Uint32Array | Layout>;

  constructor(private readonly store: Store) {}

  /** From now on, keeps up to so many bytes of what it reads. */
  keep(bytes: number): void {
    this.kept ??= new LRUCache({
      maxSize: Math.ceil(bytes),
      sizeCalculation: (value) => 1 + ("codes" in value ? value.codes : value).byteLength,
      ttl: KEPT_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  }

  /** Drops what it has kept, and keeps no more. */
  forget(): void {
    this.kept?.clear();
    this.kept = undefined;
  }

  tokens(key: string): Promise<Uint32Array> {
    return this.read(key, () => readTokens(this.store, key));
  }

  layout(key: string): Promise<Layout> {
    return this.read(key, () => getRecord<Layout>(this.store, key));
  }

  private async read<T extends Uint32Array | Layout>(
    key: string,
    load: () => Promise<T>,
  ): Promise<T> {
    const known = this.kept?.get(key);
    if (known) return known as T;
    const value = await load();
    this.kept?.set(key, value);
    return value;
  }
}
