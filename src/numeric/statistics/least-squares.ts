import { linearRegression, sampleCorrelation, sum } from "simple-statistics";
import { correlationP, isConstant, type Values } from "./significance";

export interface Line {
  slope: number;
  intercept: number;
  /** The sum of squared residuals. */
  squares: number;
  /** The share of the variance that the line explains. */
  explained: number;
  /** Of the slope, two-sided. */
  p: number;
}

export function leastSquares(times: Values, values: Values): Line | null {
  if (values.length < 3 || isConstant(values) || isConstant(times)) return null;
  const { m: slope, b: intercept } = linearRegression(times.map((time, i) => [time, values[i]]));
  const squares = sum(values.map((value, i) => (value - intercept - slope * times[i]) ** 2));
  const r = sampleCorrelation(times, values);
  return { slope, intercept, squares, explained: r * r, p: correlationP(r, values.length) };
}

const STRAIGHT = 0.8;
/** Noise often has shorter ones. */
const SHORTEST_STRETCH = 10;

/** The first and last index of the longest stretch in which a line explains 80% of the variance. */
export function longestStraightStretch(times: Values, values: Values): [number, number] | null {
  let best: [number, number] | null = null;
  for (let first = 0; first < values.length; first++) {
    let [sx, sy, sxx, sxy, syy] = [0, 0, 0, 0, 0];
    for (let last = first; last < values.length; last++) {
      const x = times[last] - times[first];
      const y = values[last] - values[first];
      sx += x;
      sy += y;
      sxx += x * x;
      sxy += x * y;
      syy += y * y;
      const n = last - first + 1;
      const explained = (n * sxy - sx * sy) ** 2 / ((n * sxx - sx * sx) * (n * syy - sy * sy));
      const longer = best ? last - first > best[1] - best[0] : n >= SHORTEST_STRETCH;
      if (longer && explained >= STRAIGHT) best = [first, last];
    }
  }
  return best;
}
