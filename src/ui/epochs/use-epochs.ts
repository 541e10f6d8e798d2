import {
  createParser,
  parseAsArrayOf,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import type { EpochChoices, YearSpan } from "../../study/api/epochs";
import { useManifest } from "../frame/study-context";

export const TABS = ["boundaries", "tests", "emotions"] as const;

export const SCOPES = ["all", "near"] as const;

/** As `1900_1950`, since a year may have a minus. */
const parseAsSpan = createParser<YearSpan>({
  parse(text) {
    const [from, to] = /^(-?\d+)_(-?\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
    return from <= to ? { from, to } : null;
  },
  serialize: ({ from, to }) => `${from}_${to}`,
  eq: (a, b) => a.from === b.from && a.to === b.to,
});

const KEYS = {
  tab: parseAsStringLiteral(TABS).withDefault("boundaries"),
  boundary: parseAsInteger,
  term: parseAsString,
  minus: parseAsString,
  /** The two that a term is tested over. */
  spans: parseAsArrayOf(parseAsSpan),
  /** Where emotion words are counted, and the two epochs or dates whose blueprints are compared. */
  emotions: parseAsStringLiteral(SCOPES),
  first: parseAsSpan,
  second: parseAsSpan,
};

/** What is open on the screen. It is kept in the address, so that it can be linked to. */
export function useEpochView(): ReturnType<typeof useQueryStates<typeof KEYS>> {
  return useQueryStates(KEYS);
}

/** The user's choices, and a key that changes whenever the service's answers may. */
export function useChoices(): { choices: EpochChoices; key: unknown } {
  const { epochs: choices = {}, corpus, division, concepts } = useManifest();
  return { choices, key: [choices, corpus, division.filters, division.excluded, concepts] };
}
