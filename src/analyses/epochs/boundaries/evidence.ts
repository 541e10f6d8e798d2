import { mean, quantile } from "simple-statistics";
import { range } from "../../../numeric/indices";
import { seededRandom, shuffle } from "../../../numeric/random";
import { runsTest } from "../../../numeric/statistics/runs";
import { isPositive } from "../../../numeric/statistics/significance";
import { welchTest } from "../../../numeric/statistics/welch";
import { firstRows, frequencies, type TermTable } from "../term-table";

/** The numbers of terms that are positive under each test, and under either. */
export interface Positives {
  welch: number;
  runs: number;
  either: number;
}

/** The shares of terms positive when the dates are shuffled: the mean, and the 95th percentile. */
export type ChanceLevels = Record<"welch" | "runs", { mean: number; high: number }>;

export interface Evidence {
  /** By date, for a change on entering it. Null where there is too little on either side. */
  positives: (Positives | null)[];
  shuffled: ChanceLevels | null;
}

/** What the tests look at around a date. */
export interface Reach {
  /** The first date before it and the first date past those after it. */
  window(date: number): [start: number, end: number];
  /** The dates at which a positive test counts for this one. */
  near(date: number): number[];
}

export const EVIDENCE_DATES = 5;
const FEWEST_ROWS = 3;
const SHUFFLED_WINDOWS = 100;
const [WELCH, RUNS] = [1, 2];

/** Five years on either side or, where dates are coarse, the parts of one date on either side. */
export function closeReach({ coarse, dates }: TermTable): Reach {
  const side = coarse ? 1 : EVIDENCE_DATES;
  return {
    window: (date) => [Math.max(0, date - side), Math.min(dates.length, date + side)],
    near: (date) => [date],
  };
}

/** The share of terms that change at each date, under Welch's test and under the runs test. */
export function evidenceOf(table: TermTable, reach: Reach, seed: number): Evidence {
  const firsts = firstRows(table);
  const series = table.terms.map((_, term) => frequencies(table, term));
  const verdicts = (date: number, order: number[]): number[] | null => {
    const [start, end] = reach.window(date);
    const before = order.slice(firsts[start], firsts[date]);
    const after = order.slice(firsts[date], firsts[end]);
    if (Math.min(before.length, after.length) < FEWEST_ROWS) return null;
    return series.map((values) => {
      const [a, b] = [before.map((row) => values[row]), after.map((row) => values[row])];
      return (
        (isPositive(welchTest(a, b)) ? WELCH : 0) | (isPositive(runsTest(a.concat(b))) ? RUNS : 0)
      );
    });
  };
  const count = (near: (number[] | null)[]): Positives => {
    const flags = series.map((_, term) => near.reduce((all, one) => all | (one?.[term] ?? 0), 0));
    const positive = (tests: number): number => flags.filter((flag) => flag & tests).length;
    return { welch: positive(WELCH), runs: positive(RUNS), either: positive(WELCH | RUNS) };
  };

  const order = range(0, table.rows.length);
  const byDate = table.dates.map((_, date) => verdicts(date, order));
  const positives = byDate.map((own, date) => own && count(reach.near(date).map((d) => byDate[d])));
  const tested = range(0, byDate.length).filter((date) => byDate[date]);
  if (tested.length === 0) return { positives, shuffled: null };

  const random = seededRandom(seed, 1);
  const draws: Positives[] = [];
  for (let windows = 0; windows < SHUFFLED_WINDOWS;) {
    shuffle(order, random);
    const near = reach.near(tested[Math.floor(random() * tested.length)]);
    draws.push(count(near.map((date) => verdicts(date, order))));
    windows += near.length;
  }
  const level = (test: "welch" | "runs"): { mean: number; high: number } => {
    const shares = draws.map((draw) => draw[test] / series.length);
    return { mean: mean(shares), high: quantile(shares, 0.95) };
  };
  return { positives, shuffled: { welch: level("welch"), runs: level("runs") } };
}
