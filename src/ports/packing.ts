import { release } from "./release";
import { type Kind, parseKey } from "./keys";
import { narrowCodes, narrowIds, widenCodes, widenIds } from "./narrow-integers";
import { type Bytes, bytesOf, type Store } from "./store";

// A packed part is a header of 32-bit numbers, then its sections. To Zstandard the header is a frame
// to skip, so `zstd -d` reads a compressed part. A part without the header is as it was given.
const [SKIPPABLE, TAG] = [0x184d2a57, 0x65646974];
const [MAGIC, HEADER_BYTES, OURS, CODEC, LENGTH, SIZES] = [0, 1, 2, 3, 4, 5];

interface Codec {
  pack(bytes: Bytes): Promise<ArrayBufferView[]> | ArrayBufferView[];
  unpack(sections: Bytes[], length: number): Promise<Bytes> | Bytes;
}

/** WebAssembly memory never shrinks, so the compressor sees no more at a time. */
const FRAME_BYTES = 1 << 20;
/** A tenth smaller than level 1, for a fifth more time. */
const LEVEL = 3;

let zstd: Promise<typeof import("@bokuweb/zstd-wasm")> | undefined;
const loadZstd = (): NonNullable<typeof zstd> =>
  (zstd ??= import("@bokuweb/zstd-wasm").then(async (module) => (await module.init(), module)));

const ZSTANDARD: Codec = {
  async pack(bytes) {
    const { compress } = await loadZstd();
    return Array.from({ length: Math.ceil(bytes.length / FRAME_BYTES) }, (_, frame) =>
      compress(bytes.subarray(frame * FRAME_BYTES, (frame + 1) * FRAME_BYTES), LEVEL),
    );
  },
  async unpack(frames, length) {
    const { decompress } = await loadZstd();
    if (frames.length === 1) return decompress(frames[0]) as Bytes;
    const bytes = new Uint8Array(length);
    frames.forEach((frame, at) => bytes.set(decompress(frame), at * FRAME_BYTES));
    return bytes;
  },
};

/** By the number in the header. */
const CODECS: Codec[] = [
  ZSTANDARD,
  { pack: narrowIds, unpack: widenIds },
  { pack: narrowCodes, unpack: widenCodes },
];

/** What every scan reads is only narrowed, which is undone ten times as fast. Vectors would hardly shrink. */
const CODEC_OF: Partial<Record<Kind, number | null>> = {
  chunk: 1,
  layout: 2,
  vectors: null,
  pooled: null,
  checkpoint: null,
  scratch: null,
};

function headerOf(stored: Uint8Array): ((field: number) => number) | undefined {
  const view = new DataView(stored.buffer, stored.byteOffset, stored.length);
  const field = (at: number): number => view.getUint32(at * 4, true);
  if (stored.length >= SIZES * 4 && field(MAGIC) === SKIPPABLE && field(OURS) === TAG) return field;
}

export function isPacked(stored: Uint8Array): boolean {
  return headerOf(stored) !== undefined;
}

export function unpackedLength(stored: Uint8Array): number {
  return headerOf(stored)?.(LENGTH) ?? stored.length;
}

/** The same bytes give the same result in every browser and in Node. */
export async function pack(key: string, bytes: Uint8Array): Promise<Uint8Array> {
  const kind = parseKey(key)?.kind;
  const codec = kind && kind in CODEC_OF ? CODEC_OF[kind]! : 0;
  if (codec === null) return bytes;
  const aligned = bytes.byteOffset % 4 === 0 ? (bytes as Bytes) : new Uint8Array(bytes);
  const sections = (await CODECS[codec].pack(aligned)).map(bytesOf);
  const sizes = sections.map(({ length }) => length);
  const header = Uint32Array.of(SKIPPABLE, 0, TAG, codec, bytes.length, ...sizes);
  header[HEADER_BYTES] = header.byteLength - OURS * 4;
  const packed = new Uint8Array(sizes.reduce((sum, size) => sum + size, header.byteLength));
  [bytesOf(header), ...sections].reduce((at, part) => (packed.set(part, at), at + part.length), 0);
  release(...sections.filter(({ buffer }) => buffer !== aligned.buffer));
  return packed;
}

/** Of bytes at offset 0 of their buffer, as a store gives them. So is the result. */
export async function unpack(stored: Bytes): Promise<Bytes> {
  const field = headerOf(stored);
  if (!field) return stored;
  let at = OURS * 4 + field(HEADER_BYTES);
  const sections = Array.from({ length: at / 4 - SIZES }, (_, section) =>
    stored.subarray(at, (at += field(SIZES + section))),
  );
  return CODECS[field(CODEC)].unpack(sections, field(LENGTH));
}

/** Packs what is put, and unpacks what is got. Its list gives the sizes as stored. */
export function packing(store: Store): Store {
  if ("isPacking" in store) return store;
  return {
    ...{ ...store, isPacking: true },
    async get(key) {
      const stored = await store.get(key);
      const bytes = await unpack(stored);
      if (bytes !== stored) release(stored);
      return bytes;
    },
    async put(key, bytes) {
      const packed = store.unsaved ? bytes : await pack(key, bytes);
      await store.put(key, packed);
      if (packed !== bytes) release(packed);
    },
  };
}
