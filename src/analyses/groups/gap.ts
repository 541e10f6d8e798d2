import { sum } from "simple-statistics";
import { groupBy } from "../../numeric/indices";
import { addRow, type Rows, zeroRows } from "../../numeric/rows";
import { twoSidedT } from "../../numeric/statistics/significance";
import { type Estimate, type Trend, trendOf } from "../../numeric/statistics/trend";
import {
  type Distance,
  distanceFrom,
  type PointSet,
  splitGroups,
  squaredSizeOf,
  sumCells,
} from "../contexts/point-sets";

/** A group needs this many units in a period for its distance to have an error. */
export const FEWEST_UNITS = 3;

/** Two groups' texts in some periods: the first's cell, then the second's, for each period. */
export type PairedCells = { period: number; year: number }[];

export interface PeriodGap extends Distance {
  period: number;
  units: [number, number];
}

/** How far apart two groups' uses lie. */
export interface Gap {
  /** Those in which both have enough units. */
  periods: PeriodGap[];
  /** In all periods together, squared, so it may be negative. Absent if either has too few units. */
  overall?: number;
  /** The mean of the periods' own squared distances, which holds differences that do not last. */
  usual?: { squared: number; p: number };
  /** Of the squared distance, which unlike the distance has no bias in a thin period. */
  trend?: Trend;
}

function onePeriod({ cells, means, weights }: PointSet, units: number[]): PointSet {
  const own: Rows = zeroRows(units.length, means.width);
  units.forEach((unit, row) => addRow(own, row, means, unit));
  return {
    means: own,
    cells: units.map((unit) => cells[unit] % 2),
    weights: units.map((unit) => weights[unit]),
  };
}

function usualOf(estimates: Estimate[]): Gap["usual"] {
  if (estimates.length === 0) return;
  const total = sum(estimates.map(({ weight }) => weight));
  const squared = sum(estimates.map(({ value, weight }) => value * weight)) / total;
  const error =
    Math.sqrt(sum(estimates.map(({ variance, weight }) => variance * weight ** 2))) / total;
  const degrees = sum(estimates.map((one) => one.degrees));
  return { squared, p: squared > 0 ? twoSidedT(squared / error, degrees) / 2 : 1 };
}

/** `floor` is as in `distanceOf`. */
export function gapOf(set: PointSet, cells: PairedCells, floor: number): Gap {
  const byPeriod = [...groupBy(set.cells.keys(), (unit) => set.cells[unit] >> 1)];
  const periods: PeriodGap[] = [];
  const estimates: Estimate[] = [];
  const shared = [0, 0];
  for (const [pair, members] of byPeriod.sort(([a], [b]) => a - b)) {
    const own = onePeriod(set, members);
    const second = own.cells.filter(Boolean).length;
    const units: [number, number] = [members.length - second, second];
    if (!units.includes(0)) units.forEach((count, side) => (shared[side] += count));
    if (Math.min(...units) < FEWEST_UNITS) continue;
    const sums = sumCells(own, 2);
    const size = squaredSizeOf(own, sums, { sides: [0, 1], factors: [1, 1] }, floor);
    const { period, year } = cells[2 * pair];
    periods.push({ period, units, ...distanceFrom(size) });
    const shares = units.map((count) => 1 / count);
    const weight = 1 / (shares[0] + shares[1]);
    estimates.push({
      ...{ time: year, value: size.squared, variance: size.variance, weight },
      degrees: 1 / sum(shares.map((share, side) => (share * weight) ** 2 / (units[side] - 1))),
    });
  }
  if (Math.min(...shared) < FEWEST_UNITS) return { periods };
  const sums = sumCells(set, cells.length);
  const { squared } = squaredSizeOf(set, sums, splitGroups(sums), floor);
  return { periods, overall: squared, usual: usualOf(estimates), trend: trendOf(estimates) };
}
