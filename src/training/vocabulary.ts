import { placesOf } from "../numeric/indices";
import { seededRandom } from "../numeric/random";
import type { Subsampler } from "./text";

/** Words and their uses, most frequent first. */
export interface WordCounts {
  words: Int32Array;
  counts: Uint32Array;
}

/** The words with at least `minCount` uses. Ties keep the order of their indices. */
export function frequentWords(counts: ArrayLike<number>, minCount: number): WordCounts {
  // A word in each low half and its count in the high, for the engine's sort of plain numbers.
  const keys = new BigUint64Array(counts.length);
  const halves = new Uint32Array(keys.buffer);
  let length = 0;
  for (let word = 0; word < counts.length; word++) {
    if (counts[word] < minCount) continue;
    halves[length * 2] = word;
    halves[length++ * 2 + 1] = ~counts[word];
  }
  keys.subarray(0, length).sort();
  const frequent = { words: new Int32Array(length), counts: new Uint32Array(length) };
  for (let place = 0; place < length; place++) {
    frequent.words[place] = halves[place * 2];
    frequent.counts[place] = ~halves[place * 2 + 1];
  }
  return frequent;
}

/** How many words have at least so many uses. */
export function wordsWith(counts: Uint32Array | Uint8Array, least: number): number {
  let words = 0;
  for (let word = 0; word < counts.length; word++) words += Number(counts[word] >= least);
  return words;
}

export function sumCounts(byPeriod: readonly Uint32Array[]): Uint32Array {
  const total = new Uint32Array(byPeriod[0].length);
  for (const counts of byPeriod)
    for (let word = 0; word < total.length; word++) total[word] += counts[word];
  return total;
}

/** Subsampling follows word2vec's and gensim's formula. */
export function subsamplerFor({ words, counts }: WordCounts, subsampling: number): Subsampler {
  const threshold = subsampling * counts.reduce((sum, count) => sum + count, 0);
  const keep = counts.map(
    (count) => Math.min(1, Math.sqrt(threshold / count) + threshold / count) * 0xffffffff,
  );
  return { indexOf: placesOf(words), keep };
}

/**
 * `size` draws, a power of two, from the counts raised to 3/4. Kernels read the table in order from a
 * random start. The draws are evenly spaced and scattered by the golden ratio, so that any stretch of
 * the table holds a frequent word nearly as often as it should, which takes noise out of the gradient.
 */
export function noiseTable(counts: Uint32Array, size: number, seed: number): Uint32Array {
  const weights = new Float64Array(counts).map((count) => Math.sqrt(count * Math.sqrt(count)));
  const spacing = weights.reduce((sum, weight) => sum + weight, 0) / size;
  const table = new Uint32Array(size);
  const offset = seededRandom(seed)();
  const leap = Math.round((size * (Math.sqrt(5) - 1)) / 2) | 1;
  for (let slot = 0, word = 0, reached = weights[0]; slot < size; slot++) {
    while (reached <= (slot + offset) * spacing && word < weights.length - 1)
      reached += weights[++word];
    table[Math.imul(slot, leap) & (size - 1)] = word;
  }
  return table;
}
