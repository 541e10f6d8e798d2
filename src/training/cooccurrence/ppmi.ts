import type { MatrixMemory, Sparse } from "../../numeric/matrix-memory";
import type { Cooccurrences } from "./count";

/** Added to each pair's count and to the count expected, or two rare words that met once outweigh all else. */
export const PRIOR = 0.2;

export interface PpmiMatrix {
  matrix: Sparse;
  transposed: Sparse;
  /** The sum of its squares. */
  energy: number;
}

/**
 * Positive pointwise mutual information, with the contexts' counts raised to the power `smoothing`.
 * Since the counts are symmetric, its transpose has the same pattern, and is itself if that power is 1.
 */
export function placePpmi(
  memory: MatrixMemory,
  pairs: Cooccurrences,
  smoothing: number,
): PpmiMatrix {
  const rows = pairs.starts.length - 1;
  const size = pairs.columns.length;
  const totals = new Float64Array(rows);
  for (let row = 0; row < rows; row++)
    for (let at = pairs.starts[row]; at < pairs.starts[row + 1]; at++)
      totals[row] += pairs.counts[at];
  const mass = totals.reduce((sum, total) => sum + total ** smoothing, 0);
  const chances = totals.map((total) => total ** smoothing / mass);

  const matrix = {
    rows,
    starts: memory.allocate(rows + 1),
    columns: memory.allocate(size),
    values: memory.allocate(size),
  };
  const isSymmetric = smoothing === 1;
  const transposed = isSymmetric ? matrix : { ...matrix, values: memory.allocate(size) };
  const starts = memory.integers(matrix.starts, rows + 1);
  const columns = memory.integers(matrix.columns, size);
  const values = memory.floats(matrix.values, size);
  const mirrored = memory.floats(transposed.values, size);
  let filled = (starts[0] = 0);
  let energy = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = pairs.starts[row], end = pairs.starts[row + 1]; at < end; at++) {
      const column = pairs.columns[at];
      const count = pairs.counts[at];
      const value = positivePmi(count, totals[row] * chances[column]);
      const mirror = isSymmetric ? value : positivePmi(count, totals[column] * chances[row]);
      if (value + mirror === 0) continue;
      columns[filled] = column;
      mirrored[filled] = mirror;
      values[filled++] = value;
      energy += value * value;
    }
    starts[row + 1] = filled;
  }
  return { matrix, transposed, energy };
}

function positivePmi(count: number, expected: number): number {
  return count > expected ? Math.log((count + PRIOR) / (expected + PRIOR)) : 0;
}
