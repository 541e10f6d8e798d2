import { readFile } from "node:fs/promises";
import { mean, sampleRankCorrelation } from "simple-statistics";
import type { Embedding } from "../src/model/embedding";

export interface RatedPair {
  first: string;
  second: string;
  rating: number;
}

/** Gives a word's vector, or undefined if it has none. */
export type VectorOf = (word: string) => Float32Array | undefined;

export interface Agreement {
  /** Spearman's correlation between the ratings and the cosines. */
  correlation: number;
  /** The pairs that have both vectors. Compare only scores over the same pairs. */
  pairs: number;
}

/** Reads lines of two words and a rating, as in MEN, WordSim-353 and SimLex-999. */
export async function readRatings(path: string): Promise<RatedPair[]> {
  return (await readFile(path, "utf8"))
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => line.trim().toLowerCase().split(/\s+/))
    .map(([first, second, rating]) => ({ first, second, rating: Number(rating) }));
}

export function scoreRatings(ratings: RatedPair[], vectorOf: VectorOf): Agreement {
  const [human, model]: number[][] = [[], []];
  for (const { first, second, rating } of ratings) {
    const [a, b] = [vectorOf(first), vectorOf(second)];
    if (!a || !b) continue;
    const dot = a.reduce((sum, value, index) => sum + value * b[index], 0);
    human.push(rating);
    model.push(dot / Math.hypot(...a) / Math.hypot(...b));
  }
  const correlation = human.length < 2 ? NaN : sampleRankCorrelation(human, model);
  return { correlation, pairs: human.length };
}

export function periodVectorOf(embedding: Embedding, period: number): VectorOf {
  const { dimensions } = embedding;
  const { words, vectors } = embedding.periods[period];
  const rows = new Map(Array.from(words, (word, row) => [embedding.words[word], row]));
  return (word) => {
    const row = rows.get(word);
    return row === undefined ? row : vectors.subarray(row * dimensions, (row + 1) * dimensions);
  };
}

/** Scores each period's own vectors, and takes the means over the periods that have enough pairs. */
export function scorePeriods(ratings: RatedPair[], embedding: Embedding, fewest = 30): Agreement {
  const scores = embedding.periods
    .map((_, period) => scoreRatings(ratings, periodVectorOf(embedding, period)))
    .filter(({ pairs }) => pairs >= fewest);
  if (scores.length === 0) return { correlation: NaN, pairs: 0 };
  return {
    correlation: mean(scores.map(({ correlation }) => correlation)),
    pairs: mean(scores.map(({ pairs }) => pairs)),
  };
}
