import { parseAsString, useQueryStates } from "nuqs";
import { type Comparison, type Grouping, OVER_TIME } from "../../study/api/changes";
import type { Model } from "../../study/model";

const KEYS = {
  by: parseAsString,
  first: parseAsString,
  second: parseAsString,
  within: parseAsString,
  unit: parseAsString,
  page: parseAsString,
};

/**
 * The comparison that the address names, or that over time if the model has no such one.
 * Undefined while the groupings that it needs are on their way.
 */
export function useComparison(
  { periods }: Model,
  groupings: Grouping[] | undefined,
): [Comparison | undefined, (next: Comparison) => void] {
  const [{ by, first, second, within, unit }, setKeys] = useQueryStates(KEYS, { history: "push" });

  function read(): Comparison | undefined {
    if (first === null || second === null || first === second) return OVER_TIME;
    if (by === null) {
      const [a, b] = [first, second].map((name) =>
        periods.findIndex(({ label }) => label === name),
      );
      return a < 0 || b < 0 ? OVER_TIME : { kind: "periods", periods: [a, b] };
    }
    if (!groupings) return undefined;
    const known = groupings.some(({ facet }) => facet === by);
    if (!known) return OVER_TIME;
    const period = periods.findIndex(({ label }) => label === within);
    const chosen = period < 0 ? undefined : [period];
    return { kind: "groups", facet: by, values: [first, second], periods: chosen };
  }

  function write(next: Comparison): void {
    const grouped = next.kind === "groups" ? next : undefined;
    const labels = next.kind === "time" ? [] : (next.periods ?? []).map((at) => periods[at].label);
    const [first = null, second = null] = grouped?.values ?? labels;
    void setKeys({
      ...{ first, second, page: null },
      by: grouped?.facet ?? null,
      within: (grouped && labels[0]) ?? null,
      unit: next.unit ?? null,
    });
  }

  const comparison = read();
  return [comparison && unit !== null ? { ...comparison, unit } : comparison, write];
}
