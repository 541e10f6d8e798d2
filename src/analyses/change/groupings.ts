import type { Corpus } from "../../corpus/corpus";
import type { Periods } from "../../corpus/periods";

const MOST_VALUES = 50;

/** A facet by which texts of one period can be told apart, with its largest groups first. */
export interface Grouping {
  facet: string;
  values: string[];
}

export function groupingsOf({ documents }: Corpus, { periodOf }: Periods): Grouping[] {
  const facets = new Map<string, Map<string, { tokens: number; periods: Set<number> }>>();
  documents.forEach(({ facets: own, tokens }, index) => {
    if (periodOf[index] < 0) return;
    for (const [facet, value] of Object.entries(own)) {
      const groups = facets.get(facet) ?? new Map();
      const group = groups.get(value) ?? { tokens: 0, periods: new Set() };
      group.tokens += tokens;
      group.periods.add(periodOf[index]);
      facets.set(facet, groups.set(value, group));
    }
  });
  const groupings = [...facets].map(([facet, groups]) => {
    const largest = [...groups].sort((a, b) => b[1].tokens - a[1].tokens).slice(0, MOST_VALUES);
    const meet = (a: Set<number>, b: Set<number>): boolean =>
      a !== b && [...a].some((period) => b.has(period));
    const met = largest.filter(([, a]) => largest.some(([, b]) => meet(a.periods, b.periods)));
    // The second value is one that the first can be compared with.
    const partner = met.find(([, group]) => meet(met[0][1].periods, group.periods));
    const values = [...new Set(partner ? [met[0], partner, ...met] : [])].map(([value]) => value);
    return { facet, values, all: groups.size };
  });
  return groupings
    .filter(({ values }) => values.length > 1)
    .sort((a, b) => a.all - b.all)
    .map(({ facet, values }) => ({ facet, values }));
}
