import type { Embedding } from "./embedding";

/** A word, its vector, and its uses (100 if left out). */
export type TestRow = [word: string, vector: number[], count?: number];

/** An embedding for tests, with a decade from 1900 on for each list of rows. */
export function testEmbedding(periods: TestRow[][], aligned = true): Embedding {
  const words = [...new Set(periods.flat().map(([word]) => word))];
  const ids = new Map(words.map((word, id) => [word, id]));
  return {
    dimensions: periods.flat()[0][1].length,
    words,
    aligned,
    periods: periods.map((rows, index) => {
      const from = 1900 + 10 * index;
      const counts = Uint32Array.from(rows, ([, , count = 100]) => count);
      return {
        label: `${from}s`,
        from,
        to: from + 9,
        documents: 1,
        tokens: counts.reduce((sum, count) => sum + count, 0),
        words: Int32Array.from(rows, ([word]) => ids.get(word)!),
        counts,
        stable: new Uint8Array(rows.length),
        vectors: Float32Array.from(rows.flatMap(([, vector]) => vector)),
      };
    }),
  };
}
