import { normaliseRow, rowCount, type Rows } from "../../numeric/rows";

// A direction among contexts is kept at a byte a dimension, since every word has some.
const LENGTH = 127;

export function directionsOf(rows: Rows): Int8Array[] {
  return Array.from({ length: rowCount(rows) }, (_, row) => {
    normaliseRow(rows, row, LENGTH);
    const direction = new Int8Array(rows.width);
    for (let i = 0; i < rows.width; i++)
      direction[i] = Math.round(rows.values[row * rows.width + i]);
    return direction;
  });
}

export function directionCosine(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum / LENGTH ** 2;
}
