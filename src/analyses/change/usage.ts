import { addRow, dotRows, rowCount, type Rows, scaleRow, zeroRows } from "../../numeric/rows";
import type { Uses } from "./uses";

/** How alike two uses in one document are taken to be. Results hardly move from 0.03 to 0.3. */
const ECHO = 0.1;

/** How each unit uses a word. */
export interface Usage {
  cells: number[];
  /** By unit: its average use. */
  means: Rows;
  /** By unit: how many independent uses it is worth. */
  weights: number[];
  /** By unit: from 0 to 1, how many of its uses are unlike the word's uses elsewhere. */
  oddness: number[];
}

export function usageOf({ cells, ends }: Uses, vectors: Rows): Usage {
  const counts = ends.map((end, unit) => end - (ends[unit - 1] ?? 0));
  const weights = counts.map((count) => count / (1 + ECHO * (count - 1)));
  const means = zeroRows(ends.length, vectors.width);
  const sum = zeroRows(1, vectors.width);
  ends.forEach((end, unit) => {
    for (let use = end - counts[unit]; use < end; use++) addRow(means, unit, vectors, use);
    scaleRow(means, unit, 1 / counts[unit]);
    addRow(sum, 0, means, unit, weights[unit]);
  });

  const weight = weights.reduce((all, each) => all + each);
  const fits = new Float32Array(rowCount(vectors));
  ends.forEach((end, unit) => {
    for (let use = end - counts[unit]; use < end; use++) {
      const own = weights[unit] * dotRows(vectors, use, means, unit);
      fits[use] = (dotRows(vectors, use, sum, 0) - own) / (weight - weights[unit]);
    }
  });
  const sorted = fits.toSorted();
  const oddness = ends.map((end, unit) => {
    let all = 0;
    for (let use = end - counts[unit]; use < end; use++) {
      // Cubed, because a new sense shows among the worst-fitting uses.
      const better = 1 - rank(sorted, fits[use]) / sorted.length;
      all += better * better * better;
    }
    return all / counts[unit];
  });
  return { cells, means, weights, oddness };
}

/** How many of the sorted values are below this one. */
function rank(sorted: Float32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The usage of some of the units only. */
export function pickUnits({ cells, means, weights, oddness }: Usage, units: number[]): Usage {
  const picked = zeroRows(units.length, means.width);
  units.forEach((unit, row) => addRow(picked, row, means, unit));
  const pick = (values: number[]): number[] => units.map((unit) => values[unit]);
  return { cells: pick(cells), means: picked, weights: pick(weights), oddness: pick(oddness) };
}

/** The units of each key, such as a cell, in their order. */
export function unitsBy(keys: number[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  keys.forEach((key, unit) => groups.get(key)?.push(unit) ?? groups.set(key, [unit]));
  return groups;
}
