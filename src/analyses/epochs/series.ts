import type { YearSpan } from "../../corpus/years";
import { frequencies, rowTimes, rowWeights, type TermTable } from "./term-table";

/** Frequencies are shown as percentages, as in the paper. */
const PERCENT = 100;

export interface Observation extends YearSpan {
  /** Its place in time, which differs between the parts of a coarse date. */
  time: number;
  /** A percentage of the content words, or the difference between two. */
  value: number;
  /** Below 1 for a thin year. */
  weight: number;
}

/** One observation a row: a term's frequency, less that of `minus` if it is given. */
export function seriesOf(table: TermTable, term: number, minus?: number): Observation[] {
  const taken = minus === undefined ? [] : frequencies(table, minus);
  const [times, weights] = [rowTimes(table), rowWeights(table.rows)];
  return frequencies(table, term).map((share, row) => ({
    ...table.dates[table.rows[row].date],
    time: times[row],
    value: PERCENT * (share - (taken[row] ?? 0)),
    weight: weights[row],
  }));
}
