import {
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type UseQueryStatesReturn,
} from "nuqs";
import { SPLITS } from "../../study/api/groups";

const KEYS = {
  facet: parseAsString,
  groups: parseAsNativeArrayOf(parseAsString),
  unit: parseAsString,
  pair: parseAsInteger.withDefault(0),
  split: parseAsStringLiteral(SPLITS).withDefault("frequency"),
};

export function useGroupKeys(): UseQueryStatesReturn<typeof KEYS> {
  return useQueryStates(KEYS, { history: "push" });
}
