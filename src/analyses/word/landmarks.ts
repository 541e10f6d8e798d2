import { type Neighbour, type WordSpace } from "../../model/word-space";
import { direction } from "../../numeric/vectors";
import { endsOf, FEW_USES, restsOnFew, type Track } from "./track";

/** A word is close to a term in a period when it is among this many nearest. */
export const CLOSE_NEIGHBOURS = 30;
const HALF_WEIGHT_RANK = 8;
const END_PREFERENCE = 2;
/** Fainter sightings than this, beside a word's best, do not stretch its span. */
const STRONG_SHARE = 0.4;

/** A word that was close to a term at some time. */
export interface Landmark {
  word: string;
  /** The periods in which it was close, in order, with its similarity to the term and its uses. */
  close: { period: number; similarity: number; count: number }[];
  /** The first and last period in which it was closest. */
  span: [number, number];
  /** The middle of the time when it was close, as a fractional period. */
  when: number;
  /** It was close both early and late in the term's life. */
  lasting: boolean;
  /** It has few uses in every period in which it was close. */
  few: boolean;
  /** How near it was and for how long, beside the strongest landmark's 1. */
  strength: number;
}

interface Sighting extends Neighbour {
  station: number;
  period: number;
  weight: number;
}

/** From near 0 for a handful of uses to 1 for many. */
export function reliability(count: number): number {
  return count > 0 ? count / (count + FEW_USES) : 1;
}

/**
 * The neighbours that best tell a term's story, most telling first: near, well attested, and spread
 * over its periods. Each comes with its mean vector over the periods in which it was close.
 */
export function landmarksOf(
  space: WordSpace,
  track: Track,
  lists: Neighbour[][],
  limit: number,
): { landmark: Landmark; vector: Float32Array }[] {
  const sightings = new Map<string, Sighting[]>();
  track.stations.forEach(({ period, count }, station) =>
    lists[station].forEach((neighbour, rank) => {
      const nearness = HALF_WEIGHT_RANK / (HALF_WEIGHT_RANK + rank);
      const weight = nearness * Math.sqrt(reliability(count) * reliability(neighbour.count));
      if (!sightings.has(neighbour.word)) sightings.set(neighbour.word, []);
      sightings.get(neighbour.word)!.push({ ...neighbour, station, period, weight });
    }),
  );

  const chosen = spreadOverTime(track, [...sightings.values()], limit);
  const strongest = Math.max(...chosen.map(totalWeight));
  const [first, last] = endsOf(track.stations);
  const quarter = (last.period - first.period) / 4;
  return chosen.map((seen) => {
    const { word } = seen[0];
    const weight = totalWeight(seen);
    const weights = seen.map((at) => at.weight);
    const strong = seen.filter((at) => at.weight >= Math.max(...weights) * STRONG_SHARE);
    const landmark = {
      word,
      close: seen.map(({ period, similarity, count }) => ({ period, similarity, count })),
      when: seen.reduce((sum, at) => sum + at.period * at.weight, 0) / weight,
      span: [strong[0].period, strong.at(-1)!.period] as [number, number],
      lasting:
        strong[0].period <= first.period + quarter &&
        strong.at(-1)!.period >= last.period - quarter,
      few: seen.every(({ count }) => restsOnFew(count)),
      strength: weight / strongest,
    };
    const vectors = seen.map(({ period }) => space.vector(word, period)!);
    return { landmark, vector: direction(vectors, weights) };
  });
}

function totalWeight(seen: Sighting[]): number {
  return seen.reduce((sum, { weight }) => sum + weight, 0);
}

/** Greedy: the more of a period's neighbours are chosen, the less another of them is worth. */
function spreadOverTime(track: Track, candidates: Sighting[][], limit: number): Sighting[][] {
  const ends = endsOf(track.stations);
  const wanted = track.stations.map((station) => (ends.includes(station) ? END_PREFERENCE : 1));
  const covered = wanted.map(() => 1);
  const worth = (seen: Sighting[]): number =>
    seen.reduce(
      (sum, { station, weight }) => sum + (weight * wanted[station]) / covered[station],
      0,
    );
  const chosen: Sighting[][] = [];
  while (chosen.length < limit && candidates.length > 0) {
    const worths = candidates.map(worth);
    const [best] = candidates.splice(worths.indexOf(Math.max(...worths)), 1);
    for (const { station } of best) covered[station]++;
    chosen.push(best);
  }
  return chosen;
}
