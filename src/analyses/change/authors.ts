import type { Corpus } from "../../corpus/corpus";
import { facetOf } from "../../corpus/periods";
import type { Partition } from "../../corpus/text/partition";
import { InputError } from "../../ports/input-error";
import type { Comparison } from "./comparison";

/** A facet with fewer values, such as party or genre, does not name people or publications. */
const FEWEST_AUTHORS = 8;

/** For each facet, a number for each of its values. */
function valuesOf({ documents }: Corpus): Map<string, Map<string, number>> {
  const facets = new Map<string, Map<string, number>>();
  for (const own of documents.lists.facets)
    for (const [facet, value] of Object.entries(own)) {
      const values = facets.get(facet) ?? facets.set(facet, new Map()).get(facet)!;
      if (value && !values.has(value)) values.set(value, values.size);
    }
  return facets;
}

/**
 * The facets that may name authors, likeliest first. Facets may be called anything in any language,
 * so these are the ones with the most values that documents share.
 */
export function authorFacets(corpus: Corpus): string[] {
  return [...valuesOf(corpus)]
    .filter(([, { size }]) => size >= FEWEST_AUTHORS && size <= corpus.documents.length / 2)
    .sort((a, b) => b[1].size - a[1].size)
    .map(([facet]) => facet);
}

/** By unit: a number for its author, or -1. */
export function authorsOf(
  corpus: Corpus,
  { units }: Partition,
  comparison: Comparison,
): Int32Array | undefined {
  const facet = comparison.unit ?? authorFacets(corpus).at(0);
  if (facet === undefined) return;
  if (comparison.kind === "groups" && comparison.facet === facet) {
    if (comparison.unit === undefined) return;
    throw new InputError(`“${facet}” cannot be both what is compared and the unit.`);
  }
  const values = valuesOf(corpus).get(facet);
  if (!values) throw new InputError(`There is no facet “${facet}” to take as the unit.`);
  return Int32Array.from(
    units.document,
    (index) => values.get(facetOf({ facets: corpus.documents.facetsOf(index) }, facet)) ?? -1,
  );
}
