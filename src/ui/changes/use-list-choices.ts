import {
  parseAsArrayOf,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import { ASIDES, type ChangeFilter } from "../../study/api/changes";

export interface ListChoices extends Required<ChangeFilter> {
  /** Which end of the list is shown. */
  end: "changed" | "stable";
}

const KEYS = {
  end: parseAsStringLiteral(["changed", "stable"]).withDefault("changed"),
  search: parseAsString.withDefault(""),
  leastUses: parseAsInteger.withDefault(0),
  words: parseAsArrayOf(parseAsString).withDefault([]),
  without: parseAsArrayOf(parseAsStringLiteral(ASIDES)).withDefault([]),
};

export function useListChoices(): [ListChoices, (next: Partial<ListChoices>) => void] {
  const [choices, setChoices] = useQueryStates(KEYS, { urlKeys: { leastUses: "uses" } });
  return [choices, (next) => void setChoices(next)];
}
