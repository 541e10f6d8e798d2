import type { Corpus } from "../../corpus/corpus";
import type { Partition } from "../../corpus/text/partition";
import type { Comparison } from "./comparison";

/** A facet with fewer values, such as party or genre, does not name people or publications. */
const FEWEST_AUTHORS = 8;

/**
 * By unit: a number for its author, or -1. Facets may be called anything in any language, so the
 * author is taken to be the facet with the most values that documents share.
 */
export function authorsOf(
  { documents }: Corpus,
  { units }: Partition,
  comparison: Comparison,
): Int32Array | undefined {
  const facets = new Map<string, Map<string, number>>();
  for (const { facets: own } of documents)
    for (const [facet, value] of Object.entries(own)) {
      const values = facets.get(facet) ?? facets.set(facet, new Map()).get(facet)!;
      if (value && !values.has(value)) values.set(value, values.size);
    }
  const [best] = [...facets]
    .filter(([, { size }]) => size >= FEWEST_AUTHORS && size <= documents.length / 2)
    .sort((a, b) => b[1].size - a[1].size);
  if (!best || (comparison.kind === "groups" && comparison.facet === best[0])) return;
  const [facet, values] = best;
  return Int32Array.from(
    units.document,
    (index) => values.get(documents[index].facets[facet]) ?? -1,
  );
}
