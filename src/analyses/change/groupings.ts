import type { Corpus } from "../../corpus/corpus";
import type { Periods } from "../../corpus/periods";

const MOST_VALUES = 50;

/** A facet by which texts of one period can be told apart. Its first two values have most to compare. */
export interface Grouping {
  facet: string;
  values: string[];
}

interface Group {
  tokens: number;
  /** By period. */
  documents: Map<number, number>;
}

/** The documents of the smaller of two groups, within the periods that have both. */
function overlap(a: Group, b: Group): number {
  const within = (own: Group, other: Group): number =>
    [...own.documents].reduce(
      (sum, [period, count]) => sum + (other.documents.has(period) ? count : 0),
      0,
    );
  return a === b ? 0 : Math.min(within(a, b), within(b, a));
}

export function groupingsOf({ documents }: Corpus, { periodOf }: Periods): Grouping[] {
  const facets = new Map<string, Map<string, Group>>();
  documents.forEach(({ facets: own, tokens }, index) => {
    const period = periodOf[index];
    if (period < 0) return;
    for (const [facet, value] of Object.entries(own)) {
      const groups = facets.get(facet) ?? new Map<string, Group>();
      const group = groups.get(value) ?? { tokens: 0, documents: new Map() };
      group.tokens += tokens;
      group.documents.set(period, (group.documents.get(period) ?? 0) + 1);
      facets.set(facet, groups.set(value, group));
    }
  });
  const groupings = [...facets].flatMap(([facet, groups]) => {
    const largest = [...groups].sort((a, b) => b[1].tokens - a[1].tokens).slice(0, MOST_VALUES);
    const pairs = largest
      .flatMap(([first, a]) =>
        largest.map(([second, b]) => ({ first, second, shared: overlap(a, b) })),
      )
      .filter(({ shared }) => shared > 0);
    const [best] = pairs.toSorted((a, b) => b.shared - a.shared);
    if (!best) return [];
    const values = [...new Set([best.first, best.second, ...pairs.map(({ first }) => first)])];
    return { facet, values, shared: best.shared };
  });
  return groupings
    .sort((a, b) => b.shared - a.shared)
    .map(({ facet, values }) => ({ facet, values }));
}
