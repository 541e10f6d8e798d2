import type { Corpus } from "../../corpus/corpus";
import type { StopWords } from "../../corpus/words/stop-words";
import { qValues } from "../../numeric/statistics/false-discovery";
import { type Aside, asideFinder } from "./asides";
import { bearingOf } from "./bearings";
import { type Cell, type Comparison, FALSE_DISCOVERY_RATE } from "./comparison";
import type { Design } from "./design";
import type { WordTest } from "./word-test";

/** What is left of the score of a word whose change is probably not one of meaning. */
const ASIDE_WEIGHT = 0.25;

export interface WordChange extends Omit<WordTest, "bearings"> {
  word: string;
  q: number;
  /** The part of its size that chance cannot account for. Zero unless it changed. */
  excess: number;
  /** The excess, marked down if there are asides. The default order. */
  score: number;
  asides: Aside[];
  /** The bearing of the way that its contexts moved. */
  direction: Int8Array;
}

/** The result of one comparison. It holds no text, so it goes into shared copies. */
export interface ChangeTable {
  /** Format 1 lacks it. */
  comparison?: Comparison;
  cells: Cell[];
  documentsKnown: boolean;
  /** Every testable word, strongest first. */
  words: WordChange[];
}

export function hasChanged({ q }: { q: number }): boolean {
  return q <= FALSE_DISCOVERY_RATE;
}

export function totalUses({ uses }: { uses: number[] }): number {
  return uses.reduce((sum, count) => sum + count, 0);
}

export function tabulate(
  tests: WordTest[],
  { cells, cellOf, documentsKnown }: Design,
  corpus: Corpus,
  stopWords: StopWords,
): ChangeTable {
  const qs = qValues(tests.map(({ p }) => p));
  const units = cells.map(() => 0);
  for (const cell of cellOf) units[cell]++;
  const asidesOf = asideFinder(tests, corpus, stopWords, units);
  const words = tests.map((test, index): WordChange => {
    const { bearings, ...rest } = test;
    const q = qs[index];
    // Evidence, as −log q, grows with the square of the size. So this share of the size is what
    // would only just have been flagged.
    const chance = Math.sqrt(Math.log(FALSE_DISCOVERY_RATE) / Math.log(q));
    const excess = hasChanged({ q }) ? test.size * (1 - chance) : 0;
    const asides = asidesOf(test);
    const score = excess * (asides.length > 0 ? ASIDE_WEIGHT : 1);
    const direction = bearingOf(bearings, "way").slice();
    return { ...rest, word: corpus.words[test.id], q, excess, score, asides, direction };
  });
  words.sort((a, b) => b.score - a.score || a.p - b.p || a.id - b.id);
  return { cells, documentsKnown, words };
}

/** For a copy of the study that withholds some words. None of them may be left anywhere in it. */
export function withoutWords(
  table: ChangeTable,
  isWithheld: (word: string) => boolean,
): ChangeTable {
  return { ...table, words: table.words.filter(({ word }) => !isWithheld(word)) };
}
