import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { firstIndex } from "../indices";

/** A term is positive under a test when p is below this. */
const ALPHA = 0.05;

export type Values = readonly number[];

/** A test gives null where its sample is too short or too uniform to say anything. */
export function isPositive(result: { p: number } | null): boolean {
  return result !== null && result.p < ALPHA;
}

export function isConstant(values: Values): boolean {
  return values.every((value) => value === values[0]);
}

export function twoSidedT(t: number, degrees: number): number {
  return Number.isFinite(t) ? 2 * tCdf(-Math.abs(t), degrees) : 0;
}

/** The chance of a correlation this far from zero among n unrelated pairs. */
export function correlationP(r: number, n: number): number {
  return twoSidedT(r * Math.sqrt((n - 2) / Math.max(0, 1 - r * r)), n - 2);
}

/** As it stands in a sentence. */
export function spokenP(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

/** To the four figures that a table of estimates keeps. */
export function rounded(value?: number): number | undefined {
  return value && Number(value.toPrecision(4));
}

/** The t whose two-sided p is this, by bisection. */
export function criticalT(p: number, degrees: number): number {
  const STEP = 1e-4;
  return STEP * firstIndex(1e6, (steps) => twoSidedT(STEP * steps, degrees) <= p);
}
