import { z } from "zod";
import type { Corpus, CorpusDocument } from "./corpus";
import { originalsOf } from "./duplicates/families";
import { formatDate } from "./read/dates/written-date";
import { isWithin } from "./years";

/** How documents fall into periods, and which are used at all. */
export const divisionSchema = z.object({
  /** Years a period. Periods start at multiples of it. */
  years: z.int().min(1),
  /** The first years of the second and later periods. Where given, they replace `years`. */
  boundaries: z.array(z.int()).optional(),
  /** The first and last years to use, if not all. */
  from: z.int().optional(),
  to: z.int().optional(),
  /** For each facet named, the values to keep. */
  filters: z.record(z.string(), z.array(z.string())).optional(),
  /** Names of documents to leave out, in the corpus that is divided. */
  excluded: z.array(z.string()).optional(),
  /** A document whose years fall in several periods is left out, unless this puts it in the middle one. */
  straddling: z.literal("middle").optional(),
});
export type Division = z.infer<typeof divisionSchema>;

export const DECADES: Division = { years: 10 };

export const periodSchema = z.object({
  /** `1840s`, `1853` or `1840-1859`. */
  label: z.string(),
  from: z.int(),
  to: z.int(),
  documents: z.int(),
  tokens: z.int(),
});
export type Period = z.infer<typeof periodSchema>;

/** A period's label within a sentence: "the 1840s", but "1853". */
export function spoken(label: string): string {
  return /\ds$/.test(label) ? `the ${label}` : label;
}

export interface Periods {
  /** In order of time. Only periods that hold text. */
  periods: Period[];
  /** By document: its period, or -1 if it is left out. */
  periodOf: Int32Array;
}

export interface Divided extends Periods {
  /** The documents whose years fall in several periods. The user must be told of them. */
  straddling: number[];
}

/** The value that a filter sees in a document that lacks the facet. */
export const NO_VALUE = "";

export function facetOf({ facets }: CorpusDocument, name: string): string {
  return Object.hasOwn(facets, name) ? facets[name] : NO_VALUE;
}

export function selector({
  filters = {},
  excluded,
}: Pick<Division, "filters" | "excluded">): (candidate: CorpusDocument) => boolean {
  const names = new Set(excluded);
  const wanted = Object.entries(filters).map(([name, values]) => [name, new Set(values)] as const);
  return (candidate) =>
    // Looking a name up would make a flat copy of it.
    (names.size === 0 || !names.has(candidate.name)) &&
    wanted.every(([name, values]) => values.has(facetOf(candidate, name)));
}

/** Narrows a choice of documents to one of each family. A copy counts where its original is not chosen. */
export function withoutCopies(
  { documents }: Pick<Corpus, "documents">,
  isWanted: (candidate: CorpusDocument) => boolean,
): (candidate: CorpusDocument) => boolean {
  const originals = originalsOf(documents, isWanted);
  return (one) =>
    one.family === undefined ? isWanted(one) : documents[originals[one.family]] === one;
}

/** Tells the documents that pass a division's filters and lie in its years, copies or not. */
export function selectorWithYears(division: Division): (candidate: CorpusDocument) => boolean {
  const isWanted = selector(division);
  return (candidate) => isWanted(candidate) && isWithin(candidate.date, division);
}

/** Gives the first and last year of the period that a year is in. */
function calendar(
  { years, boundaries }: Division,
  documents: CorpusDocument[],
): (year: number) => [from: number, to: number] {
  const floor = (year: number): number => Math.floor(year / years) * years;
  if (!boundaries) return (year) => [floor(year), floor(year) + years - 1];
  const starts = [...new Set(boundaries)].sort((a, b) => a - b);
  const first = floor(documents.reduce((least, { date }) => Math.min(least, date.from), Infinity));
  const end =
    floor(documents.reduce((most, { date }) => Math.max(most, date.to), -Infinity)) + years;
  return (year) => {
    const index = starts.findLastIndex((start) => start <= year);
    return [starts[index] ?? first, (starts[index + 1] ?? end) - 1];
  };
}

/** Reading, planning and each view all divide the same documents in the same way. */
const lastDivided = new WeakMap<CorpusDocument[], { key: string; divided: Divided }>();

/** What it gives is shared, and so only to be read. */
export function divide({ documents }: Pick<Corpus, "documents">, division: Division): Divided {
  const key = JSON.stringify(
    Object.entries({ filters: {}, ...division })
      .filter(([, value]) => value !== undefined)
      .sort(),
  );
  if (lastDivided.get(documents)?.key !== key)
    lastDivided.set(documents, { key, divided: divideAfresh(documents, division) });
  return lastDivided.get(documents)!.divided;
}

function divideAfresh(documents: CorpusDocument[], division: Division): Divided {
  const isWanted = withoutCopies({ documents }, selectorWithYears(division));
  const yearsOf = calendar(division, documents);
  const byStart = new Map<number, Period>();
  const straddling: number[] = [];
  const chosen = documents.map((candidate, index) => {
    const { date } = candidate;
    if (!isWanted(candidate)) return;
    const years = yearsOf(Math.floor((date.from + date.to) / 2));
    const from = Math.max(years[0], division.from ?? years[0]);
    const to = Math.min(years[1], division.to ?? years[1]);
    if (date.from < from || date.to > to) {
      straddling.push(index);
      if (!division.straddling) return;
    }
    if (!byStart.has(from))
      byStart.set(from, { label: formatDate({ from, to }), from, to, documents: 0, tokens: 0 });
    const period = byStart.get(from)!;
    period.documents++;
    period.tokens += candidate.tokens;
    return period;
  });
  const periods = [...byStart.values()].sort((a, b) => a.from - b.from);
  const numbers = new Map(periods.map((period, number) => [period, number]));
  const periodOf = new Int32Array(documents.length);
  chosen.forEach((period, at) => (periodOf[at] = period ? numbers.get(period)! : -1));
  return { periods, periodOf, straddling };
}

/**
 * Where most of the text is dated by ranges that the division cuts through, as with "1850-1874.txt"
 * in decades, gives the division whose periods are those ranges. Otherwise gives the division itself.
 */
export function fitDivision(corpus: Pick<Corpus, "documents">, division: Division): Division {
  const { documents } = corpus;
  const { periods, straddling } = divide(corpus, division);
  const lost = straddling.reduce((sum, index) => sum + documents[index].tokens, 0);
  if (lost <= periods.reduce((sum, { tokens }) => sum + tokens, 0)) return division;
  const ranges = straddling.map((index) => documents[index].date);
  const edges = [...new Set(ranges.flatMap(({ from, to }) => [from, to + 1]))];
  const boundaries = edges
    .filter((year) => !documents.some(({ date }) => date.from < year && year <= date.to))
    .sort((a, b) => a - b);
  const fitted = { ...division, years: 1, boundaries };
  return divide(corpus, fitted).periods.length > 1 ? fitted : division;
}
