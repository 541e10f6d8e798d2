import type { Accept, Neighbour, WordSpace } from "../../model/word-space";
import { type Station, stationAt, type Track } from "./track";

export const TABLE_NEIGHBOURS = 10;
const STABLE_OVERLAP = 5;

export interface ListedNeighbour extends Neighbour {
  /** The period whose vector this is. */
  period: number;
  /** It is not listed in the term's previous period. */
  arrives?: boolean;
  /** It is not listed in the term's next period. */
  departs?: boolean;
}

export interface NeighbourRow {
  period: number;
  /** The term's uses. Absent, like its neighbours, where it has no vector. */
  count?: number;
  /** Whether the term is stable between this period and the next. */
  stable?: boolean;
  neighbours: ListedNeighbour[];
}

/** A row for every period, from a list of nearest words for each of the track's stations. */
export function neighbourTable(
  space: WordSpace,
  track: Track,
  lists: Neighbour[][],
): NeighbourRow[] {
  const shown = lists.map((list) => list.slice(0, TABLE_NEIGHBOURS));
  const lacks = (index: number, word: string): boolean =>
    shown[index]?.every((neighbour) => neighbour.word !== word) ?? false;
  const flagged =
    !track.inferred &&
    track.words.length === 1 &&
    space.periods.some(({ stable }) => stable.includes(1));

  // Training's own finding where there is one; else the same rule, applied to these lists.
  const isStable = (index: number, period: number): boolean =>
    flagged
      ? space.periods[period].stable[space.row(track.words[0], period)] === 1
      : track.stations[index + 1]?.period === period + 1 &&
        shown[index].filter(({ word }) => !lacks(index + 1, word)).length > STABLE_OVERLAP;

  return space.periods.map((_, period) => {
    const index = track.stations.findIndex((station) => station.period === period);
    if (index < 0) return { period, neighbours: [] };
    const neighbours = shown[index].map((neighbour) => ({
      ...neighbour,
      period,
      arrives: lacks(index - 1, neighbour.word),
      departs: lacks(index + 1, neighbour.word),
    }));
    const { count } = track.stations[index];
    return { period, count, stable: isStable(index, period), neighbours };
  });
}

/** The nearest (word, period) pairs of all periods at once. The word's other periods are among them. */
export function allTimeRow(
  space: WordSpace,
  track: Track,
  period: number,
  accept?: Accept,
): NeighbourRow {
  const station = stationAt(track, period);
  if (!station) return { period, neighbours: [] };
  const notItself: Accept = (word, count) =>
    !track.words.includes(word) && (accept?.(word, count) ?? true);
  const neighbours = space.periods
    .flatMap((_, other) => nearestIn(space, station, other, other === period ? notItself : accept))
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, TABLE_NEIGHBOURS);
  return { period, count: station.count, neighbours };
}

/** For every period, the words that stood where the term stood at this station. */
export function analogyTable(space: WordSpace, station: Station, accept?: Accept): NeighbourRow[] {
  return space.periods.map((_, period) => ({
    period,
    neighbours: nearestIn(space, station, period, accept),
  }));
}

function nearestIn(
  space: WordSpace,
  { vector }: Station,
  period: number,
  accept?: Accept,
): ListedNeighbour[] {
  return space
    .nearest(vector, period, TABLE_NEIGHBOURS, accept)
    .map((neighbour) => ({ ...neighbour, period }));
}
