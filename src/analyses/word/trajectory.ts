import { isLoneLetter } from "../../corpus/words/characters";
import type { Neighbour, WordSpace } from "../../model/word-space";
import { meanOf, type Point, principalPlane } from "../../numeric/plane";
import { direction } from "../../numeric/vectors";
import { type Landmark, landmarksOf, reliability } from "./landmarks";
import { type Movement, movementOf } from "./movement";
import { steadied } from "./steady";
import { endsOf, type Track } from "./track";

const LANDMARKS = 40;
const FEWEST_LANDMARKS_A_TERM = 12;
/** The paths' weight in choosing the plane, beside the landmarks' 1. More would magnify their noise. */
const PATH_WEIGHT = 0.5;

export interface Stop extends Point {
  period: number;
  count: number;
  /** Its place once the path is steadied. */
  steady: Point;
}

export interface Path {
  label: string;
  stops: Stop[];
  /** The periods that stand for its beginning and its end. */
  ends: [number, number];
  movement?: Movement;
}

export interface PlacedLandmark extends Landmark, Point {
  /** The index of the path that it is close to. */
  path: number;
}

/** Terms and their neighbours on one plane, with the first term's time running from left to right. */
export interface Trajectory {
  paths: Path[];
  /** Most telling first. */
  landmarks: PlacedLandmark[];
  /** The share of the variation among all these points that the plane keeps. */
  kept: number;
}

/** `lists` holds, for each track and each of its stations, the words close to it. */
export function trajectoryOf(
  space: WordSpace,
  tracks: Track[],
  lists: Neighbour[][][],
): Trajectory {
  const each = Math.max(FEWEST_LANDMARKS_A_TERM, Math.ceil(LANDMARKS / tracks.length));
  const taken = new Set(tracks.flatMap(({ words }) => words));
  const marks = tracks
    .flatMap((track, path) => {
      const free = lists[path].map((list) =>
        list.filter(({ word }) => !taken.has(word) && !isLoneLetter(word)),
      );
      return landmarksOf(space, track, free, each).map((mark, rank) => {
        taken.add(mark.landmark.word);
        return { ...mark, path, rank };
      });
    })
    .sort((a, b) => a.rank - b.rank);

  const stations = tracks.flatMap((track) => track.stations);
  const trust = stations.map(({ count }) => reliability(count));
  const scale = PATH_WEIGHT / trust.reduce((sum, value) => sum + value, 0);
  const vectors = [...stations, ...marks].map(({ vector }) => vector);
  const weights = [...trust.map((value) => value * scale), ...marks.map(() => 1 / marks.length)];
  // A word is more like itself than like any neighbour. Seen from the side, its path would float
  // above them all, so the map looks straight down on it.
  const sight = direction(
    [meanOf(vectors.slice(0, stations.length), trust), meanOf(vectors, weights)],
    [1, -1],
  );
  const plane = principalPlane(vectors, weights, marks.length > 2 ? sight : undefined);

  const [start, end] = endsOf(tracks[0].stations).map(
    (station) => plane.points[stations.indexOf(station)],
  );
  const points = plane.points.map(({ x, y }) => ({ x: end.x < start.x ? -x : x, y }));
  return {
    paths: tracks.map((track) => {
      const [first, last] = endsOf(track.stations);
      const observed = track.stations.map((station) => {
        const at = stations.indexOf(station);
        return { ...points[at], trust: trust[at], year: space.periods[station.period].from };
      });
      const steady = steadied(observed);
      return {
        label: track.label,
        stops: track.stations.map(({ period, count }, at) => {
          const { x, y } = observed[at];
          return { period, count, x, y, steady: steady[at] };
        }),
        ends: [first.period, last.period],
        movement: movementOf(space, track),
      };
    }),
    landmarks: marks.map(({ landmark, path }, index) => ({
      ...landmark,
      ...points[stations.length + index],
      path,
    })),
    kept: plane.kept,
  };
}
