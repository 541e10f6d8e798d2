import { BREAK, type Corpus } from "../../corpus/corpus";
import { type Contexts, wordAt } from "../../corpus/text/contexts";
import { wordId } from "../../corpus/words/reading";
import type { Embedding } from "../../model/embedding";
import {
  addRow,
  dotRows,
  normaliseRow,
  rowCount,
  type Rows,
  scaleRow,
  zeroRows,
} from "../../numeric/rows";
import { averageVectors, contextWeights } from "../contexts/spaces";

/** Rarer words than these are not read as context. */
const CONTEXT_WORDS = 50_000;
/** A period's style is taken from so many of its commonest words. */
const STYLE_WORDS = 4000;
/** Words read on each side. A sense shows further off than a change in all of a word's uses. */
export const REACH = 20;
const FADING = Array.from({ length: REACH + 1 }, (_, distance) => distance ** -0.7);
/** Context words that are like the word itself tell its senses apart best: by e to this times the cosine. */
const KINSHIP = 3;
/** The two words on each side, which show a use's grammar, beside the whole context's 1. */
const NEAR = { weights: [1, 0.4], share: 0.6 };

/** One way of seeing some uses, a row each, and how much it counts beside the others. */
export interface View {
  rows: Rows;
  weight: number;
}

/** What a model knows of context words, by their ids in its corpus. */
export interface ContextWords {
  /** Of length 1. */
  vectors: Rows;
  weightOf(id: number): number;
  /** Each period's commonest words. */
  periods: { ids: number[]; counts: Uint32Array }[];
}

export function contextWordsOf(embedding: Embedding, corpus: Corpus): ContextWords {
  return {
    vectors: averageVectors(embedding, corpus, CONTEXT_WORDS),
    weightOf: contextWeights(corpus.counts),
    periods: embedding.periods.map(({ words, counts }) => ({
      ids: Array.from(words.subarray(0, STYLE_WORDS), (word) =>
        wordId(corpus, embedding.words[word]),
      ),
      counts,
    })),
  };
}

/** Some uses' contexts, and the period of each, or -1. */
export interface Dated {
  contexts: Contexts;
  periods: number[];
}

/** Turns the uses of one query into points, from the corpus's own vectors. */
export class OwnPoints {
  /** By word id. Negative until it is needed. */
  private readonly weights: Float64Array;
  private readonly own: Rows;
  /** By period: its average context word. It is taken from each, so that no style passes for a sense. */
  private readonly styles: Rows;

  /** `words` are the query's, which are no context. */
  constructor(
    private readonly known: ContextWords,
    words: number[],
  ) {
    const { vectors, periods } = known;
    this.weights = new Float64Array(rowCount(vectors)).fill(-1);
    this.own = zeroRows(1, vectors.width);
    for (const id of words.filter((word) => word < this.weights.length)) {
      addRow(this.own, 0, vectors, id);
      this.weights[id] = 0;
    }
    normaliseRow(this.own, 0);
    this.styles = zeroRows(periods.length, vectors.width);
    periods.forEach(({ ids, counts }, period) => {
      let total = 0;
      ids.forEach((id, row) => (total += this.add(this.styles, period, id, counts[row])));
      scaleRow(this.styles, period, 1 / (total || 1));
    });
  }

  /** What a use is about, and what stands next to it. */
  views(dated: Dated): View[] {
    const { vectors } = this.known;
    const [uses, { width }] = [dated.periods.length, vectors];
    const [wide, near] = [zeroRows(uses, width), zeroRows(2 * uses, width)];
    for (let use = 0; use < uses; use++) {
      [-1, 1].forEach((side, hand) => {
        this.addSide(wide, dated, use, side);
        NEAR.weights.forEach((weight, at) => {
          const word = wordAt(dated.contexts, use, side * (at + 1));
          if (word < this.weights.length) addRow(near, 2 * use + hand, vectors, word, weight);
        });
        normaliseRow(near, 2 * use + hand);
      });
      normaliseRow(wide, use);
    }
    return [
      { rows: wide, weight: 1 },
      { rows: { ...near, width: 2 * width }, weight: NEAR.share },
    ];
  }

  /** The word on each side of a use, side by side. */
  adjacent(contexts: Contexts): Rows {
    const { vectors } = this.known;
    const rows = zeroRows(2 * contexts.marks.length, vectors.width);
    for (let row = 0; row < rowCount(rows); row++) {
      const word = wordAt(contexts, row >> 1, row % 2 ? 1 : -1);
      if (word < this.weights.length) addRow(rows, row, vectors, word);
    }
    return { ...rows, width: 2 * vectors.width };
  }

  /** What a use is about, by the words that stand from so far to so far from it. Of length 1. */
  between(contexts: Contexts, from: number, to: number): Rows {
    const rows = zeroRows(contexts.marks.length, this.own.width);
    for (let use = 0; use < rowCount(rows); use++) {
      for (let distance = from; distance <= to; distance++)
        for (const side of [-1, 1])
          this.add(rows, use, wordAt(contexts, use, side * distance), FADING[distance]);
      normaliseRow(rows, use);
    }
    return rows;
  }

  private addSide(to: Rows, { contexts, periods }: Dated, use: number, side: number): void {
    let total = 0;
    for (let distance = 1; distance <= REACH; distance++) {
      const word = wordAt(contexts, use, side * distance);
      if (word === BREAK) break;
      total += this.add(to, use, word, FADING[distance]);
    }
    if (periods[use] >= 0) addRow(to, use, this.styles, periods[use], -total);
  }

  /** Gives the weight with which the word was added. */
  private add(to: Rows, row: number, word: number, factor: number): number {
    const { weights, known } = this;
    if (word < 0 || word >= weights.length) return 0;
    if (weights[word] < 0)
      weights[word] =
        known.weightOf(word) * Math.exp(KINSHIP * dotRows(known.vectors, word, this.own, 0));
    addRow(to, row, known.vectors, word, weights[word] * factor);
    return weights[word] * factor;
  }
}
