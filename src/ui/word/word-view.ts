import {
  parseAsBoolean,
  parseAsInteger,
  parseAsJson,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type UseQueryStatesReturn,
} from "nuqs";
import { ORDERS, POSITIONS, scopeSchema } from "../../study/api/words";

/** The word page's part of the address. Periods are given by their labels. */
const KEYS = {
  view: parseAsStringLiteral(["overview", "senses", "groups", "axes"]).withDefault("overview"),
  concept: parseAsString,
  scope: parseAsJson(scopeSchema.omit({ periods: true })),
  with: parseAsNativeArrayOf(parseAsString),
  smooth: parseAsBoolean.withDefault(true),
  hideRare: parseAsBoolean.withDefault(false),
  hideStop: parseAsBoolean.withDefault(false),
  table: parseAsStringLiteral(["period", "timeline", "all", "analogy"]).withDefault("period"),
  like: parseAsString,
  reference: parseAsStringLiteral(["first", "last"]).withDefault("first"),
  compare: parseAsNativeArrayOf(parseAsString),
  epochs: parseAsBoolean.withDefault(false),
  tab: parseAsStringLiteral(["passages", "uses", "collocates", "evidence"]).withDefault("passages"),
  position: parseAsStringLiteral(POSITIONS).withDefault("near"),
  in: parseAsString,
  order: parseAsStringLiteral(ORDERS).withDefault("date"),
  page: parseAsInteger.withDefault(1),
  // A facet to sort the concordance by, or a column to sort the phrases by.
  by: parseAsString,
  descending: parseAsBoolean.withDefault(false),
  phrases: parseAsBoolean.withDefault(false),
  turnover: parseAsBoolean.withDefault(false),
  containing: parseAsString.withDefault(""),
  // The reading pane: its period, and a neighbour (maybe of another period) or a collocate.
  period: parseAsString,
  beside: parseAsString,
  besideIn: parseAsString,
  collocate: parseAsString,
};

export type WordView = UseQueryStatesReturn<typeof KEYS>[0];

export function useWordView(): UseQueryStatesReturn<typeof KEYS> {
  return useQueryStates(KEYS, { history: "push" });
}
