import { mean, median } from "simple-statistics";
import { midYear } from "../../../corpus/years";
import { solve } from "../../../numeric/decompositions";
import { range } from "../../../numeric/indices";
import { diagonalOf, gram, stack } from "../../../numeric/rows";
import type { TermTable } from "../term-table";
import type { Profiles } from "./profiles";

/** The test regresses each year's change on the others', across terms, so it needs many terms. */
export const FEWEST_TERMS = 60;
export const FEWEST_DATES = 12;
const WIDEST_WINDOW = 300;
const NEIGHBOURS = 6;
/** The least score, and the least standard deviations. Lower ones pass simulations and fail on real text. */
const BREAK = { score: 1.5, deviations: 4.5 };
const PEAK = { score: 1.4, deviations: 3.5 };
/** Beside a year under this share of the median size, or across a longer gap, nothing is tested. */
const THIN = 0.1;
const LONGEST_GAP = 4;

export interface Abruptness {
  /** By date: the change on entering it, as a multiple of the usual. Null where it cannot be tested. */
  scores: (number | null)[];
  /** The dates that stand out enough to place a boundary, strongest first. */
  peaks: number[];
  /** Those of them that stand out enough to be called breaks. */
  breaks: number[];
}

/** Each step from one date to the next, with every term's steps scaled to the same size. */
function scaledSteps({ points, weights }: Profiles): Float64Array[] {
  const steps = points.slice(1).map((point, t) => point.map((value, k) => value - points[t][k]));
  for (let k = 0; k < points[0].length; k++) {
    let squares = 0;
    for (let t = 0; t < steps.length; t++)
      squares += Math.min(weights[t], weights[t + 1]) * steps[t][k] ** 2;
    const size = Math.sqrt(squares);
    for (const step of steps) step[k] /= size;
  }
  return steps;
}

/** For each step, the squared length of the part that no mix of the other steps explains. */
function unexplained(steps: Float64Array[]): number[] {
  const products = gram(stack(steps));
  // Keeps the matrix invertible when two years have the same text.
  const ridge = 1e-9 * mean(diagonalOf(products)) + Number.MIN_VALUE;
  return diagonalOf(solve(products, ridge)).map((precision) => 1 / precision);
}

/**
 * What `unexplained` comes to for a random walk seen through noise: the variance of the walk's step,
 * plus the uncertainty of its level before and after, which a Kalman filter gives from each side.
 */
function expected(drift: number[], noise: number[]): number[] {
  const filtered = (walk: number[], errors: number[]): number[] => {
    let variance = Infinity;
    return errors.map(
      (error, t) => (variance = 1 / (1 / (variance + (walk[t - 1] ?? 0)) + 1 / error)),
    );
  };
  const before = filtered(drift, noise);
  const after = filtered(drift.toReversed(), noise.toReversed()).reverse();
  return drift.map((step, t) => step + before[t] + after[t + 1]);
}

/** The steps' unexplained parts, over what the best-fitting walk expects for these gaps and sizes. */
function surprises(steps: Float64Array[], gaps: number[], sizes: number[]): number[] {
  const observed = unexplained(steps);
  const noise = sizes.map((size) => 1 / size);
  let best = { ratios: observed, misfit: Infinity };
  for (let power = -12; power <= 8; power += 0.5) {
    const drift = gaps.map((gap) => gap * 2 ** power);
    const ratios = expected(drift, noise).map((variance, t) => observed[t] / variance);
    const usual = median(ratios);
    const misfit = ratios.reduce((sum, ratio) => sum + Math.abs(Math.log(ratio / usual)), 0);
    if (misfit < best.misfit) best = { ratios, misfit };
  }
  return best.ratios;
}

/** How far the change at each date stands out from the drift around it. Null if nothing can be tested. */
export function abruptness(table: TermTable, profiles: Profiles): Abruptness | null {
  const terms = profiles.points[0].length;
  if (table.coarse || terms < FEWEST_TERMS || table.dates.length < FEWEST_DATES) return null;
  const steps = scaledSteps(profiles);
  const gaps = steps.map((_, t) => midYear(table.dates[t + 1]) - midYear(table.dates[t]));
  const usualSize = median(table.rows.map(({ words }) => words));
  const sizes = table.rows.map(({ words }) => words / usualSize);

  // With few terms for the number of years, each step is judged within a window around it.
  const width = Math.min(steps.length, Math.floor(terms / 2), WIDEST_WINDOW);
  const stride = Math.ceil(width / 4);
  const windows = new Map<number, number[]>();
  const scores = range(0, steps.length).map((t) => {
    const centred = Math.round((t - width / 2) / stride) * stride;
    const start = Math.max(0, Math.min(steps.length - width, centred));
    const end = start + width;
    const ratios =
      windows.get(start) ??
      surprises(steps.slice(start, end), gaps.slice(start, end), sizes.slice(start, end + 1));
    windows.set(start, ratios);
    const at = t - start;
    const around = ratios.filter((_, i) => i !== at && Math.abs(i - at) <= NEIGHBOURS);
    return ratios[at] / median(around);
  });

  // With few terms the score is itself noisy, as a chi-squared variable (Wilson and Hilferty's form).
  const spread = Math.sqrt(2 / (9 * (terms - width + 1)));
  const testable = (t: number): boolean =>
    Math.min(sizes[t], sizes[t + 1]) >= THIN && gaps[t] <= LONGEST_GAP;
  // A large step raises its neighbours' scores too, even where it cannot itself be tested.
  const isPeak = (t: number): boolean => !(scores[t - 1] > scores[t] || scores[t + 1] > scores[t]);
  const reaching = ({ score, deviations }: typeof BREAK): number[] =>
    range(0, steps.length)
      .filter((t) => scores[t] >= Math.max(score, (1 + deviations * spread) ** 3))
      .filter((t) => testable(t) && isPeak(t))
      .sort((a, b) => scores[b] - scores[a])
      .map((t) => t + 1);
  return {
    scores: [null, ...scores.map((score, t) => (testable(t) ? score : null))],
    peaks: reaching(PEAK),
    breaks: reaching(BREAK),
  };
}
