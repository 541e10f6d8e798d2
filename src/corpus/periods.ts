import { z } from "zod";
import type { Corpus, CorpusDocument, DocumentDate } from "./corpus";
import type { Documents } from "./documents";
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

export function facetOf({ facets }: Pick<CorpusDocument, "facets">, name: string): string {
  return Object.hasOwn(facets, name) ? facets[name] : NO_VALUE;
}

export function facetNames({ lists }: Documents): string[] {
  const names = new Set<string>();
  for (const facets of lists.facets) for (const name in facets) names.add(name);
  return [...names];
}

/** Those that any document has, in the order of the text. */
export function facetValues({ lists }: Documents, name: string): string[] {
  return [...new Set(lists.facets.map((facets) => facetOf({ facets }, name)))];
}

/** Tells documents by their numbers. */
export type Selector = (document: number) => boolean;

export function selector(
  documents: Documents,
  { filters = {}, excluded }: Pick<Division, "filters" | "excluded">,
): Selector {
  const names = new Set(excluded);
  const wanted = Object.entries(filters).map(([name, values]) => [name, new Set(values)] as const);
  const passes = documents.lists.facets.map((facets) =>
    wanted.every(([name, values]) => values.has(facetOf({ facets }, name))),
  );
  const { facets } = documents.columns;
  return (document) =>
    passes[facets[document]] && (names.size === 0 || !names.has(documents.nameOf(document)));
}

/** Narrows a choice of documents to one of each family. A copy counts where its original is not chosen. */
export function withoutCopies(documents: Documents, isWanted: Selector): Selector {
  const originals = originalsOf(documents, isWanted);
  const { family } = documents.columns;
  return (at) => (family[at] < 0 ? isWanted(at) : originals[family[at]] === at);
}

/** Tells the documents that pass a division's filters and lie in its years, copies or not. */
export function selectorWithYears(
  documents: Documents,
  division: Pick<Division, "filters" | "excluded" | "from" | "to">,
): Selector {
  const isWanted = selector(documents, division);
  const isInYears = documents.lists.date.map((date) => isWithin(date, division));
  const { date } = documents.columns;
  return (document) => isInYears[date[document]] && isWanted(document);
}

/** Gives the first and last year of the period that a year is in. */
function calendar(
  { years, boundaries }: Division,
  dates: DocumentDate[],
): (year: number) => [from: number, to: number] {
  const floor = (year: number): number => Math.floor(year / years) * years;
  if (!boundaries) return (year) => [floor(year), floor(year) + years - 1];
  const starts = [...new Set(boundaries)].sort((a, b) => a - b);
  const first = floor(dates.reduce((least, date) => Math.min(least, date.from), Infinity));
  const end = floor(dates.reduce((most, date) => Math.max(most, date.to), -Infinity)) + years;
  return (year) => {
    const index = starts.findLastIndex((start) => start <= year);
    return [starts[index] ?? first, (starts[index + 1] ?? end) - 1];
  };
}

/** Reading, planning and each view all divide the same documents in the same way. */
const lastDivided = new WeakMap<Documents, { key: string; divided: Divided }>();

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

function divideAfresh(documents: Documents, division: Division): Divided {
  const isWanted = withoutCopies(documents, selectorWithYears(documents, division));
  const yearsOf = calendar(division, documents.lists.date);
  const byStart = new Map<number, Period>();
  const byDate = documents.lists.date.map((date) => {
    const years = yearsOf(Math.floor((date.from + date.to) / 2));
    const from = Math.max(years[0], division.from ?? years[0]);
    const to = Math.min(years[1], division.to ?? years[1]);
    return { from, to, straddles: date.from < from || date.to > to, documents: 0, tokens: 0 };
  });
  const straddling: number[] = [];
  const { date, tokens } = documents.columns;
  const periodOf = new Int32Array(documents.length).fill(-1);
  for (let at = 0; at < documents.length; at++) {
    if (!isWanted(at)) continue;
    const dated = byDate[date[at]];
    if (dated.straddles) {
      straddling.push(at);
      if (!division.straddling) continue;
    }
    dated.documents++;
    dated.tokens += tokens[at];
    periodOf[at] = 0;
  }
  for (const { from, to, documents, tokens } of byDate) {
    if (documents === 0) continue;
    if (!byStart.has(from))
      byStart.set(from, { label: formatDate({ from, to }), from, to, documents: 0, tokens: 0 });
    byStart.get(from)!.documents += documents;
    byStart.get(from)!.tokens += tokens;
  }
  const periods = [...byStart.values()].sort((a, b) => a.from - b.from);
  const numbers = new Map(periods.map(({ from }, number) => [from, number]));
  const periodOfDate = Int32Array.from(byDate, ({ from }) => numbers.get(from) ?? -1);
  for (let at = 0; at < periodOf.length; at++)
    if (periodOf[at] === 0) periodOf[at] = periodOfDate[date[at]];
  return { periods, periodOf, straddling };
}

/**
 * Where most of the text is dated by ranges that the division cuts through, as with "1850-1874.txt"
 * in decades, gives the division whose periods are those ranges. Otherwise gives the division itself.
 */
export function fitDivision(corpus: Pick<Corpus, "documents">, division: Division): Division {
  const { documents } = corpus;
  const { periods, straddling } = divide(corpus, division);
  const lost = straddling.reduce((sum, index) => sum + documents.tokensOf(index), 0);
  if (lost <= periods.reduce((sum, { tokens }) => sum + tokens, 0)) return division;
  const ranges = straddling.map((index) => documents.dateOf(index));
  const edges = [...new Set(ranges.flatMap(({ from, to }) => [from, to + 1]))];
  const boundaries = edges
    .filter((year) => !documents.lists.date.some((date) => date.from < year && year <= date.to))
    .sort((a, b) => a - b);
  const fitted = { ...division, years: 1, boundaries };
  return divide(corpus, fitted).periods.length > 1 ? fitted : division;
}
