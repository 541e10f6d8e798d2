import { mean } from "simple-statistics";
import { addRow, dotRows, scaleRow, zeroRows } from "../../numeric/rows";
import {
  addSum,
  type PointSet,
  sideMeans,
  splitAt,
  squaredDistance,
  squaredLength,
  sumSides,
  type Sums,
} from "../contexts/point-sets";

/** To be preferred to a step, a slope must gain these shares of the step's fit and of its noise. */
const SLOPE_GAIN = 0.02;
const SLOPE_NOISE = 0.1;
const SLOPE_ENDS = 8;
/** A cell has moved once it has come this share of the way. */
const MOVED = 0.15;
/** A cell with fewer uses is left out of a word's course, and no change is dated to it. */
const LEAST_TO_DATE = 5;

/** When a change came about. All are indices of cells. */
export interface Timing {
  /** The first cell of "after". */
  cut: number;
  /** The last not to have moved, the first to have moved, and the first to have arrived. */
  still: number;
  onset: number;
  arrival: number;
  /** By cell: how far along the change it lies, in hundredths of the scale of sizes. */
  course: (number | null)[];
}

/** Those of the cells that have enough uses to date by or, failing that, any. */
function solid(among: number[], uses: number[]): number[] {
  const least = among.some((cell) => uses[cell] >= LEAST_TO_DATE) ? LEAST_TO_DATE : 1;
  return among.filter((cell) => uses[cell] >= least);
}

/** `uses` is by cell, and `size` is how far the course runs. */
export function timingOf(
  set: PointSet,
  sums: Sums,
  { years, uses, cut, size }: { years: number[]; uses: number[]; cut: number; size: number },
): Timing {
  const order = [...years.keys()];
  const landmarks = [
    ...solid(order.slice(0, cut), uses),
    cut,
    ...solid(order.slice(cut + 1), uses),
  ];
  const places = courseOf(set, sums, cut);
  const [from, arrival] = spanOf(sums, years, cut, landmarks);
  const still = lastStill(places, landmarks, [from, cut, arrival]);
  const onset = landmarks[landmarks.indexOf(still) + 1];
  const course = places.map((place, cell) =>
    uses[cell] < LEAST_TO_DATE ? null : Math.round(100 * place * size) || 0,
  );
  return { cut, still, onset, arrival, course };
}

function sidesOfCut(cells: Sums, cut: number): Sums {
  return sumSides(cells, splitAt(cells, cut));
}

/** The cut at which one step accounts for most of the differences between the cells. */
export function bestCut(cells: Sums, among: number[], uses: number[]): number {
  const cuts = solid(among, uses);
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
function spanOf(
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
function lastStill(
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
  // By cell: the later cells' sums, each times the years since it. A slope is the gap between two.
  const ramps = zeroRows(years.length, vectors.width);
  const later = zeroRows(1, vectors.width);
  for (let cell = years.length - 2; cell >= 0; cell--) {
    addRow(later, 0, vectors, cell + 1);
    addRow(ramps, cell, ramps, cell + 1);
    addRow(ramps, cell, later, 0, years[cell + 1] - years[cell]);
  }
  const sum = zeroRows(1, vectors.width);
  return (from, to) => {
    const span = years[to] - years[from];
    const levelOf = (cell: number): number =>
      Math.max(0, Math.min(1, (years[cell] - years[from]) / span));
    let middle = 0;
    for (let cell = from; cell < years.length; cell++)
      middle += (levelOf(cell) * weights[cell]) / all.weights[1];
    let chance = 0;
    let leverage = 0;
    for (let cell = 0; cell < years.length; cell++) {
      const level = levelOf(cell) - middle;
      chance += level * level * noise[cell];
      leverage += level * level * weights[cell];
    }
    scaleRow(sum, 0, 0);
    addRow(sum, 0, ramps, from, 1 / span);
    addRow(sum, 0, ramps, to, -1 / span);
    addRow(sum, 0, all.vectors, 1, -middle);
    return { explained: (dotRows(sum, 0, sum, 0) - chance) / leverage, chance: chance / leverage };
  };
}

/**
 * Where each cell lies on the way from before to after, from 0 to 1. Each unit is placed
 * on the way that the others give; otherwise pure noise would draw a step.
 */
function courseOf({ cells, means, weights }: PointSet, sums: Sums, cut: number): number[] {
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
