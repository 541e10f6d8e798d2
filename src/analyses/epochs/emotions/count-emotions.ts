import { BREAK, readChunk } from "../../../corpus/corpus";
import type { YearSpan } from "../../../corpus/years";
import { range } from "../../../numeric/indices";
import type { Store } from "../../../ports/store";
import type { Counting } from "../count-terms";
import { type PiecedChunk, scan } from "../pieces";
import type { TermTable } from "../term-table";
import { type Term, TermMatcher } from "../terms";
import { CATEGORIES, hasTag } from "./lexicon";

const NEAR_WORDS = 5;

export interface EmotionTerm extends Term {
  tags: number;
}

/** Uses of a lexicon's words: all of them, or those near some terms. */
export interface EmotionCounts {
  words: string[];
  tags: number[];
  dates: YearSpan[];
  /** By date, then word. */
  uses: Float32Array;
  /** In order of date, with their uses by category. No two share any text. */
  documents: { date: number; uses: number[] }[];
}

export interface EmotionTally {
  uses: Map<number, Float32Array>;
  documents: Map<number, { date: number; uses: number[] }>;
}

export function addUses(byCategory: number[], tags: number, uses: number): void {
  for (let category = 0; category < CATEGORIES.length; category++)
    if (hasTag(tags, category)) byCategory[category] += uses;
}

export const noUses = (): number[] => CATEGORIES.map(() => 0);

/** Finds the lexicon's entries in runs of tokens: anywhere, or only near the given terms. */
export class EmotionFinder {
  private readonly entries: TermMatcher;
  private readonly anchors?: TermMatcher;

  constructor(entries: EmotionTerm[], near?: Term[]) {
    this.entries = new TermMatcher(entries.map(({ words }) => words));
    this.anchors = near && new TermMatcher(near.map(({ words }) => words));
  }

  /** A use near two terms is found once, and a term is not near itself. */
  find(tokens: Uint32Array, start: number, end: number, found: (entry: number) => void): void {
    const { anchors } = this;
    if (!anchors) {
      for (let at = start; at < end; at++) this.entries.forEachAt(tokens, at, end, found);
      return;
    }
    const near = new Set<number>();
    const spread = (from: number, step: number): void => {
      for (let at = from, left = NEAR_WORDS; left > 0; at += step, left--) {
        if (at < start || at >= end || tokens[at] === BREAK) return;
        near.add(at);
      }
    };
    let at = start;
    const mark = (term: number): void => {
      spread(at - 1, -1);
      spread(at + anchors.terms[term].length, 1);
    };
    for (; at < end; at++) anchors.forEachAt(tokens, at, end, mark);
    for (const place of near) this.entries.forEachAt(tokens, place, end, found);
  }
}

export async function tallyEmotions(
  store: Store,
  chunks: PiecedChunk[],
  entries: EmotionTerm[],
  near?: Term[],
): Promise<EmotionTally> {
  const finder = new EmotionFinder(entries, near);
  const tally: EmotionTally = { uses: new Map(), documents: new Map() };
  for (const { chunk, pieces } of chunks) {
    const tokens = await readChunk(store, chunk);
    for (const span of pieces) {
      const byWord = tally.uses.get(span.date) ?? new Float32Array(entries.length);
      const own = tally.documents.get(span.document) ?? { date: span.date, uses: noUses() };
      tally.uses.set(span.date, byWord);
      tally.documents.set(span.document, own);
      finder.find(tokens, span.start, span.end, (entry) => {
        byWord[entry]++;
        addUses(own.uses, entries[entry].tags, 1);
      });
    }
  }
  return tally;
}

export async function countEmotions(
  { pool, calendar: { dates }, chunks, onProgress }: Counting,
  entries: EmotionTerm[],
  near?: Term[],
): Promise<EmotionCounts> {
  const uses = new Float32Array(dates.length * entries.length);
  const documents: EmotionTally["documents"] = new Map();
  const add = (tally: EmotionTally): void => {
    for (const [date, byWord] of tally.uses)
      byWord.forEach((count, entry) => (uses[date * entries.length + entry] += count));
    for (const [index, own] of tally.documents) {
      const earlier = documents.get(index)?.uses ?? [];
      documents.set(index, { ...own, uses: own.uses.map((n, i) => n + (earlier[i] ?? 0)) });
    }
  };
  await scan(pool, chunks, (lane, batch) => lane.tallyEmotions(batch, entries, near), add, {
    task: "Counting emotion words",
    onProgress,
  });
  return {
    words: entries.map(({ label }) => label),
    tags: entries.map(({ tags }) => tags),
    dates,
    uses,
    documents: [...documents.values()].sort((a, b) => a.date - b.date),
  };
}

/** From a table of the lexicon's words with one row a date. Each date stands for a document. */
export function emotionsInTable(
  { terms, dates, counts }: TermTable,
  tags: number[],
): EmotionCounts {
  const uses = new Float32Array(counts.length);
  const documents = range(0, dates.length).map((date) => ({ date, uses: noUses() }));
  for (let word = 0; word < terms.length; word++)
    for (const own of documents) {
      const count = counts[word * dates.length + own.date];
      uses[own.date * terms.length + word] = count;
      addUses(own.uses, tags[word], count);
    }
  return { words: terms, tags, dates, uses, documents };
}
