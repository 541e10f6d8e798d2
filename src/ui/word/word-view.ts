import {
  parseAsBoolean,
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type UseQueryStatesReturn,
} from "nuqs";
import { ORDERS, POSITIONS } from "../../study/api/words";

/** The word page's part of the address. Periods are given by their labels. */
const KEYS = {
  concept: parseAsString,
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
  member: parseAsString,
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
