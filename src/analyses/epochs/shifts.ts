import { mean } from "simple-statistics";
import type { YearSpan } from "../../corpus/years";
import { centre, standardise } from "./boundaries/profiles";
import { type Observation, seriesOf } from "./series";
import { type ChangeTests, testChange, valuesWithin } from "./span-tests";
import { rowsWithin, type TermTable } from "./term-table";

export interface Shift extends ChangeTests {
  term: string;
  /** Mean percentages of the content words. */
  before: number;
  after: number;
  series: Observation[];
}

export interface Shifts {
  rose: Shift[];
  fell: Shift[];
}

const LISTED = 25;

/** The terms that moved most from one epoch to the next, each relative to its own variation. */
export function shiftsBetween(table: TermTable, first: YearSpan, second: YearSpan): Shifts {
  const sides = [first, second].map((span) => rowsWithin(table, span));
  if (sides.some((rows) => rows.length === 0)) return { rose: [], fell: [] };
  const standardised = standardise(table);
  const [a, b] = sides.map((rows) => centre(standardised, rows));
  const moved = (direction: number): Shift[] =>
    standardised.terms
      .map((term, k) => ({ term, size: direction * (b[k] - a[k]) }))
      .filter(({ size }) => size > 0)
      .sort((x, y) => y.size - x.size)
      .slice(0, LISTED)
      .map(({ term }) => {
        const series = seriesOf(table, term);
        return {
          term: table.terms[term],
          before: mean(valuesWithin(series, first)),
          after: mean(valuesWithin(series, second)),
          ...testChange(series, first, second),
          series,
        };
      })
      .filter(({ before, after }) => direction * (after - before) > 0);
  return { rose: moved(1), fell: moved(-1) };
}
