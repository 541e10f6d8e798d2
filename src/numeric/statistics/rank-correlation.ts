import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { sampleCorrelation, sum } from "simple-statistics";
import { correlationP, isConstant, type Values } from "./significance";

export interface RankCorrelation {
  coefficient: number;
  /** Two-sided. */
  p: number;
}

/** Up to this length, Kendall's p is exact for untied values. SciPy changes method at the same point. */
const EXACT_UP_TO = 33;

function untestable(x: Values, y: Values): boolean {
  return x.length < 3 || isConstant(x) || isConstant(y);
}

/** Tied values share their mean rank. */
function ranks(values: Values): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
}

export function spearman(x: Values, y: Values): RankCorrelation | null {
  if (untestable(x, y)) return null;
  const coefficient = sampleCorrelation(ranks(x), ranks(y));
  // The t approximation makes a perfect order impossible by chance, even among three values.
  const orders = x.reduce((product, _, i) => product * (i + 1), 1);
  return { coefficient, p: Math.max(correlationP(coefficient, x.length), 2 / orders) };
}

/** The three sums over groups of tied values that the variance of Kendall's score needs. */
function ties(values: Values): { pairs: number; triples: number; spread: number } {
  const groups = new Map<number, number>();
  for (const value of values) groups.set(value, (groups.get(value) ?? 0) + 1);
  const sizes = [...groups.values()];
  return {
    pairs: sum(sizes.map((t) => (t * (t - 1)) / 2)),
    triples: sum(sizes.map((t) => t * (t - 1) * (t - 2))),
    spread: sum(sizes.map((t) => t * (t - 1) * (2 * t + 5))),
  };
}

/** The chance that a random order of n values has at most so many inversions. */
function inversionsCdf(n: number, most: number): number {
  let chances = Array.from({ length: most + 1 }, (_, k): number => (k === 0 ? 1 : 0));
  for (let size = 2; size <= n; size++) {
    let window = 0;
    chances = chances.map((chance, k, last) => (window += chance - (last[k - size] ?? 0)) / size);
  }
  return sum(chances);
}

/** Kendall's tau-b. */
export function kendall(x: Values, y: Values): RankCorrelation | null {
  if (untestable(x, y)) return null;
  const n = x.length;
  let score = 0;
  for (let i = 1; i < n; i++)
    for (let j = 0; j < i; j++) score += Math.sign(x[i] - x[j]) * Math.sign(y[i] - y[j]);
  const pairs = (n * (n - 1)) / 2;
  const [a, b] = [ties(x), ties(y)];
  const coefficient = score / Math.sqrt((pairs - a.pairs) * (pairs - b.pairs));
  if (n <= EXACT_UP_TO && a.pairs + b.pairs === 0)
    return { coefficient, p: Math.min(1, 2 * inversionsCdf(n, (pairs - Math.abs(score)) / 2)) };
  const variance =
    (2 * pairs * (2 * n + 5) - a.spread - b.spread) / 18 +
    (a.pairs * b.pairs) / pairs +
    (a.triples * b.triples) / (18 * pairs * (n - 2));
  return { coefficient, p: 2 * normalCdf(-Math.abs(score), 0, Math.sqrt(variance)) };
}
