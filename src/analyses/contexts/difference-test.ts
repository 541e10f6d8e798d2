import { groupBy } from "../../numeric/indices";
import { type Random, shuffle } from "../../numeric/random";
import {
  addRow,
  centreRows,
  dotRows,
  normaliseRow,
  rowCount,
  type Rows,
  scaleRow,
  zeroRows,
} from "../../numeric/rows";
import { anyOf, bothOf } from "../../numeric/statistics/false-discovery";
import {
  centred,
  distanceMoments,
  type Label,
  leastP,
  type Scatter,
  scatterOf,
  scoreMoments,
  upperTail,
} from "../../numeric/statistics/permutation";
import { type PointSet, pointSetOf } from "./point-sets";
import type { Sample } from "./sample";

/** Standard deviations at which a unit's oddness is cut off, so that no one unit decides. */
const MOST_ODDNESS = 2.5;
const NEARLY_NORMAL = 0.05;

/** How each unit uses a word. */
export interface Usage extends PointSet {
  /** By unit: from 0 to 1, how many of its uses are unlike the word's uses elsewhere. */
  oddness: number[];
}

/** The points are of length 1. */
export function usageOf(sample: Pick<Sample, "cells" | "ends">, points: Rows): Usage {
  const set = pointSetOf(sample, points);
  const { means, weights } = set;
  const { ends } = sample;
  const sum = zeroRows(1, points.width);
  weights.forEach((weight, unit) => addRow(sum, 0, means, unit, weight));
  const weight = weights.reduce((all, each) => all + each);
  // A fit and its unit share one number, so that they sort with no comparator.
  const fits = new Float64Array(rowCount(points));
  const others = zeroRows(1, points.width);
  for (let unit = 0, use = 0; unit < ends.length; unit++) {
    const isAlone = ends[unit] === use + 1;
    if (!isAlone) {
      others.values.set(sum.values);
      addRow(others, 0, means, unit, -weights[unit]);
    }
    for (; use < ends[unit]; use++) {
      const along = isAlone
        ? dotRows(points, use, sum, 0) - weights[unit]
        : dotRows(points, use, others, 0);
      const fit = along / (weight - weights[unit]);
      fits[use] = Math.floor((fit + 2) * 2 ** 24 + 0.5) * ends.length + unit;
    }
  }
  fits.sort();
  const oddness = ends.map(() => 0);
  for (let at = 0, rank = 0, last = -1; at < fits.length; at++) {
    const fit = Math.floor(fits[at] / ends.length);
    const unit = fits[at] - fit * ends.length;
    if (fit !== last) rank = at;
    last = fit;
    // Cubed, because a new sense shows among the worst-fitting uses.
    const better = 1 - rank / fits.length;
    oddness[unit] += (better * better * better) / (ends[unit] - (unit > 0 ? ends[unit - 1] : 0));
  }
  return { ...set, oddness };
}

function pickUnits({ cells, means, weights, oddness }: Usage, units: number[]): Usage {
  const picked = zeroRows(units.length, means.width);
  units.forEach((unit, row) => addRow(picked, row, means, unit));
  const pick = (values: number[]): number[] => units.map((unit) => values[unit]);
  return { cells: pick(cells), means: picked, weights: pick(weights), oddness: pick(oddness) };
}

/** The units of each key, such as a cell, in their order. */
function unitsBy(keys: number[]): number[][] {
  return [...groupBy(keys.keys(), (unit) => keys[unit]).values()];
}

/** How units, or sets of them, depart from the word's average use. */
interface Departures {
  directions: Rows;
  scores: number[];
}

/** Sums over sets of units that share a label. */
interface Totals extends Departures {
  counts: number[];
  squaredLengths: number[];
}

/**
 * Asks two things of any labelling of the units, and joins the answers: do the contexts lie
 * elsewhere on one side, and does one side hold more of the odd uses? The second needs far fewer
 * uses to notice a new sense beside the old one.
 */
class PermutationTest {
  private readonly scatter: Scatter;
  private readonly squares: number;
  private readonly cubes: number;
  private readonly departures: Departures;

  constructor({ directions, scores: raw }: Departures) {
    const centre = (values: number[]): number[] => {
      const mean = values.reduce((sum, value) => sum + value) / values.length;
      return values.map((value) => value - mean);
    };
    const limit = MOST_ODDNESS * Math.sqrt(sumOfPowers(centre(raw), 2) / raw.length);
    const scores = centre(centre(raw).map((score) => Math.max(-limit, Math.min(limit, score))));
    this.squares = sumOfPowers(scores, 2);
    this.cubes = sumOfPowers(scores, 3);

    // What the scores explain is taken out of the directions, so that nothing is counted twice.
    centreRows(directions);
    const slope = zeroRows(1, directions.width);
    scores.forEach((score, unit) =>
      addRow(slope, 0, directions, unit, score / (this.squares || 1)),
    );
    scores.forEach((score, unit) => addRow(directions, unit, slope, 0, -score));
    this.scatter = scatterOf(directions);
    this.departures = { directions, scores };
  }

  totals(setOf: number[], sets: number): Totals {
    const { directions, scores } = this.departures;
    const totals = emptyTotals(sets, directions.width);
    setOf.forEach((set, unit) => {
      addRow(totals.directions, set, directions, unit);
      totals.scores[set] += scores[unit];
      totals.counts[set]++;
      totals.squaredLengths[set] += dotRows(directions, unit, directions, unit);
    });
    return totals;
  }

  /** `values` holds each set's label. */
  p({ directions, scores, counts, squaredLengths }: Totals, values: number[]): number {
    const labels: Label[] = centred(values.map((value, set) => ({ value, count: counts[set] })));
    const moments = distanceMoments(labels, this.scatter);
    const gap = zeroRows(1, directions.width);
    let noise = 0;
    let lean = 0;
    labels.forEach(({ value }, set) => {
      addRow(gap, 0, directions, set, value);
      noise += moments.own(value) * squaredLengths[set];
      lean += value * scores[set];
    });
    // No sum of this many squares is less skewed than chi-squared is.
    const moved = upperTail(dotRows(gap, 0, gap, 0) - noise, moments, Math.sqrt(8 / gap.width));
    const odd = scoreMoments(labels, this.squares, this.cubes * Math.sign(lean));
    return bothOf(moved, Math.min(1, 2 * upperTail(Math.abs(lean), odd, NEARLY_NORMAL)));
  }
}

/** The p of a change over time: a step at any of the cuts, or a steady trend through the years. */
export function pOverTime(usage: Usage, years: number[], cuts: number[]): number {
  const test = new PermutationTest(departuresOf(usage));
  const cells = test.totals(usage.cells, years.length);
  const sides = emptyTotals(2, usage.means.width);
  years.forEach((_, cell) => addTotal(sides, 1, cells, cell, 1));
  let next = 0;
  const ps = cuts.map((cut) => {
    for (; next < cut; next++) {
      addTotal(sides, 0, cells, next, 1);
      addTotal(sides, 1, cells, next, -1);
    }
    return Math.max(test.p(sides, [0, 1]), 2 * leastP(sides.counts));
  });
  if (cuts.length > 1) {
    // Stray uses long before or after the rest would otherwise have all the leverage.
    const [from, to] = [years[cuts[0] - 1], years[cuts.at(-1)!]];
    const trend = years.map((year) => Math.max(0, Math.min(1, (year - from) / (to - from))));
    ps.push(Math.max(test.p(cells, trend), 2 * leastP(cells.counts)));
  }
  return anyOf(ps);
}

/**
 * The p of a difference between the even and the odd cells, within each period's pair of them.
 * A period's n units become n − 1 Helmert contrasts, in which nothing that they share is left, and
 * these are permuted (Huh and Jhun's method).
 */
export function pBetweenGroups(usage: Usage, random: Random): number {
  const periods = unitsBy(usage.cells.map((cell) => cell >> 1)).filter((units) =>
    units.some((unit) => usage.cells[unit] !== usage.cells[units[0]]),
  );
  const count = periods.flat().length - periods.length;
  if (count < 6) return 1;
  const directions = zeroRows(count, usage.means.width);
  const scores: number[] = [];
  const labels: number[] = [];
  let floor = 2;
  for (const units of periods) {
    const period = pickUnits(usage, shuffle(units, random));
    const own = departuresOf(period);
    const groups = period.cells.map((cell) => cell % 2);
    const earlier = zeroRows(1, directions.width);
    for (let k = 1, score = 0, group = 0; k < units.length; k++) {
      addRow(earlier, 0, own.directions, k - 1);
      score += own.scores[k - 1];
      group += groups[k - 1];
      addRow(directions, scores.length, own.directions, k);
      addRow(directions, scores.length, earlier, 0, -1 / k);
      normaliseRow(directions, scores.length);
      scores.push(Math.sqrt(k / (k + 1)) * (own.scores[k] - score / k));
      labels.push(Math.sqrt(k / (k + 1)) * (groups[k] - group / k));
    }
    floor *= leastP(unitsBy(groups).map(({ length }) => length));
  }
  const test = new PermutationTest({ directions, scores });
  return Math.min(1, Math.max(test.p(test.totals([...labels.keys()], count), labels), floor));
}

/**
 * Only the direction of each departure is kept, and its length is then its weight within its cell.
 * So every cell scatters as much as any other, even if one has long documents and the rest short.
 */
function departuresOf({ cells, means, weights, oddness }: Usage): Departures {
  const directions = { width: means.width, values: means.values.slice() };
  centreRows(directions, weights);
  for (const units of unitsBy(cells)) {
    const usual = units.reduce((sum, unit) => sum + weights[unit], 0) / units.length;
    for (const unit of units) normaliseRow(directions, unit, Math.sqrt(weights[unit] / usual));
  }
  const scores = { width: 1, values: Float64Array.from(oddness) };
  centreRows(scores, weights);
  weights.forEach((weight, unit) => scaleRow(scores, unit, Math.sqrt(weight)));
  return { directions, scores: Array.from(scores.values) };
}

function emptyTotals(sets: number, width: number): Totals {
  const zeros = (): number[] => new Array<number>(sets).fill(0);
  const directions = zeroRows(sets, width);
  return { directions, scores: zeros(), counts: zeros(), squaredLengths: zeros() };
}

function addTotal(to: Totals, i: number, from: Totals, j: number, sign: number): void {
  if (from.counts[j] === 0) return;
  addRow(to.directions, i, from.directions, j, sign);
  to.scores[i] += sign * from.scores[j];
  to.counts[i] += sign * from.counts[j];
  to.squaredLengths[i] += sign * from.squaredLengths[j];
}

function sumOfPowers(values: number[], power: 2 | 3): number {
  return values.reduce((sum, value) => sum + value * value * (power === 3 ? value : 1), 0);
}
