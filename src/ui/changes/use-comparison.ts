import { parseAsString, useQueryStates } from "nuqs";
import type { Grouping } from "../../study/api/changes";
import { type Comparison, OVER_TIME } from "../../study/api/changes";
import type { Model } from "../../study/model";

const KEYS = {
  by: parseAsString,
  first: parseAsString,
  second: parseAsString,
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
  const [{ by, first, second }, setKeys] = useQueryStates(KEYS, { history: "push" });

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
    return known ? { kind: "groups", facet: by, values: [first, second] } : OVER_TIME;
  }

  function write(next: Comparison): void {
    if (next.kind === "time") return void setKeys(null);
    const [first, second] =
      next.kind === "groups" ? next.values : next.periods.map((period) => periods[period].label);
    void setKeys({ by: next.kind === "groups" ? next.facet : null, first, second, page: null });
  }

  return [read(), write];
}
