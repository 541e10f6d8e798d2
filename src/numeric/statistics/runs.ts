import { median } from "simple-statistics";
import type { Values } from "./significance";

export interface Runs {
  /** `+` for each value above the median, `-` for the others. */
  signs: string;
  runs: number;
  expected: number;
  /** The exact chance of so few runs in a random order. */
  p: number;
}

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  if (k < 0 || k > n) return -Infinity;
  for (let i = logFactorials.length; i <= n; i++)
    logFactorials.push(logFactorials[i - 1] + Math.log(i));
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/**
 * Wald and Wolfowitz's test about the median. One-sided, since a change makes long runs, and exact,
 * since the normal approximation fails on the ten values around a boundary.
 */
export function runsTest(values: Values): Runs | null {
  if (values.length < 4) return null;
  const middle = median(values);
  let signs = "";
  let above = 0;
  let runs = 0;
  values.forEach((value, i) => {
    signs += value > middle ? "+" : "-";
    if (value > middle) above++;
    if (i === 0 || value > middle !== values[i - 1] > middle) runs++;
  });
  if (above === 0) return null;

  const below = values.length - above;
  const orders = logChoose(values.length, above);
  const chance = (high: number, low: number): number =>
    Math.exp(logChoose(above - 1, high - 1) + logChoose(below - 1, low - 1) - orders);
  let p = 0;
  for (let count = 2; count <= runs; count++) {
    const fewer = Math.floor(count / 2);
    p += chance(fewer, count - fewer) + chance(count - fewer, fewer);
  }
  return { signs, runs, expected: 1 + (2 * above * below) / values.length, p: Math.min(1, p) };
}
