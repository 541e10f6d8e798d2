import { unzipSync } from "fflate";
import { unpack } from "../../ports/packing";
import type { Bytes } from "../../ports/store";

/** A saved copy's entries, unpacked, so that a search of their bytes misses nothing. */
export async function entriesOf(file: Blob): Promise<[name: string, bytes: Bytes][]> {
  const entries = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer())));
  return Promise.all(entries.map(async ([name, bytes]) => [name, await unpack(bytes as Bytes)]));
}
