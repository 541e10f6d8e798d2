import type { StopWords } from "../../corpus/words/stop-words";
import type { Accept, WordSpace } from "../../model/word-space";
import { CLOSE_NEIGHBOURS, landmarksOf } from "./landmarks";
import { type NeighbourRow, neighbourTable } from "./neighbour-table";
import { neighboursAlong, type Track } from "./track";
import { type Trajectory, trajectoryOf } from "./trajectory";

export interface Overview {
  /** Whether vectors of different periods can be compared. */
  aligned: boolean;
  /** Of the first term. */
  rows: NeighbourRow[];
  /** Absent unless periods can be compared and the first term has a vector. */
  trajectory?: Trajectory;
}

/** All that the top of a word's page shows, from one search of each period for each term. */
export function overviewOf(
  space: WordSpace,
  [first, ...others]: Track[],
  accept?: Accept,
  stop?: StopWords,
): Overview {
  const { aligned } = space.embedding;
  const drawn = aligned && first.stations.length > 0;
  const tracks = [first, ...others.filter(({ stations }) => drawn && stations.length > 0)];
  const lists = tracks.map((track) => neighboursAlong(space, track, CLOSE_NEIGHBOURS, accept));
  // Stop words say nothing of a meaning, unless it is a stop word's own.
  const telling = lists.map((along, at) =>
    tracks[at].words.some((word) => stop?.has(word))
      ? along
      : along.map((list) => list.filter(({ word }) => !stop?.has(word))),
  );
  return {
    aligned,
    rows: neighbourTable(space, first, lists[0]),
    trajectory: drawn ? trajectoryOf(space, tracks, telling) : undefined,
  };
}

export function neighbourRowsOf(space: WordSpace, track: Track, accept?: Accept): Overview["rows"] {
  return neighbourTable(space, track, neighboursAlong(space, track, CLOSE_NEIGHBOURS, accept));
}

/** The words that best mark a term's surroundings over all its periods. */
export function relatedWords(space: WordSpace, track: Track, limit = 10): string[] {
  if (track.stations.length === 0) return [];
  const lists = neighboursAlong(space, track, CLOSE_NEIGHBOURS);
  return landmarksOf(space, track, lists, limit).map(({ landmark }) => landmark.word);
}
