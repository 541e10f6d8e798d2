import { BREAK } from "../../corpus/corpus";
import type { Contexts } from "../../corpus/text/contexts";
import type { Accept } from "../../model/word-space";
import { Shortlist } from "../../numeric/shortlist";
import { logDice } from "../../numeric/statistics/association";
import { usesIn, type WordSpread } from "./word-spread";

const COLLOCATES = 10;
/** Log-Dice flatters two rare words that met once. */
const FEWEST_MEETINGS = 2;

/** How far on either side of a use its collocates are looked for. */
export const COLLOCATE_WINDOW = 5;

export const POSITIONS = ["near", "before", "after"] as const;
/** Within the window, or directly before or after the use. */
export type Position = (typeof POSITIONS)[number];

export interface Collocate {
  word: string;
  logDice: number;
  /** The uses that have this word by them. */
  together: number;
  /** The word's own uses in the period. */
  count: number;
}

export interface CollocateRow {
  period: number;
  uses: number;
  collocates: Collocate[];
}

/** The words at a position by one use, of contexts that reach `COLLOCATE_WINDOW`. */
export function wordsAt(position: Position, { reach, words }: Contexts, use: number): Uint32Array {
  const start = use * 2 * reach + (position === "after" ? reach : 0);
  return words.subarray(start, start + (position === "near" ? 2 * reach : 1));
}

export function collocatesOf(
  contexts: Contexts,
  position: Position,
  { spread, spellings }: { spread: WordSpread; spellings: string[] },
  accept: Accept,
): Collocate[] {
  const uses = contexts.marks.length;
  const meetings = new Uint32Array(spellings.length);
  const lastUse = new Int32Array(spellings.length).fill(-1);
  for (let use = 0; use < uses; use++)
    for (const word of wordsAt(position, contexts, use))
      if (word !== BREAK && lastUse[word] !== use) {
        lastUse[word] = use;
        meetings[word]++;
      }
  const best = new Shortlist<Collocate>(COLLOCATES);
  meetings.forEach((together, id) => {
    if (together < FEWEST_MEETINGS) return;
    const [word, count] = [spellings[id], usesIn(spread, id)];
    const score = logDice(together, uses, count);
    if (best.admits(score) && accept(word, count))
      best.add({ word, logDice: score, together, count }, score);
  });
  return best.items;
}
