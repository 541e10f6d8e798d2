import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Decompress } from "../../corpus/read/sources/gzip";

/** Node's `DecompressionStream` gives 16 KB at a time, which takes twice as long. */
export const decompress: Decompress = (packed) =>
  pipeline(
    Readable.from(packed, { highWaterMark: 1 }),
    createGunzip({ chunkSize: 1 << 18 }),
    () => undefined,
  );
