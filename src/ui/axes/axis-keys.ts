import {
  parseAsNativeArrayOf,
  parseAsString,
  useQueryStates,
  type UseQueryStatesReturn,
} from "nuqs";

const KEYS = {
  low: parseAsString,
  high: parseAsString,
  // The map's second axis.
  bottom: parseAsString,
  top: parseAsString,
  along: parseAsNativeArrayOf(parseAsString),
  emotion: parseAsString,
};

export function useAxisKeys(): UseQueryStatesReturn<typeof KEYS> {
  return useQueryStates(KEYS, { history: "push" });
}
