import { parse } from "csv-parse/sync";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mean } from "simple-statistics";
import type { Embedding } from "../../src/model/embedding";
import { spaceOf } from "../../src/model/word-space";
import { direction, dot } from "../../src/numeric/vectors";

/** A word that gave a share of its uses to its partner, and took as many back. */
export interface Swap {
  word: string;
  partner: string;
  share: number;
  /** A year, or "gradual". */
  onset: string;
}

export interface PlantedScores {
  /** The share of unchanged words whose nearest vector in the last period is their own. */
  self: number;
  /** The share of strongly swapped words whose nearest vector there is their partner's. */
  partner: number;
  /** Planted words among the 100 whose vectors moved furthest. */
  top100: number;
  /** The mean cosine distance that unchanged words moved, which is all noise. */
  drift: number;
}

const WORDS = 4000;
const STRONG = 0.7;

export async function readSwaps(folder: string): Promise<Swap[]> {
  const rows = parse<Record<string, string>>(await readFile(join(folder, "truth.csv")), {
    columns: true,
  });
  return rows.map(({ word, partner, share, onset }) => ({
    word,
    partner,
    share: Number(share),
    onset,
  }));
}

/** Compares the first period with the last, over the first's commonest words that both have. */
export function scorePlanted(swaps: Swap[], embedding: Embedding): PlantedScores {
  const space = spaceOf(embedding);
  const last = embedding.periods.length - 1;
  const words = Array.from(embedding.periods[0].words, (id) => embedding.words[id])
    .filter((word) => space.row(word, last) >= 0)
    .slice(0, WORDS);
  const [before, after] = [0, last].map((period) =>
    centred(words.map((word) => space.vector(word, period)!)),
  );
  const nearest = new Map(
    words.map((word, index) => {
      const similarities = after.map((vector) => dot(before[index], vector));
      return [word, words[similarities.indexOf(Math.max(...similarities))]];
    }),
  );
  const planted = new Set(swaps.map(({ word }) => word));
  const moves = words
    .map((word, index) => ({ word, distance: 1 - dot(before[index], after[index]) }))
    .sort((a, b) => b.distance - a.distance);
  const unchanged = words.filter((word) => !planted.has(word));
  const strong = swaps.filter(({ share }) => share >= STRONG);
  return {
    self: mean(unchanged.map((word) => Number(nearest.get(word) === word))),
    partner: mean(strong.map(({ word, partner }) => Number(nearest.get(word) === partner))),
    top100: moves.slice(0, 100).filter(({ word }) => planted.has(word)).length,
    drift: mean(moves.filter(({ word }) => !planted.has(word)).map(({ distance }) => distance)),
  };
}

function centred(vectors: Float32Array[]): Float32Array[] {
  const centre = vectors[0].map((_, i) => mean(vectors.map((vector) => vector[i])));
  return vectors.map((vector) => direction([vector, centre], [1, -1]));
}
