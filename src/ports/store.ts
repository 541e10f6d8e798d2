import { Encoder } from "cbor-x/index-no-eval";
import { release } from "./release";

export type Bytes = Uint8Array<ArrayBuffer>;

/** One study's immutable blobs, and a manifest that is replaced atomically. */
export interface Store {
  /** Whether its texts are read just once and it is never saved, so that it needs no packing and no index. */
  readonly unsaved?: boolean;
  /** A fresh copy at offset 0 of its own buffer. Rejects if there is no such blob. */
  get(key: string): Promise<Bytes>;
  has(key: string): Promise<boolean>;
  /** Writes a copy of the whole blob, or nothing. Keys are paths of lower-case letters, digits and hyphens. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  list(prefix: string): Promise<{ key: string; size: number }[]>;
  /** Removes every blob whose key starts with the prefix. */
  remove(prefix: string): Promise<void>;
  readManifest(): Promise<unknown>;
  writeManifest(manifest: unknown): Promise<void>;
}

/** A browser takes milliseconds to answer, and stores several parts as soon as one, so ask for so many at once. */
export const PARTS_IN_FLIGHT = 8;

export function isKey(key: string): boolean {
  return key.length <= 200 && /^[a-z0-9-]+(\/[a-z0-9-]+)*$/.test(key);
}

export function checkKey(key: string): string {
  if (!isKey(key)) throw new Error(`"${key}" cannot name a part of a study.`);
  return key;
}

export function lostPart(key: string): Error {
  return new Error(`The study has lost its part "${key}".`);
}

const LARGE_BYTES = 4 << 20;
const cbor = new Encoder({
  useRecords: false,
  mapsAsObjects: true,
  copyBuffers: true,
}) as Encoder & { useBuffer(buffer: Uint8Array): void };

/** Stores plain objects, arrays and typed arrays as CBOR. Never key an object by a user's words. */
export function putRecord(store: Store, key: string, value: unknown): Promise<void> {
  const bytes = cbor.encode(value);
  // The encoder would keep a buffer of this size for good.
  if (bytes.length > LARGE_BYTES) cbor.useBuffer(new Uint8Array(0));
  return store.put(key, bytes);
}

export function encodeRecord(value: unknown): Bytes {
  return new Uint8Array(cbor.encode(value));
}

export async function getRecord<T>(store: Store, key: string): Promise<T> {
  const bytes = await store.get(key);
  const value = cbor.decode(bytes) as T;
  release(bytes);
  return value;
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
