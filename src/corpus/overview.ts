import type { Corpus, CorpusDocument } from "./corpus";
import { divide, type Division, facetOf, type Period, selector, type Selector } from "./periods";

/** Below this many words, only the very commonest have enough uses for a vector. */
export const THIN_TOKENS = 20_000;
const LOPSIDED = 10;
const MOST_VALUES = 2000;

export interface Facet {
  name: string;
  /** Largest first. */
  values: { value: string; documents: number }[];
}

/** A corpus under a division, with what the user should know before training on it. */
export interface Overview {
  periods: (Period & { thin: boolean })[];
  /** The first and last year of the documents in use, which may fall short of the periods' ends. */
  years?: [number, number];
  /** Periods that hold ten times the words of one beside them. */
  lopsided: { large: string; small: string; times: number }[];
  /** The division with thin periods joined to their neighbours, if that leaves several periods. */
  merged?: Division;
  straddling: { documents: number; example?: string };
  /** Those that could select something, and any that a filter names. */
  facets: Facet[];
  /** What the filters leave out. */
  filtered: { documents: number; tokens: number };
}

/** Of the documents wanted, or all. `filtered` are given even if they select nothing. */
export function facetsOf(
  { documents }: Pick<Corpus, "documents">,
  filtered: string[] = [],
  isWanted: Selector = () => true,
): Facet[] {
  const alike: { facets: CorpusDocument["facets"]; documents: number }[] = [];
  const byPlace = new Array<(typeof alike)[number]>(documents.lists.facets.length);
  let total = 0;
  documents.columns.facets.forEach((place, at) => {
    if (!isWanted(at)) return;
    if (!byPlace[place])
      alike.push((byPlace[place] = { facets: documents.facetsOf(at), documents: 0 }));
    byPlace[place].documents++;
    total++;
  });
  const names = new Set(filtered);
  for (const { facets } of alike) for (const name in facets) names.add(name);
  return [...names].flatMap((name) => {
    const inUse = filtered.includes(name);
    const counts = new Map<string, number>();
    for (const some of alike) {
      const value = facetOf(some, name);
      counts.set(value, (counts.get(value) ?? 0) + some.documents);
      if (counts.size > MOST_VALUES && !inUse) return [];
    }
    // A title or a number for each document selects nothing.
    const isIdle = counts.size < 2 || (counts.size > 12 && counts.size > total * 0.9);
    if (isIdle && !inUse) return [];
    const values = [...counts].map(([value, documents]) => ({ value, documents }));
    return [{ name, values: values.sort((a, b) => b.documents - a.documents) }];
  });
}

/** Joins the thinnest period to the smaller of its neighbours, until none is thin. */
function mergeThin(periods: Period[], division: Division): Division | undefined {
  const runs = periods.map(({ from, to, tokens }) => ({ from, to, tokens }));
  while (runs.length > 1) {
    const thinnest = runs.reduce(
      (least, run, at) => (run.tokens < runs[least].tokens ? at : least),
      0,
    );
    if (runs[thinnest].tokens >= THIN_TOKENS) break;
    const [before, after] = [thinnest - 1, thinnest + 1].map((at) => runs[at]?.tokens ?? Infinity);
    const first = before <= after ? thinnest - 1 : thinnest;
    const [a, b] = runs.slice(first, first + 2);
    runs.splice(first, 2, { from: a.from, to: b.to, tokens: a.tokens + b.tokens });
  }
  if (runs.length < 2 || runs.length === periods.length) return;
  // A gap between periods keeps both its edges, so that no period is named for years without text.
  const edges = runs.flatMap(({ from, to }) => [from, to + 1]);
  return { ...division, boundaries: [...new Set(edges)].slice(1, -1) };
}

export function overviewOf(corpus: Corpus, division: Division): Overview {
  const { periods, periodOf, straddling } = divide(corpus, division);
  const rated = periods.map((period) => ({
    ...period,
    thin: period.tokens < THIN_TOKENS,
  }));
  const { documents } = corpus;
  let [first, last] = [Infinity, -Infinity];
  periodOf.forEach((period, at) => {
    if (period < 0) return;
    first = Math.min(first, documents.dateOf(at).from);
    last = Math.max(last, documents.dateOf(at).to);
  });
  const lopsided = periods.slice(1).flatMap((later, index) => {
    const [small, large] = [periods[index], later].sort((a, b) => a.tokens - b.tokens);
    const times = large.tokens / small.tokens;
    return times >= LOPSIDED ? [{ large: large.label, small: small.label, times }] : [];
  });
  const passes = selector(documents, { filters: division.filters });
  const filtered = documents.where((at) => !passes(at));
  return {
    periods: rated,
    years: first <= last ? [first, last] : undefined,
    lopsided,
    merged: mergeThin(periods, division),
    straddling: {
      documents: straddling.length,
      example: straddling.length > 0 ? documents.nameOf(straddling[0]) : undefined,
    },
    facets: facetsOf(corpus, Object.keys(division.filters ?? {})),
    filtered: {
      documents: filtered.length,
      tokens: filtered.reduce((sum, at) => sum + documents.tokensOf(at), 0),
    },
  };
}
