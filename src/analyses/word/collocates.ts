import { Shortlist } from "../../numeric/shortlist";
import type { Store } from "../../ports/store";
import { type Position, wordsAt } from "./context";
import { type ChunkPart, visitUses } from "../../corpus/text/period-text";
import { spreadOf, type Tally } from "./tally";

const COLLOCATES = 10;
/** Log-Dice flatters two rare words that met once. */
const FEWEST_MEETINGS = 2;

export interface Collocate {
  word: number;
  /** Rychlý's (2008) measure: 14 at most, and one less for half as often together. */
  logDice: number;
  /** The term's uses that have this word by them. */
  together: number;
  /** The word's own uses in the period. */
  count: number;
}

export function logDice(together: number, uses: number, otherUses: number): number {
  return 14 + Math.log2((2 * Math.min(together, otherUses)) / (uses + otherUses));
}

export async function collocatesOf(
  store: Store,
  period: { parts: ChunkPart[]; tally: Tally },
  words: number[],
  position: Position,
  accept: (word: number, count: number) => boolean,
): Promise<{ uses: number; collocates: Collocate[] }> {
  const meetings = new Map<number, number>();
  let uses = 0;
  await visitUses(store, period.parts, words, (tokens, at, span) => {
    uses++;
    wordsAt(position, tokens, at, span).forEach((word, index, all) => {
      if (all.indexOf(word) === index) meetings.set(word, (meetings.get(word) ?? 0) + 1);
    });
  });
  const best = new Shortlist<Collocate>(COLLOCATES);
  for (const [word, together] of meetings) {
    if (together < FEWEST_MEETINGS || words.includes(word)) continue;
    const count = spreadOf(period.tally, word).uses;
    const score = logDice(together, uses, count);
    if (best.admits(score) && accept(word, count))
      best.add({ word, logDice: score, together, count }, score);
  }
  return { uses, collocates: best.items };
}
