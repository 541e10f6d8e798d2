// Integers at half their width. One that does not fit leaves the largest value in its place, and goes
// to a list of exceptions. The wider sections come first, so that all stay aligned.
import type { Bytes } from "./store";

const [ID_ESCAPE, CODE_ESCAPE] = [0xffff, 0xff];

function u32({ buffer, byteOffset, length }: Bytes): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length >>> 2);
}

function u16({ buffer, byteOffset, length }: Bytes): Uint16Array {
  return new Uint16Array(buffer, byteOffset, length >>> 1);
}

/** Words are numbered by frequency, so nearly every use fits in 16 bits. */
export function narrowIds(bytes: Bytes): ArrayBufferView[] {
  const ids = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  const narrow = new Uint16Array(ids);
  const exceptions: number[] = [];
  for (let at = 0; at < ids.length; at++)
    if (ids[at] >>> 0 >= ID_ESCAPE) {
      narrow[at] = ID_ESCAPE;
      exceptions.push(ids[at]);
    }
  return [Int32Array.from(exceptions), narrow];
}

export function widenIds([wide, narrowed]: Bytes[]): Bytes {
  const [exceptions, narrow] = [u32(wide), u16(narrowed)];
  const ids = new Uint32Array(narrow);
  for (let next = 0, at = -1; next < exceptions.length; next++)
    ids[(at = narrow.indexOf(ID_ESCAPE, at + 1))] = exceptions[next];
  return new Uint8Array(ids.buffer);
}

const SAMPLED_EVERY = 7;

/** By code. They serve every call. */
const [counts, places] = [new Uint32Array(1 << 16), new Uint8Array(1 << 16)];

/** Each 16-bit code becomes its place in a table of the commonest. */
export function narrowCodes(bytes: Bytes): ArrayBufferView[] {
  const codes = u16(bytes);
  counts.fill(0);
  const seen: number[] = [];
  for (let at = 0; at < codes.length; at += SAMPLED_EVERY)
    if (counts[codes[at]]++ === 0) seen.push(codes[at]);
  const table = Uint16Array.from(seen.sort((a, b) => counts[b] - counts[a]).slice(0, CODE_ESCAPE));
  places.fill(CODE_ESCAPE);
  table.forEach((code, place) => (places[code] = place));
  const narrow = new Uint8Array(codes.length);
  const exceptions: number[] = [];
  for (let at = 0; at < codes.length; at++)
    if ((narrow[at] = places[codes[at]]) === CODE_ESCAPE) exceptions.push(codes[at]);
  return [table, Uint16Array.from(exceptions), narrow, bytes.subarray(codes.byteLength)];
}

export function widenCodes([listed, wide, narrow, odd]: Bytes[], length: number): Bytes {
  const [table, exceptions, bytes] = [u16(listed), u16(wide), new Uint8Array(length)];
  const codes = u16(bytes);
  for (let at = 0, next = 0; at < narrow.length; at++) {
    const place = narrow[at];
    codes[at] = place === CODE_ESCAPE ? exceptions[next++] : table[place];
  }
  bytes.set(odd, codes.byteLength);
  return bytes;
}
