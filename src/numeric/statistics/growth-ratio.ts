import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { mean, median } from "simple-statistics";
import { type Runs, runsTest } from "./runs";
import type { Values } from "./significance";

export interface Growth {
  /** Each step divided by the next. Negative where the series turns. */
  ratios: number[];
  median: number;
  mean: number;
  turns: number;
  /** The chance of so few turns in a random order. */
  p: number;
  /** The runs test on the ratios: whether the rate of growth itself changed. */
  pattern: Runs | null;
}

/** The paper gives the ratio no criterion, so the turning-point test supplies one. */
export function growthRatio(values: Values): Growth | null {
  // A step of zero divides nothing, so equal neighbours count as one value.
  const steps = values.flatMap((value, i) =>
    i > 0 && value !== values[i - 1] ? [value - values[i - 1]] : [],
  );
  if (steps.length < 2) return null;
  const ratios = steps.slice(1).map((next, i) => steps[i] / next);
  const turns = ratios.filter((ratio) => ratio < 0).length;
  const n = steps.length + 1;
  const p = normalCdf(turns + 0.5, (2 * (n - 2)) / 3, Math.sqrt((16 * n - 29) / 90));
  return {
    ratios,
    median: median(ratios),
    mean: mean(ratios),
    turns,
    p,
    pattern: runsTest(ratios),
  };
}
