import { addRow, dotRows, meanOfRows, rowCount, type Rows, zeroRows } from "../../numeric/rows";
import type { Sample } from "./sample";

/** How alike two uses in one document are taken to be. Results hardly move from 0.03 to 0.3. */
const ECHO = 0.1;
/** Standard errors on each side of a 95% interval. */
const INTERVAL = 1.96;

/** Points gathered by unit, so that each document speaks once. Any source of points will do. */
export interface PointSet {
  /** By unit: its cell, its average point, and how many independent uses that is worth. */
  cells: number[];
  means: Rows;
  weights: number[];
}

/** Weighted sums of the units' average points: one for each cell, or for each side. */
export interface Sums {
  vectors: Rows;
  weights: number[];
  squaredWeights: number[];
  /** What the units add to a sum's squared length on their own, and not by agreeing. */
  own: number[];
}

/** By cell: which of two sides it is on, and how much it counts there. */
export interface Split {
  sides: number[];
  factors: number[];
}

/** 0 for the same contexts on both sides, and about 1 for those of unrelated words. */
export interface Distance {
  size: number;
  /** Its 95% interval. */
  atLeast: number;
  atMost: number;
}

export interface SquaredSize {
  squared: number;
  variance: number;
}

/** `leftOut` marks uses to pass over. A unit with no other uses is dropped. */
export function pointSetOf(
  sample: Pick<Sample, "cells" | "ends">,
  points: Rows,
  leftOut?: Uint8Array,
): PointSet {
  const { width, values } = zeroRows(sample.ends.length, points.width);
  const set: PointSet = { cells: [], weights: [], means: { width, values } };
  const kept = new Int32Array(rowCount(points));
  for (let unit = 0, use = 0; unit < sample.ends.length; unit++) {
    let count = 0;
    for (; use < sample.ends[unit]; use++) if (!leftOut?.[use]) kept[count++] = use;
    if (count === 0) continue;
    meanOfRows(set.means, set.cells.length, points, kept, count);
    set.cells.push(sample.cells[unit]);
    set.weights.push(count / (1 + ECHO * (count - 1)));
  }
  return { ...set, means: { width, values: values.subarray(0, set.cells.length * width) } };
}

function emptySums(sets: number, width: number): Sums {
  const zeros = (): number[] => new Array<number>(sets).fill(0);
  return {
    vectors: zeroRows(sets, width),
    weights: zeros(),
    squaredWeights: zeros(),
    own: zeros(),
  };
}

export function sumCells({ cells, means, weights }: PointSet, count: number): Sums {
  const sums = emptySums(count, means.width);
  cells.forEach((cell, unit) => {
    const weight = weights[unit];
    addRow(sums.vectors, cell, means, unit, weight);
    sums.weights[cell] += weight;
    sums.squaredWeights[cell] += weight * weight;
    sums.own[cell] += weight * weight * dotRows(means, unit, means, unit);
  });
  return sums;
}

export function addSum(to: Sums, i: number, from: Sums, j: number, factor: number, sign = 1): void {
  if (from.weights[j] === 0) return;
  addRow(to.vectors, i, from.vectors, j, sign * factor);
  to.weights[i] += sign * factor * from.weights[j];
  to.squaredWeights[i] += sign * factor * factor * from.squaredWeights[j];
  to.own[i] += sign * factor * factor * from.own[j];
}

/** The cells before one, and those from it on. */
export function splitAt({ weights }: Sums, cut: number): Split {
  return { sides: weights.map((_, cell) => Number(cell >= cut)), factors: weights.map(() => 1) };
}

/** The even and the odd cells, weighted so that both have the same mix of periods. */
export function splitGroups({ weights }: Sums): Split {
  return {
    sides: weights.map((_, cell) => cell % 2),
    factors: weights.map((weight, cell) => weights[cell ^ 1] / (weight + weights[cell ^ 1]) || 0),
  };
}

export function sumSides(cells: Sums, { sides, factors }: Split): Sums {
  const sums = emptySums(2, cells.vectors.width);
  sides.forEach((side, cell) => addSum(sums, side, cells, cell, factors[cell]));
  return sums;
}

/** The squared length of a set's average point, from pairs of different units, so without bias. */
export function squaredLength(
  { vectors, weights, squaredWeights, own }: Sums,
  set: number,
): number {
  const pairs = weights[set] * weights[set] - squaredWeights[set];
  return pairs > 1e-9 ? (dotRows(vectors, set, vectors, set) - own[set]) / pairs : 0;
}

/** Between two sides' average points. It is as often below the truth as above, so may be negative. */
export function squaredDistance(sides: Sums): number {
  const across =
    dotRows(sides.vectors, 0, sides.vectors, 1) / (sides.weights[0] * sides.weights[1]);
  return squaredLength(sides, 0) + squaredLength(sides, 1) - 2 * across;
}

/** Each side's average point, then the way from the first to the second. */
export function sideMeans(sides: Sums): Rows {
  const means = zeroRows(3, sides.vectors.width);
  for (const side of [0, 1]) {
    addRow(means, side, sides.vectors, side, 1 / sides.weights[side]);
    addRow(means, 2, means, side, side ? 1 : -1);
  }
  return means;
}

/**
 * The distance between the sides' average points, for their lengths. A word in a fixed setting has
 * long averages, so any move would be far. One with vague contexts has short ones, and `floor` keeps
 * it from seeming to turn a long way on a small move.
 */
export function distanceOf(set: PointSet, cells: Sums, split: Split, floor: number): Distance {
  return distanceFrom(squaredSizeOf(set, cells, split, floor));
}

function lengthsOf(sides: Sums, floor: number): number {
  return Math.max(0, squaredLength(sides, 0) + squaredLength(sides, 1)) + floor || 1;
}

/** The same without an interval. */
export function sizeOf(sides: Sums, floor: number): number {
  return Math.sqrt(Math.max(0, squaredDistance(sides) / lengthsOf(sides, floor)));
}

/** The square of that distance, which is without bias, and its variance. */
export function squaredSizeOf(
  set: PointSet,
  cells: Sums,
  split: Split,
  floor: number,
): SquaredSize {
  const sides = sumSides(cells, split);
  const lengths = lengthsOf(sides, floor);
  const squared = squaredDistance(sides) / lengths;

  // By the delta method. The gradients have noise of their own, so it errs on the side of width.
  const means = sideMeans(sides);
  const gradients = zeroRows(2, means.width);
  const places = [0, 1].map((side) => {
    addRow(gradients, side, means, 2, (side ? 2 : -2) / lengths);
    addRow(gradients, side, means, side, (-2 * Math.max(0, squared)) / lengths);
    return dotRows(means, side, gradients, side);
  });
  let variance = 0;
  set.cells.forEach((cell, unit) => {
    const side = split.sides[cell];
    const along = dotRows(set.means, unit, gradients, side) - places[side];
    const pairs = sides.weights[side] ** 2 - sides.squaredWeights[side];
    variance += (set.weights[unit] * split.factors[cell] * along) ** 2 / pairs;
  });
  return { squared, variance };
}

export function distanceFrom({ squared, variance }: SquaredSize): Distance {
  const margin = INTERVAL * Math.sqrt(variance);
  const root = (value: number): number => Math.sqrt(Math.max(0, value));
  return {
    size: root(squared),
    atLeast: root(squared - margin),
    atMost: root(Math.max(0, squared) + margin),
  };
}
