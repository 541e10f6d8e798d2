import type { Accept, Neighbour, WordSpace } from "../../model/word-space";
import { direction, dot } from "../../numeric/vectors";

/** Whatever is followed as one. */
export interface Term {
  label: string;
  /** Its own words, which are never its neighbours. */
  words: string[];
}

/** A term in one period. */
export interface Station {
  period: number;
  count: number;
  /** Of length 1. */
  vector: Float32Array;
}

/** A term through the periods that have a vector for it, in order of time. */
export interface Track extends Term {
  stations: Station[];
  /** Whether its vectors were made from its uses, after training. */
  inferred?: boolean;
}

/** Below this many uses in a period, a vector owes much to chance. */
export const FEW_USES = 20;

/** Imported vectors may come without counts, and are then not called thin. */
export function restsOnFew(count: number): boolean {
  return count > 0 && count < FEW_USES;
}

/** A concept's words weigh by their uses, as if they had been spelt alike. */
export function trackOf(space: WordSpace, term: Term): Track {
  const stations = space.periods.flatMap((_, period) => {
    const present = term.words.filter((word) => space.row(word, period) >= 0);
    if (present.length === 0) return [];
    const counts = present.map((word) => space.count(word, period));
    const vectors = present.map((word) => space.vector(word, period)!);
    const count = counts.reduce((sum, uses) => sum + uses, 0);
    return [{ period, count, vector: direction(vectors, count > 0 ? counts : undefined) }];
  });
  return { ...term, stations };
}

export function stationAt(track: Track, period: number): Station | undefined {
  return track.stations.find((station) => station.period === period);
}

/**
 * The periods that stand for a term's beginning and its end. From either end, periods are taken
 * until they hold enough uses between them, and the best attested of those is chosen.
 */
export function endsOf<Stage extends { count: number }>(stages: Stage[]): [Stage, Stage] {
  const outermost = (inwards: Stage[]): Stage => {
    let uses = 0;
    const enough = inwards.findIndex(({ count }) => !restsOnFew((uses += count)));
    const taken = inwards.slice(0, Math.min(Math.max(0, enough), (stages.length - 1) >> 1) + 1);
    return taken.reduce((best, stage) => (stage.count > best.count ? stage : best));
  };
  const [first, last] = [outermost(stages), outermost(stages.toReversed())];
  return first === last ? [stages[0], stages.at(-1)!] : [first, last];
}

/** For each station, the nearest words of its period other than the term's own. */
export function neighboursAlong(
  space: WordSpace,
  track: Track,
  limit: number,
  accept?: Accept,
): Neighbour[][] {
  const own = new Set(track.words);
  const other: Accept = (word, count) => !own.has(word) && (accept?.(word, count) ?? true);
  return track.stations.map(({ vector, period }) => space.nearest(vector, period, limit, other));
}

export interface SimilarityPoint {
  period: number;
  similarity: number;
  /** The fewer uses of the two that are compared. */
  count: number;
}

/** Each station's similarity to its partner. One without a partner is left out. */
export function similarityAlong(
  track: Track,
  partnerOf: (station: Station) => Station | undefined,
): SimilarityPoint[] {
  return track.stations.flatMap((station) => {
    const partner = partnerOf(station);
    if (!partner) return [];
    const similarity = Math.min(1, dot(station.vector, partner.vector));
    return [{ period: station.period, similarity, count: Math.min(station.count, partner.count) }];
  });
}
