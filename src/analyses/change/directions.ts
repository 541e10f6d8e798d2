import { normaliseRow, rowCount, rowOf, type Rows } from "../../numeric/rows";

// A direction among contexts is kept at a byte a dimension, since every word has some.
const LENGTH = 127;

export function directionsOf(rows: Rows): Int8Array[] {
  return Array.from({ length: rowCount(rows) }, (_, row) => {
    normaliseRow(rows, row, LENGTH);
    return new Int8Array(rowOf(rows, row).map(Math.round));
  });
}

export function directionCosine(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum / LENGTH ** 2;
}
