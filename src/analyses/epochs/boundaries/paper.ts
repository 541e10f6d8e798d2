import { range } from "../../../numeric/indices";
import { growthRatio } from "../../../numeric/statistics/growth-ratio";
import { leastSquares } from "../../../numeric/statistics/least-squares";
import { kendall, spearman } from "../../../numeric/statistics/rank-correlation";
import { isPositive, type Values } from "../../../numeric/statistics/significance";
import { firstRows, frequencies, rowTimes, type TermTable } from "../term-table";
import type { Evidence, Positives, Reach } from "./evidence";

// Popescu and Strapparava (2013), section 3.2. It fixes the tolerance and the majority; the years
// either side and the shortest epoch are our reading of "several decades".
export const PAPER_YEARS = 25;
const TOLERANCE = 3;
const SHORTEST_YEARS = 20;

export function paperReach({ dates }: TermTable): Reach {
  const distance = (a: number, b: number): number => dates[b].from - dates[a].from;
  return {
    window(date) {
      let [start, end] = [Math.max(0, date - 1), date + 1];
      while (start > 0 && distance(start - 1, date) <= PAPER_YEARS) start--;
      while (end < dates.length && distance(date, end) < PAPER_YEARS) end++;
      return [start, end];
    },
    near: (date) => range(0, dates.length).filter((d) => Math.abs(distance(date, d)) <= TOLERANCE),
  };
}

/** Line 3 of the algorithm. */
export function mostTermsChange(positives: Positives | null, terms: number): boolean {
  return positives !== null && positives.either > terms / 2;
}

/** Line 6, in the paper's order. */
function followsPattern(times: Values, values: Values): boolean {
  return (
    isPositive(leastSquares(times, values)) ||
    isPositive(growthRatio(values)) ||
    isPositive(spearman(times, values)) ||
    isPositive(kendall(times, values))
  );
}

/** From each epoch's start, takes the first end at which both of the paper's conditions hold. */
export function paperCuts(table: TermTable, { positives }: Evidence): number[] {
  const { dates, terms } = table;
  const firsts = firstRows(table);
  const times = rowTimes(table);
  const series = terms.map((_, term) => frequencies(table, term));
  const cuts: number[] = [];
  let start = 0;
  for (let end = 1; end < dates.length; end++) {
    if (dates[end].from - dates[start].from < SHORTEST_YEARS) continue;
    if (!mostTermsChange(positives[end], terms.length)) continue;
    const within = (values: Values): Values => values.slice(firsts[start], firsts[end]);
    const patterned = series.filter((values) => followsPattern(within(times), within(values)));
    if (patterned.length > terms.length / 2) cuts.push((start = end));
  }
  return cuts;
}
