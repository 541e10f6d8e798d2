import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { EpochChoices } from "../../study/api/epochs";
import { useManifest } from "../frame/study-context";

export const TABS = ["boundaries", "tests", "emotions"] as const;

const KEYS = {
  tab: parseAsStringLiteral(TABS).withDefault("boundaries"),
  boundary: parseAsInteger,
  term: parseAsString,
  minus: parseAsString,
};

/** What is open on the screen. It is kept in the address, so that it can be linked to. */
export function useEpochView(): ReturnType<typeof useQueryStates<typeof KEYS>> {
  return useQueryStates(KEYS);
}

/** The user's choices, and a key that changes whenever the service's answers may. */
export function useChoices(): { choices: EpochChoices; key: unknown } {
  const { epochs: choices = {}, corpus, division } = useManifest();
  return { choices, key: [choices, corpus, division.filters, division.excluded] };
}
