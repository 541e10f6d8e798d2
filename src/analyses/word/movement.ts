import type { WordSpace } from "../../model/word-space";
import { Shortlist } from "../../numeric/shortlist";
import { cosine, direction } from "../../numeric/vectors";
import type { Station, Track } from "./track";

const PEERS = 200;
const FEWEST_PEERS = 10;
/** With fewer uses than this, the distance between two vectors is mostly their noise. */
const ENOUGH_USES = 100;

/** How far a term moved from its first periods to its last, beside words as frequent in both. */
export interface Movement {
  /** The first and last period of each end. */
  from: [number, number];
  to: [number, number];
  /** Cosine distance. */
  distance: number;
  /** How many words it is compared with. */
  peers: number;
  /** Their median distance. */
  typical: number;
  /** The share of them that moved less. */
  exceeds: number;
}

/**
 * Undefined where the term has one period only, or too few words share its periods. So too for
 * inferred vectors, which no constraint held together as it held their peers'.
 */
export function movementOf(space: WordSpace, track: Track): Movement | undefined {
  const { stations } = track;
  if (stations.length < 2 || track.inferred) return undefined;
  const ends = [pooledEnd(stations), pooledEnd(stations.toReversed()).reverse()];
  const distanceOf = (sides: Station[][]): number => {
    const [early, late] = sides.map((side) =>
      direction(
        side.map(({ vector }) => vector),
        side.map(({ count }) => count || 1),
      ),
    );
    return 1 - cosine(early, late);
  };
  const stationsOf = (word: string, end: Station[]): Station[] =>
    end.flatMap(({ period }) => {
      const vector = space.vector(word, period);
      return vector ? [{ period, vector, count: space.count(word, period) }] : [];
    });

  const peers = peersOf(space, track, ends)
    .map((word) => distanceOf(ends.map((end) => stationsOf(word, end))))
    .sort((a, b) => a - b);
  if (peers.length < FEWEST_PEERS) return undefined;
  const distance = distanceOf(ends);
  const [from, to] = ends.map((end): [number, number] => [end[0].period, end.at(-1)!.period]);
  return {
    from,
    to,
    distance,
    peers: peers.length,
    typical: peers[peers.length >> 1],
    exceeds: peers.filter((other) => other < distance).length / peers.length,
  };
}

/** The first stations, until they hold enough uses or are a third of all. */
function pooledEnd(stations: Station[]): Station[] {
  let uses = 0;
  const enough = stations.findIndex(({ count }) => count === 0 || (uses += count) >= ENOUGH_USES);
  const most = Math.max(1, Math.floor(stations.length / 3));
  return stations.slice(0, enough < 0 ? most : Math.min(most, enough + 1));
}

/** Rare words move more by chance alone, so peers match the term's frequency at both ends. */
function peersOf(space: WordSpace, track: Track, ends: Station[][]): string[] {
  const { words } = space.embedding;
  const [early, late] = ends.map((end) => {
    const uses = new Float64Array(words.length);
    let own = 0;
    for (const { period } of end) {
      const { words: ids, counts } = space.periods[period];
      // Without counts, Zipf's law stands in: rows are in order of frequency.
      const usesAt = (row: number): number => (row < 0 ? 0 : counts[row] || 1 / (row + 1));
      ids.forEach((id, row) => (uses[id] += usesAt(row)));
      for (const word of track.words) own += usesAt(space.row(word, period));
    }
    return (id: number): number => Math.log(uses[id] / own) ** 2;
  });
  const closest = new Shortlist<string>(PEERS);
  words.forEach((word, id) => {
    // A word that an end lacks is infinitely far off, and so never admitted.
    const fit = -early(id) - late(id);
    if (closest.admits(fit) && !track.words.includes(word)) closest.add(word, fit);
  });
  return closest.items;
}
