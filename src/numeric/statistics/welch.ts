import { mean, sampleVariance } from "simple-statistics";
import { isConstant, twoSidedT, type Values } from "./significance";

export interface Welch {
  /** Positive where the second sample's mean is higher, as in the paper's Table 2. */
  t: number;
  degrees: number;
  p: number;
}

/** Whether two samples of unequal variance have different means. Two-sided. */
export function welchTest(first: Values, second: Values): Welch | null {
  if (first.length < 2 || second.length < 2) return null;
  if (isConstant(first) && isConstant(second)) return null;
  const a = sampleVariance(first) / first.length;
  const b = sampleVariance(second) / second.length;
  const t = (mean(second) - mean(first)) / Math.sqrt(a + b);
  const degrees = (a + b) ** 2 / (a ** 2 / (first.length - 1) + b ** 2 / (second.length - 1));
  return { t, degrees, p: twoSidedT(t, degrees) };
}
