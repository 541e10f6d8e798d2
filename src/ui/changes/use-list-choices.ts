import {
  parseAsArrayOf,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import { useMemo, useState } from "react";
import { ASIDES, type ChangeFilter, parseWordList } from "../../study/api/changes";
import { useView } from "../frame/view";

export interface ListChoices extends Required<ChangeFilter> {
  /** Which end of the list is shown. */
  end: "changed" | "stable";
}

const KEYS = {
  end: parseAsStringLiteral(["changed", "stable"]).withDefault("changed"),
  search: parseAsString.withDefault(""),
  leastUses: parseAsInteger.withDefault(0),
  without: parseAsArrayOf(parseAsStringLiteral(ASIDES)).withDefault([]),
};

/** In the address, but for the user's own word list: that may be long, so the tab keeps it. */
export function useListChoices(): [ListChoices, (next: Partial<ListChoices>) => void] {
  const [inAddress, setInAddress] = useQueryStates(KEYS, { urlKeys: { leastUses: "uses" } });
  const key = `word-list/${useView().study}`;
  const [words, setWords] = useState(() => parseWordList(sessionStorage.getItem(key) ?? ""));
  const choices = useMemo(() => ({ ...inAddress, words }), [inAddress, words]);
  return [
    choices,
    ({ words, ...rest }) => {
      void setInAddress(rest);
      if (!words) return;
      setWords(words);
      sessionStorage.setItem(key, words.join("\n"));
    },
  ];
}
