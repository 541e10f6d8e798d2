import { normaliseRow, type Rows } from "../../numeric/rows";

// A bearing is a direction among contexts, kept at a byte a dimension since every word has some.
const LENGTH = 127;
const PARTS = ["before", "after", "way"] as const;

/** From the average use before, that after, and the way between them. */
export function bearingsOf(means: Rows): Int8Array {
  PARTS.forEach((_, row) => normaliseRow(means, row, LENGTH));
  return Int8Array.from(means.values, Math.round);
}

export function bearingOf(bearings: Int8Array, part: (typeof PARTS)[number]): Int8Array {
  const width = bearings.length / PARTS.length;
  const start = PARTS.indexOf(part) * width;
  return bearings.subarray(start, start + width);
}

export function bearingCosine(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum / LENGTH ** 2;
}
