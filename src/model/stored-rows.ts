import { type Bytes, bytesOf } from "../ports/store";

const LEVELS = 127;
/** As a float it is NaN, with which no matrix starts. */
const ROUNDED = 0x7fc08b17;
const HEADER_BYTES = 8;

/**
 * Trained rows as they are stored: each a scale times 8-bit numbers. That moves a cosine by about 0.001,
 * far less than another seed does. A scale has 16 bits, so that rounding again changes nothing.
 */
export function roundedBytes(rows: Float32Array, width: number): Bytes {
  const count = rows.length / width;
  const bytes = new Uint8Array(HEADER_BYTES + count * 4 + rows.length);
  const scales = new Float32Array(bytes.buffer, HEADER_BYTES, count);
  const bits = new Uint32Array(bytes.buffer, 0, 2 + count);
  const levels = new Int8Array(bytes.buffer, bits.byteLength);
  bits.set([ROUNDED, width]);
  for (let row = 0, start = 0; row < count; row++, start += width) {
    let largest = 0;
    for (let at = start; at < start + width; at++) largest = Math.max(largest, Math.abs(rows[at]));
    scales[row] = largest / LEVELS;
    bits[2 + row] &= ~0xff;
    const inverse = 1 / scales[row];
    // Truncating a positive number is several times as fast as Math.round.
    if (largest > 0)
      for (let at = start; at < start + width; at++)
        levels[at] = ((rows[at] * inverse + 128.5) | 0) - 128;
  }
  return bytes;
}

/** At 8 bits where that loses nothing, and otherwise as 32-bit floats. */
export function exactBytes(rows: Float32Array, width: number): Bytes {
  const rounded = roundedBytes(rows, width);
  const isExact = rowsOf(rounded).every((value, at) => value === rows[at]);
  return isExact ? rounded : new Uint8Array(bytesOf(rows));
}

export interface RoundedRows {
  width: number;
  scales: Float32Array;
  levels: Int8Array;
}

/** Undefined for plain floats. */
export function roundedRowsOf({ buffer, length }: Bytes): RoundedRows | undefined {
  const [mark, width] = new Uint32Array(buffer, 0, length < HEADER_BYTES ? 0 : 2);
  if (mark !== ROUNDED) return;
  const scales = new Float32Array(buffer, HEADER_BYTES, (length - HEADER_BYTES) / (4 + width));
  return { width, scales, levels: new Int8Array(buffer, HEADER_BYTES + scales.byteLength) };
}

/** The rows from `first` up to `end`, as floats. */
export function expand(
  { width, scales, levels }: RoundedRows,
  first = 0,
  end = scales.length,
): Float32Array {
  const rows = new Float32Array(levels.subarray(first * width, end * width));
  for (let row = first, at = 0; row < end; row++)
    for (const next = at + width, scale = scales[row]; at < next; at++) rows[at] *= scale;
  return rows;
}

export function rowsOf(bytes: Bytes): Float32Array {
  const rounded = roundedRowsOf(bytes);
  return rounded ? expand(rounded) : new Float32Array(bytes.buffer);
}
