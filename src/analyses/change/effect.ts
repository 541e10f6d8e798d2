import { mean } from "simple-statistics";
import { addRow, dotRows, rowCount, type Rows, scaleRow, zeroRows } from "../../numeric/rows";
import type { Usage } from "./usage";

/** To be preferred to a step, a slope must gain these shares of the step's fit and of its noise. */
const SLOPE_GAIN = 0.02;
const SLOPE_NOISE = 0.1;
const SLOPE_ENDS = 8;
/** A cell has moved once it has come this share of the way. */
const MOVED = 0.15;

/** Weighted sums of the units' average uses: one for each cell, or for each side. */
export interface Sums {
  vectors: Rows;
  weights: number[];
  squaredWeights: number[];
  /** What the units add to a sum's squared length on their own, and not by agreeing. */
  own: number[];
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

export function sumCells({ cells, means, weights }: Usage, count: number): Sums {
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

function addSum(to: Sums, i: number, from: Sums, j: number, factor: number, sign = 1): void {
  addRow(to.vectors, i, from.vectors, j, sign * factor);
  to.weights[i] += sign * factor * from.weights[j];
  to.squaredWeights[i] += sign * factor * factor * from.squaredWeights[j];
  to.own[i] += sign * factor * factor * from.own[j];
}

export function sidesOfCut(cells: Sums, cut: number): Sums {
  const sides = emptySums(2, cells.vectors.width);
  cells.weights.forEach((_, cell) => addSum(sides, Number(cell >= cut), cells, cell, 1));
  return sides;
}

/** The even and the odd cells, weighted so that both have the same mix of periods. */
export function sidesOfGroups(cells: Sums): Sums {
  const sides = emptySums(2, cells.vectors.width);
  cells.weights.forEach((weight, cell) => {
    const other = cells.weights[cell ^ 1];
    if (weight > 0) addSum(sides, cell % 2, cells, cell, other / (weight + other));
  });
  return sides;
}

/** The squared length of a set's average use, from pairs of different units, so without bias. */
export function squaredLength(
  { vectors, weights, squaredWeights, own }: Sums,
  set: number,
): number {
  const pairs = weights[set] * weights[set] - squaredWeights[set];
  return pairs > 1e-9 ? (dotRows(vectors, set, vectors, set) - own[set]) / pairs : 0;
}

/** Between the two sides' average uses. It is as often below the truth as above, so may be negative. */
function squaredDistance(sides: Sums): number {
  const across =
    dotRows(sides.vectors, 0, sides.vectors, 1) / (sides.weights[0] * sides.weights[1]);
  return squaredLength(sides, 0) + squaredLength(sides, 1) - 2 * across;
}

/** Each side's average use, then the way from the first to the second. */
export function sideMeans(sides: Sums): Rows {
  const means = zeroRows(3, sides.vectors.width);
  for (const side of [0, 1]) {
    addRow(means, side, sides.vectors, side, 1 / sides.weights[side]);
    addRow(means, 2, means, side, side ? 1 : -1);
  }
  return means;
}

/**
 * How far apart the sides are: 0 for the same contexts, and about 1 for those of unrelated words.
 * `ordinary` is the squared length of an ordinary word's average use. It keeps a word with vague
 * contexts, as function words have, from seeming to turn a long way on a small move.
 */
export function effectOf(sides: Sums, ordinary: number): { size: number; atMost: number } {
  const lengths = Math.max(0, squaredLength(sides, 0) + squaredLength(sides, 1));
  const scaled = (squared: number): number =>
    Math.sqrt(Math.max(0, squared) / (lengths / 2 + ordinary)) || 0;
  const means = sideMeans(sides);
  return { size: scaled(squaredDistance(sides)), atMost: scaled(dotRows(means, 2, means, 2)) };
}

/** The cut at which one step accounts for most of the differences between the cells. */
export function bestCut(cells: Sums, cuts: number[]): number {
  const sides = sidesOfCut(cells, 0);
  let next = 0;
  const fits = cuts.map((cut) => {
    for (; next < cut; next++) {
      addSum(sides, 0, cells, next, 1);
      addSum(sides, 1, cells, next, 1, -1);
    }
    return squaredDistance(sides) * sides.weights[0] * sides.weights[1];
  });
  return cuts[fits.indexOf(Math.max(...fits))];
}

/**
 * The last cell that had not moved and the first that had arrived, out of `landmarks`, which must
 * lie on both sides of the cut. The change was sudden if no landmark lies between them.
 */
export function timingOf(
  cells: Sums,
  years: number[],
  cut: number,
  landmarks: number[],
): [from: number, to: number] {
  const spread = (ends: number[]): number[] => {
    const stride = Math.ceil(ends.length / SLOPE_ENDS);
    return ends.filter((_, i) => i % stride === 0 || i === ends.length - 1);
  };
  const starts = spread(landmarks.filter((cell) => cell < cut).reverse());
  const ends = spread(landmarks.filter((cell) => cell >= cut));
  const fitSlope = slopeFitter(cells, years);
  const step = fitSlope(starts[0], ends[0]);
  let best = (1 + SLOPE_GAIN) * Math.max(0, step.explained) + SLOPE_NOISE * step.chance;
  let timing: [number, number] = [starts[0], ends[0]];
  for (const from of starts) {
    for (const to of ends) {
      const { explained } = fitSlope(from, to);
      if (explained > best) [best, timing] = [explained, [from, to]];
    }
  }
  return timing;
}

/** A fitted slope often starts before anything has moved. Gives the last landmark that had not. */
export function lastStill(
  course: number[],
  landmarks: number[],
  [from, cut, to]: [number, number, number],
): number {
  const level = (cells: number[]): number => mean(cells.map((cell) => course[cell]));
  const start = level(landmarks.filter((cell) => cell <= from));
  const limit = start + MOVED * (level(landmarks.filter((cell) => cell >= to)) - start);
  return landmarks.findLast((cell) => cell > from && cell < cut && course[cell] < limit) ?? from;
}

/** Least squares for a course that is level, then moves steadily between two cells, then is level. */
function slopeFitter(
  cells: Sums,
  years: number[],
): (from: number, to: number) => { explained: number; chance: number } {
  const { vectors, weights, own, squaredWeights } = cells;
  const all = sidesOfCut(cells, 0);
  const noise = own.map((value, cell) => value - squaredWeights[cell] * squaredLength(all, 1));
  const sum = zeroRows(1, vectors.width);
  return (from, to) => {
    const span = years[to] - years[from];
    const levels = years.map((year) => Math.max(0, Math.min(1, (year - years[from]) / span)));
    const middle = levels.reduce((s, level, cell) => s + level * weights[cell], 0) / all.weights[1];
    let chance = 0;
    let leverage = 0;
    scaleRow(sum, 0, 0);
    for (let cell = 0; cell < rowCount(vectors); cell++) {
      if (weights[cell] === 0) continue;
      const level = levels[cell] - middle;
      addRow(sum, 0, vectors, cell, level);
      chance += level * level * noise[cell];
      leverage += level * level * weights[cell];
    }
    return { explained: (dotRows(sum, 0, sum, 0) - chance) / leverage, chance: chance / leverage };
  };
}

/**
 * Where each cell lies on the way from before to after, in units of `atMost`. Each unit is placed
 * on the way that the others give; otherwise pure noise would draw a step.
 */
export function courseOf({ cells, means, weights }: Usage, sums: Sums, cut: number): number[] {
  const sides = sidesOfCut(sums, cut);
  const ends = sideMeans(sides);
  const length = dotRows(ends, 2, ends, 2) || 1;
  const origin = dotRows(ends, 0, ends, 2);
  const lengths = [0, 1].map((side) => dotRows(ends, side, ends, side));
  const course = sums.weights.map(() => 0);
  cells.forEach((cell, unit) => {
    const side = Number(cell >= cut);
    const apart =
      dotRows(means, unit, means, unit) - 2 * dotRows(means, unit, ends, side) + lengths[side];
    const pull = (apart * weights[unit]) / (sides.weights[side] - weights[unit]);
    const place = dotRows(means, unit, ends, 2) - origin + (side ? -pull : pull);
    course[cell] += (place * weights[unit]) / sums.weights[cell] / length;
  });
  return course;
}
