// A study is read in place, by several threads, and may have 100,000 parts. So this gives their places
// as plain numbers, where a zip library makes an object with its own streams for each.
import { inflateSync } from "fflate";
import type { Bytes } from "../../ports/store";

export interface ArchiveSource {
  name: string;
  size: number;
  /** In a buffer of their own. */
  read(position: number, length: number): Promise<Bytes>;
}

export interface ZipPlace {
  /** Of the entry's local header. */
  offset: number;
  storedSize: number;
  size: number;
  isDeflated: boolean;
}

const [END, END_64_LOCATOR, ENTRY] = [0x06054b50, 0x07064b50, 0x02014b50];
const [END_BYTES, LOCATOR_BYTES, ENTRY_BYTES, LOCAL_BYTES] = [22, 20, 46, 30];
const LONGEST_COMMENT = 0xffff;
const IN_EXTRA = 0xffffffff;

interface Fields {
  bytes: Bytes;
  u16(at: number): number;
  u32(at: number): number;
  u64(at: number): number;
}

function within(source: ArchiveSource, position: number, length: number): Promise<Bytes> {
  if (position + length > source.size) throw new RangeError("Past the end of the file");
  return source.read(position, length);
}

async function fieldsAt(source: ArchiveSource, position: number, length: number): Promise<Fields> {
  const bytes = await within(source, position, length);
  const view = new DataView(bytes.buffer);
  return {
    bytes,
    u16: (at) => view.getUint16(at, true),
    u32: (at) => view.getUint32(at, true),
    u64: (at) => Number(view.getBigUint64(at, true)),
  };
}

async function readDirectory(source: ArchiveSource): Promise<Fields> {
  const length = Math.min(source.size, LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
  const tail = await fieldsAt(source, source.size - length, length);
  let end = length - END_BYTES;
  while (tail.u32(end) !== END) end--;
  if (end < LOCATOR_BYTES || tail.u32(end - LOCATOR_BYTES) !== END_64_LOCATOR)
    return fieldsAt(source, tail.u32(end + 16), tail.u32(end + 12));
  const end64 = await fieldsAt(source, tail.u64(end - 12), 56);
  return fieldsAt(source, end64.u64(48), end64.u64(40));
}

/** By name. Throws if the file is no whole zip. */
export async function listEntries(source: ArchiveSource): Promise<Map<string, ZipPlace>> {
  const { bytes, u16, u32, u64 } = await readDirectory(source);
  const decoder = new TextDecoder();
  const entries = new Map<string, ZipPlace>();
  for (let at = 0; at < bytes.length;) {
    if (u32(at) !== ENTRY) throw new RangeError("Not an entry");
    let extra = at + ENTRY_BYTES + u16(at + 28);
    const name = decoder.decode(bytes.subarray(at + ENTRY_BYTES, extra));
    const end = extra + u16(at + 30);
    while (extra < end && u16(extra) !== 1) extra += 4 + u16(extra + 2);
    const field = (own: number): number => (own === IN_EXTRA ? u64((extra += 8) - 4) : own);
    const [size, storedSize, offset] = [u32(at + 24), u32(at + 20), u32(at + 42)].map(field);
    entries.set(name, { offset, storedSize, size, isDeflated: u16(at + 10) !== 0 });
    at = end + u16(at + 32);
  }
  return entries;
}

export async function readEntry(source: ArchiveSource, place: ZipPlace): Promise<Bytes> {
  const { u16 } = await fieldsAt(source, place.offset, LOCAL_BYTES);
  const start = place.offset + LOCAL_BYTES + u16(26) + u16(28);
  const stored = await within(source, start, place.storedSize);
  if (!place.isDeflated) return stored;
  return inflateSync(stored, { out: new Uint8Array(place.size) }) as Bytes;
}
