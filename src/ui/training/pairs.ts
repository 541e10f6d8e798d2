import type { Period } from "../../study/api/corpus";

/** A name for each pair of adjacent periods. */
export function pairLabels(periods: Period[]): string[] {
  return periods.slice(1).map(({ label }, index) => `${periods[index].label} → ${label}`);
}
