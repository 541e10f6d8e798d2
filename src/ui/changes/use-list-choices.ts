import {
  parseAsArrayOf,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type Values,
} from "nuqs";
import { KINDS, NOTES, type Order, ORDERS } from "../../study/api/changes";

const KEYS = {
  /** Which end of the list is shown. */
  end: parseAsStringLiteral(["changed", "stable"]).withDefault("changed"),
  kind: parseAsStringLiteral([...KINDS, "all"]),
  order: parseAsStringLiteral(Object.keys(ORDERS) as Order[]),
  page: parseAsInteger.withDefault(1),
  search: parseAsString.withDefault(""),
  leastUses: parseAsInteger.withDefault(0),
  words: parseAsArrayOf(parseAsString).withDefault([]),
  without: parseAsArrayOf(parseAsStringLiteral(NOTES)).withDefault([]),
};

export type ListChoices = Values<typeof KEYS>;

/** Any other choice starts the list again from its first page. */
export function useListChoices(): [ListChoices, (next: Partial<ListChoices>) => void] {
  const [choices, setChoices] = useQueryStates(KEYS, { urlKeys: { leastUses: "uses" } });
  return [choices, (next) => void setChoices({ page: 1, ...next })];
}
