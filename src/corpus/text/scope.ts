import { z } from "zod";
import type { Corpus } from "../corpus";
import { type Periods, selectorWithYears } from "../periods";
import { spanLabel, yearLabel } from "../years";

/** A part of the texts. Whatever is absent sets no limit. */
export const scopeSchema = z.object({
  /** Both years included. */
  from: z.int().optional(),
  to: z.int().optional(),
  /** By index. */
  periods: z.array(z.int()).optional(),
  /** For each facet named, the values to keep. */
  facets: z.record(z.string(), z.array(z.string())).optional(),
});
export type Scope = z.infer<typeof scopeSchema>;

export function isWhole({ from, to, periods, facets = {} }: Scope = {}): boolean {
  return (from ?? to ?? periods) === undefined && Object.keys(facets).length === 0;
}

/** The same periods, with only the documents in the scope. A period may be left empty. */
export function narrowed(
  { documents }: Pick<Corpus, "documents">,
  whole: Periods,
  scope: Scope = {},
): Periods {
  if (isWhole(scope)) return whole;
  const isInScope = selectorWithYears(documents, { ...scope, filters: scope.facets });
  const periods = whole.periods.map((period) => ({ ...period, documents: 0, tokens: 0 }));
  const periodOf = whole.periodOf.map((period, index) => {
    if (period < 0 || scope.periods?.includes(period) === false) return -1;
    if (!isInScope(index)) return -1;
    periods[period].documents++;
    periods[period].tokens += documents.tokensOf(index);
    return period;
  });
  return { periods, periodOf };
}

/** Its years and facets in words, such as "1900–1950; party: Whig or Tory". */
export function describeScope({ from, to, facets = {} }: Scope): string {
  const until = to === undefined ? "" : `until ${yearLabel(to)}`;
  const years =
    from === undefined ? until : until ? spanLabel({ from, to: to! }) : `from ${yearLabel(from)}`;
  const values = Object.entries(facets).map(
    ([facet, kept]) => `${facet}: ${kept.map((value) => value || "none").join(" or ")}`,
  );
  return [years, ...values].filter(Boolean).join("; ");
}

/** The part of a scope that has this value of a facet. */
export function inGroup(scope: Scope | undefined, facet: string, value: string): Scope {
  const kept = scope?.facets && Object.hasOwn(scope.facets, facet) ? scope.facets[facet] : [value];
  return { ...scope, facets: { ...scope?.facets, [facet]: kept.includes(value) ? [value] : [] } };
}
