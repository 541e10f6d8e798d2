import { median } from "simple-statistics";
import { isWithin, type YearSpan } from "../../corpus/years";
import { range } from "../../numeric/indices";

/** One observation: a year's text or, where dates are coarse, a part of one date's text. */
export interface Row {
  /** Index into the table's dates. */
  date: number;
  words: number;
  /** The words that frequencies are shares of. */
  content: number;
}

/** How often each term is used through time. A year with no text has no row. */
export interface TermTable {
  terms: string[];
  /** In order of time. */
  dates: YearSpan[];
  /** Whether dates are so far apart that each is cut into several rows. */
  coarse: boolean;
  /** In order of date. */
  rows: Row[];
  /** By term, then row. */
  counts: Float64Array;
  /** Likewise: frequency on a square-root scale, on which one speech about a subject counts for less. */
  levels: Float32Array;
}

/** A term's share of the content words, by row. */
export function frequencies({ rows, counts }: TermTable, term: number): number[] {
  return rows.map(({ content }, row) => counts[term * rows.length + row] / Math.max(1, content));
}

export function rowsWithin({ rows, dates }: TermTable, span: YearSpan): number[] {
  return range(0, rows.length).filter((row) => isWithin(dates[rows[row].date], span));
}

/** Rows smaller than the median weigh less, in proportion. */
export function rowWeights(rows: Row[]): number[] {
  const usual = median(rows.map(({ words }) => words));
  return rows.map(({ words }) => Math.min(1, words / usual));
}

/** Each date's first row, and then the number of rows. */
export function firstRows({ rows }: Pick<TermTable, "rows">): number[] {
  const firsts = rows.flatMap(({ date }, row) => (date === rows[row - 1]?.date ? [] : [row]));
  return [...firsts, rows.length];
}

/** Each row's place in time. The parts of a date are spread evenly across it. */
export function rowTimes(table: TermTable): number[] {
  const firsts = firstRows(table);
  return table.rows.map(({ date }, row) => {
    const { from, to } = table.dates[date];
    const along = (row - firsts[date] + 0.5) / (firsts[date + 1] - firsts[date]);
    return from - 0.5 + along * (to - from + 1);
  });
}

/** A table whose rows are sums of the old ones. Groups come in order of date. */
export function regroup(table: TermTable, groups: { date: number; rows: number[] }[]): TermTable {
  const total = (members: number[], size: "words" | "content"): number =>
    members.reduce((sum, row) => sum + table.rows[row][size], 0);
  const rows = groups.map(({ date, rows: members }) => ({
    date,
    words: total(members, "words"),
    content: total(members, "content"),
  }));
  const counts = new Float64Array(table.terms.length * rows.length);
  const levels = new Float32Array(counts.length);
  const sizes = Float64Array.from(table.rows, ({ words }) => words);
  for (let term = 0; term < table.terms.length; term++)
    groups.forEach((group, index) => {
      let count = 0;
      let level = 0;
      for (const row of group.rows) {
        count += table.counts[term * sizes.length + row];
        level += table.levels[term * sizes.length + row] * sizes[row];
      }
      counts[term * rows.length + index] = count;
      levels[term * rows.length + index] = level / rows[index].words;
    });
  return { ...table, rows, counts, levels };
}

/** Joins neighbouring rows until no date has more than `parts`. */
export function inParts(table: TermTable, parts: number): TermTable {
  const firsts = firstRows(table);
  const groups = table.dates.flatMap((_, date) => {
    const size = firsts[date + 1] - firsts[date];
    const count = Math.min(parts, size);
    const edge = (part: number): number => firsts[date] + Math.round((part * size) / count);
    return range(0, count).map((part) => ({ date, rows: range(edge(part), edge(part + 1)) }));
  });
  return groups.length === table.rows.length ? table : regroup(table, groups);
}

export function withinYears(table: TermTable, span: Partial<YearSpan>): TermTable {
  const dates = table.dates.filter((date) => isWithin(date, span));
  if (dates.length === table.dates.length) return table;
  const groups = table.rows
    .map(({ date }, row) => ({ date: dates.indexOf(table.dates[date]), rows: [row] }))
    .filter(({ date }) => date >= 0);
  return { ...regroup(table, groups), dates };
}

/** The table with these terms alone, given by index. */
export function withTerms(table: TermTable, kept: number[]): TermTable {
  const size = table.rows.length;
  const counts = new Float64Array(kept.length * size);
  const levels = new Float32Array(counts.length);
  kept.forEach((term, index) => {
    counts.set(table.counts.subarray(term * size, (term + 1) * size), index * size);
    levels.set(table.levels.subarray(term * size, (term + 1) * size), index * size);
  });
  return { ...table, terms: kept.map((term) => table.terms[term]), counts, levels };
}

/** The indices of the terms that are used at all. */
export function usedTerms({ terms, rows, counts }: TermTable): number[] {
  return range(0, terms.length).filter((term) =>
    counts.subarray(term * rows.length, (term + 1) * rows.length).some((count) => count > 0),
  );
}
