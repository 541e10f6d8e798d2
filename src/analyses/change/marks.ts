import { z } from "zod";
import type { Period } from "../../corpus/periods";
import type { Comparison } from "./comparison";

/** The user's judgement of a row of the list. It names no model, so it outlives them. */
export const markSchema = z.object({
  comparison: z.string(),
  word: z.string(),
  /** What the row claimed. */
  kind: z.string(),
  mark: z.enum(["right", "wrong"]),
});
export type Mark = z.infer<typeof markSchema>;

export type MarkOf = (row: { word: string; kind?: string }) => Mark["mark"] | undefined;

/** In words that stay the same from model to model. */
export function comparisonName(comparison: Comparison, periods: Period[]): string {
  if (comparison.kind === "time") return "over time";
  const labels = comparison.periods?.toSorted((a, b) => a - b).map((at) => periods[at].label);
  if (comparison.kind === "periods") return `between ${labels!.join(" and ")}`;
  const groups = `by ${comparison.facet}, ${comparison.values.toSorted().join(" and ")}`;
  return labels ? `${groups}, in ${labels.join(" and ")}` : groups;
}

export function markFinder(marks: Mark[] = [], comparison: Comparison, periods: Period[]): MarkOf {
  const name = comparisonName(comparison, periods);
  const own = marks.filter((made) => made.comparison === name);
  const found = new Map(own.map(({ kind, word, mark }) => [`${kind} ${word}`, mark]));
  return ({ word, kind = "" }) => found.get(`${kind} ${word}`);
}
