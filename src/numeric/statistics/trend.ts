import { sum } from "simple-statistics";
import { twoSidedT } from "./significance";

/** A value that was measured with error at some time. */
export interface Estimate {
  time: number;
  value: number;
  variance: number;
  /** Of the variance. */
  degrees: number;
  /** How much it counts. Not the inverse variance, which tends to rise and fall with the value. */
  weight: number;
}

export interface Trend {
  /** Along the fitted line, from the first time to the last. */
  change: number;
  /** Two-sided. */
  p: number;
}

/** With fewer estimates, a step could not be told from scatter about the line. */
const FEWEST_FOR_SCATTER = 4;

/**
 * The weighted least-squares line. Its error comes from the estimates' own, with Satterthwaite's
 * degrees of freedom, and is widened where they scatter about the line by more than that.
 */
export function trendOf(estimates: Estimate[]): Trend | undefined {
  if (estimates.length < 2) return;
  const total = sum(estimates.map(({ weight }) => weight));
  const meanOf = (key: "time" | "value"): number =>
    sum(estimates.map((one) => one[key] * one.weight)) / total;
  const [time, value] = [meanOf("time"), meanOf("value")];
  const spread = sum(estimates.map((one) => one.weight * (one.time - time) ** 2));
  const factors = estimates.map((one) => (one.weight * (one.time - time)) / spread);
  const slope = sum(estimates.map((one, at) => factors[at] * one.value));
  const parts = estimates.map((one, at) => factors[at] ** 2 * one.variance);
  const change = slope * (estimates.at(-1)!.time - estimates[0].time);
  const variance = sum(parts);
  if (!(variance > 0)) return { change, p: 1 };

  const seen = sum(
    estimates.map((one) => one.weight * (one.value - value - slope * (one.time - time)) ** 2),
  );
  const expected = sum(
    estimates.map(
      (one, at) =>
        one.variance * (one.weight - one.weight ** 2 / total - factors[at] ** 2 * spread),
    ),
  );
  const scatter = estimates.length < FEWEST_FOR_SCATTER ? 1 : Math.max(1, seen / expected);
  const own = variance ** 2 / sum(parts.map((part, at) => part ** 2 / estimates[at].degrees));
  return { change, p: twoSidedT(slope / Math.sqrt(variance * scatter), own) };
}
