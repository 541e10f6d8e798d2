import { wordId } from "../corpus/words/word-ids";
import { cosinesWith } from "../numeric/cosines";
import { Shortlist } from "../numeric/shortlist";
import { direction } from "../numeric/vectors";
import { type Embedding, type PeriodVectors, ROUNDED_ROWS } from "./embedding";
import { expand } from "./stored-rows";

export interface Neighbour {
  word: string;
  similarity: number;
  /** Its uses in the period where it was found. */
  count: number;
}

export type Accept = (word: string, count: number) => boolean;

const spaces = new WeakMap<Embedding, WordSpace>();

/** The one index over an embedding, built as it is used. */
export function spaceOf(embedding: Embedding): WordSpace {
  if (!spaces.has(embedding)) spaces.set(embedding, new WordSpace(embedding));
  return spaces.get(embedding)!;
}

/** Looks words up in an embedding. A period is given by its index. */
export class WordSpace {
  readonly periods: PeriodVectors[];
  private readonly rows: Int32Array[] = [];

  constructor(readonly embedding: Embedding) {
    this.periods = embedding.periods;
  }

  /** Whether the word has a vector in any period. */
  has(word: string): boolean {
    return this.periods.some((_, period) => this.row(word, period) >= 0);
  }

  /** The words that have a vector in some period, most frequent first. */
  present(): string[] {
    const rows = this.periods.map((_, period) => this.rowsOf(period));
    return this.embedding.words.filter((_, id) => rows.some((row) => row[id] >= 0));
  }

  /** -1 where the period has no vector for the word. */
  row(word: string, period: number): number {
    const id = wordId(this.embedding, word);
    return id < 0 ? -1 : this.rowsOf(period)[id];
  }

  /** For each of the embedding's words, its row in the period or -1. */
  rowsOf(period: number): Int32Array {
    if (!this.rows[period]) {
      const rows = new Int32Array(this.embedding.words.length).fill(-1);
      this.periods[period].words.forEach((id, row) => (rows[id] = row));
      this.rows[period] = rows;
    }
    return this.rows[period];
  }

  /** Zero where the word has no vector, even if it has a few uses. */
  count(word: string, period: number): number {
    return this.periods[period].counts[this.row(word, period)] ?? 0;
  }

  /** A copy, of length 1. */
  vector(word: string, period: number): Float32Array | undefined {
    const row = this.row(word, period);
    return row < 0 ? undefined : direction([this.rowVector(row, period)]);
  }

  /** Of any length, and only to be read. */
  rowVector(row: number, period: number): Float32Array {
    const { dimensions } = this.embedding;
    const rounded = ROUNDED_ROWS.get(this.periods[period]);
    if (rounded) return expand(rounded, row, row + 1);
    return this.periods[period].vectors.subarray(row * dimensions, (row + 1) * dimensions);
  }

  /** The nearest other words, nearest first. Empty where the word has no vector. */
  neighbours(word: string, period: number, limit = 10, accept?: Accept): Neighbour[] {
    const vector = this.vector(word, period);
    const other: Accept = (found, count) => found !== word && (accept?.(found, count) ?? true);
    return vector ? this.nearest(vector, period, limit, other) : [];
  }

  /** The period's words nearest to any vector, by exact search. */
  nearest(vector: Float32Array, period: number, limit = 10, accept?: Accept): Neighbour[] {
    const { words, counts } = this.periods[period];
    const spellings = this.embedding.words;
    const rows = ROUNDED_ROWS.get(this.periods[period])?.levels ?? this.periods[period].vectors;
    const cosines = cosinesWith(direction([vector]), rows);
    const best = new Shortlist<number>(limit);
    for (let row = 0; row < words.length; row++) {
      const similarity = cosines[row];
      if (best.admits(similarity) && (accept?.(spellings[words[row]], counts[row]) ?? true))
        best.add(row, similarity);
    }
    return best.entries.map(({ item: row, score }) => ({
      word: spellings[words[row]],
      similarity: Math.min(1, score),
      count: counts[row],
    }));
  }
}
