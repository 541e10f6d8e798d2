import { sum } from "simple-statistics";
import { groupBy, range } from "../../numeric/indices";
import type { Rows } from "../../numeric/rows";
import { criticalT, isPositive, twoSidedT } from "../../numeric/statistics/significance";
import { type Estimate, type Trend, trendOf } from "../../numeric/statistics/trend";
import { pointSetOf } from "../contexts/point-sets";
import type { Budget, Sample } from "../contexts/sample";

/** The share of the time that a band should hold the truth. */
export const BAND = 0.9;
/** A period needs this many documents for its value to have an error. */
export const FEWEST_DOCUMENTS = 3;

/** The mean score of some uses in one period. */
export interface PeriodMean extends Estimate {
  period: number;
  low: number;
  high: number;
  documents: number;
}

export function courseBudget(cells: number): Budget {
  return { unitsPerCell: Math.max(100, Math.ceil(8000 / cells)), uses: 0, usesPerUnit: 12 };
}

/** By the jackknife, which leaves out each document in turn. */
function meanOf(values: number[], weights: number[]): Omit<PeriodMean, "period" | "time"> {
  const count = values.length;
  const total = sum(weights);
  const value = sum(values.map((one, at) => one * weights[at])) / total;
  const shifts = values.map((one, at) => (weights[at] * (one - value)) / (total - weights[at]));
  const variance = ((count - 1) / count) * sum(shifts.map((shift) => shift * shift));
  const weight = total ** 2 / sum(weights.map((one) => one * one));
  const degrees = Math.max(1, weight - 1);
  const margin = criticalT(1 - BAND, degrees) * Math.sqrt(variance);
  return {
    value,
    variance,
    weight,
    degrees,
    documents: count,
    low: value - margin,
    high: value + margin,
  };
}

/** `scores` has a row for each use. Gives each of its columns through time. */
export function coursesOf(
  sample: Pick<Sample, "cells" | "ends">,
  scores: Rows,
  cells: { period: number; year: number }[],
): PeriodMean[][] {
  const { means, weights, cells: cellOf } = pointSetOf(sample, scores);
  const periods = [...groupBy(cellOf.keys(), (unit) => cellOf[unit])]
    .filter(([, units]) => units.length >= FEWEST_DOCUMENTS)
    .sort(([a], [b]) => a - b);
  return range(0, scores.width).map((column) =>
    periods.map(([cell, units]) => ({
      period: cells[cell].period,
      time: cells[cell].year,
      ...meanOf(
        units.map((unit) => means.values[unit * means.width + column]),
        units.map((unit) => weights[unit]),
      ),
    })),
  );
}

/** `along` is a movement that the texts as a whole made too. */
export type Drift = "up" | "down" | "along" | "still" | "untested";

export interface Progression {
  drift: Drift;
  /** Of its lead over the texts as a whole. */
  trend?: Trend;
  /** That lead, over all periods. */
  lead?: number;
  swing?: Swing;
}

/** The two periods whose leads differ most clearly, where that is by more than chance. */
export interface Swing {
  /** The lower, then the higher. */
  periods: [number, number];
  change: number;
  /** Allowing for all the pairs that were tried. */
  p: number;
}

/** A word may go out and come back, which no line shows. */
function swingOf(leads: PeriodMean[]): Swing | undefined {
  const pairs = leads.flatMap((low) =>
    leads
      .filter((high) => high.value > low.value)
      .map((high) => {
        const t = (high.value - low.value) / Math.sqrt(low.variance + high.variance);
        return { low, high, p: twoSidedT(t, Math.min(low.degrees, high.degrees)) };
      }),
  );
  const best = pairs.sort((a, b) => a.p - b.p).at(0);
  if (!best) return;
  const { low, high } = best;
  const p = best.p * pairs.length;
  if (isPositive({ p }))
    return { periods: [low.period, high.period], change: high.value - low.value, p };
}

/**
 * A whole corpus may grow more hopeful or more warlike, which says nothing of one word. The trend's p
 * is multiplied by the number of `questions` that are asked at once.
 */
export function progressionOf(
  own: PeriodMean[],
  ordinary: PeriodMean[],
  questions = 1,
): Progression {
  const leads = own.flatMap((mean) => {
    const usual = ordinary.find(({ period }) => period === mean.period);
    if (!usual) return [];
    const weight = 1 / (1 / mean.weight + 1 / usual.weight);
    return {
      ...mean,
      weight,
      value: mean.value - usual.value,
      variance: mean.variance + usual.variance,
    };
  });
  const lead =
    leads.length > 0
      ? sum(leads.map(({ value, weight }) => value * weight)) /
        sum(leads.map(({ weight }) => weight))
      : undefined;
  const line = trendOf(leads);
  if (!line) return { drift: "untested", lead };
  const trend = { ...line, p: Math.min(1, questions * line.p) };
  if (isPositive(trend)) return { drift: trend.change > 0 ? "up" : "down", trend, lead };
  const [alone, whole] = [trendOf(own)!, trendOf(ordinary)!];
  const isShared = isPositive(alone) && isPositive(whole) && alone.change * whole.change > 0;
  return { drift: isShared ? "along" : "still", trend, lead, swing: swingOf(leads) };
}
