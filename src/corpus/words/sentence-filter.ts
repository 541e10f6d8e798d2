import { BREAK } from "../corpus";
import { AFTER_ABBREVIATION, STOP } from "./assembly/codes";

import type { Entries } from "./scanner";

const SHORTEST_SENTENCE = 10;

/** The fewest uses that make a word known. Misreadings recur too, so it grows with the corpus. */
export function knownFrom(tokens: number): number {
  return Math.max(2, Math.round(Math.sqrt(tokens) / 500));
}

/**
 * Hengchen, Ros, Marjanen and Tolonen keep sentences of ten words or more, at least half of them
 * known. Entries are replaced by `BREAK` one for one, so that positions do not depend on the filter.
 */
export function filterSentences(read: Entries, isKnown: (word: number) => boolean): void {
  const { words: entries, traits, count } = read;
  let start = 0;
  let words = 0;
  let known = 0;
  for (let at = 0; at < count; at++) {
    if (entries[at] !== BREAK) {
      words++;
      if (isKnown(entries[at])) known++;
    }
    if (at + 1 < count && (traits[at + 1] & (STOP | AFTER_ABBREVIATION)) !== STOP) continue;
    if (words < SHORTEST_SENTENCE || known * 2 < words) entries.fill(BREAK, start, at + 1);
    start = at + 1;
    words = known = 0;
  }
}
