// Filters as users write them, and what becomes of them when their corpus is made anew.
import { InputError } from "../ports/input-error";
import type { Corpus, CorpusDocument } from "./corpus";
import type { Documents } from "./documents";
import { type Division, facetNames, facetOf, facetValues, selector } from "./periods";

type Documented = Pick<Corpus, "documents">;
export type Filters = NonNullable<Division["filters"]>;

const isFolder = (facet: string): boolean => /^folder( \d+)?$/.test(facet);

/** The last document of each file. */
function byFile({ documents }: Documented): Map<string, CorpusDocument> {
  const { series } = documents.columns;
  const lasts = documents.where((at) => series[at] !== series[at + 1]);
  return new Map(lasts.map((at) => [documents.seriesOf(at).file, documents.at(at)]));
}

/**
 * Folder facets are numbered among the levels that tell files apart, so other files renumber them.
 * A filter follows its level. It goes with its level only if it would no longer leave anything out.
 */
export function carryFilters(filters: Filters, earlier: Documented, later: Documented): Filters {
  if (!Object.keys(filters).some(isFolder)) return filters;
  const before = byFile(earlier);
  const pairs = [...byFile(later)].flatMap(([file, now]) => {
    const then = before.get(file);
    return then ? [{ then, now }] : [];
  });
  if (pairs.length === 0) return filters;
  const levels = [...new Set(pairs.flatMap(({ now }) => Object.keys(now.facets).filter(isFolder)))];
  return Object.fromEntries(
    Object.entries(filters).flatMap(([facet, kept]) => {
      if (!isFolder(facet)) return [[facet, kept]];
      const level = levels.find((name) =>
        pairs.every(({ then, now }) => facetOf(now, name) === facetOf(then, facet)),
      );
      if (level) return [[level, kept]];
      return pairs.every(({ then }) => kept.includes(facetOf(then, facet))) ? [] : [[facet, kept]];
    }),
  );
}

/** Documents of new files that the filters leave out. */
export interface FilteredOut {
  documents: number;
  /** For each facet that stops some of them, the values that it would have to keep too. */
  values: Filters;
}

export function newlyFilteredOut(
  later: Documented,
  earlier: Documented | undefined,
  filters: Filters = {},
): FilteredOut | undefined {
  if (Object.keys(filters).length === 0) return;
  const known = new Set(earlier?.documents.lists.series.map(({ file }) => file));
  const { documents } = later;
  const passes = selector(documents, { filters });
  const stopped = documents.where((at) => !passes(at) && !known.has(documents.seriesOf(at).file));
  if (stopped.length === 0) return;
  const values = Object.entries(filters).flatMap(([facet, kept]) => {
    const missing = new Set(
      stopped.map((at) => facetOf({ facets: documents.facetsOf(at) }, facet)),
    );
    for (const value of kept) missing.delete(value);
    return missing.size > 0 ? [[facet, [...missing]]] : [];
  });
  return { documents: stopped.length, values: Object.fromEntries(values) };
}

/** The values to keep of each facet, as the documents spell them. */
export function filtersOf(
  documents: Documents,
  wanted: [facet: string, value: string][] = [],
): Filters {
  const filters = new Map<string, string[]>();
  for (const [name, value] of wanted) {
    const facets = facetNames(documents);
    const facet = facets.find((facet) => facet.toLowerCase() === name.toLowerCase());
    if (!facet)
      throw new InputError(
        `There is no facet "${name}". There are: ${facets.join(", ") || "none"}.`,
      );
    const values = facetValues(documents, facet);
    const fitting = values.filter((known) => known.toLowerCase() === value.toLowerCase());
    if (fitting.length === 0)
      throw new InputError(
        `No document has the ${facet} "${value}". Some have: ${values.slice(0, 12).join(", ")}.`,
      );
    filters.set(facet, [...(filters.get(facet) ?? []), ...fitting]);
  }

  return Object.fromEntries(filters);
}
