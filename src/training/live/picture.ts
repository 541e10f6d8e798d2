// A word's neighbours as training stands, and a map of them. It compares vectors only within a period,
// so it holds whether or not the periods share a space.
import { mean, sum } from "simple-statistics";
import type { Point } from "../../numeric/plane";
import { barycentre, scaleToDistances, turned } from "../../numeric/scaling";
import { cosine } from "../../numeric/vectors";
import { NEIGHBOURS } from "../backend";
import type { Space, Standings } from "./standings";

/** Where the followed word stands, among its nearest neighbours. */
export interface Stop extends Point {
  count: number;
  neighbours: string[];
}

export interface Landmark extends Point {
  word: string;
  /** The mean of the periods in which it is a neighbour. Absent if it is one only of the pooled vector. */
  period?: number;
}

export interface Picture {
  /** For the periods that have no vectors of their own yet. */
  pooled?: Stop;
  /** Null where the word has too few uses, and "pooled" while the period has no vectors. */
  periods: (Stop | "pooled" | null)[];
  /** Those that matter most come first. */
  landmarks: Landmark[];
}

const LANDMARKS = 30;
/** A period with this many uses has its full say in what the map shows. */
const AMPLE_USES = 100;
/** A word that is on the map already counts this much more, or the map would flicker. */
const STAYING = 1.3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The followed word in one space. */
interface Sighting {
  space: Space;
  period?: number;
  count: number;
  nearest: number[];
}

function chooseLandmarks(sightings: Sighting[], isShown: (word: number) => boolean): number[] {
  const votes = new Map<number, number[]>();
  for (const { nearest, count } of sightings) {
    const say = Math.sqrt(Math.min(1, count / AMPLE_USES));
    nearest.forEach((word, rank) =>
      votes.set(word, [...(votes.get(word) ?? []), say / (rank + 2)]),
    );
  }
  // The best vote counts most, so that a meaning of few periods is not crowded out.
  const scores = [...votes].map(([word, own]) => ({
    word,
    score: (Math.max(...own) + sum(own) / 4) * (isShown(word) ? STAYING : 1),
  }));
  return scores
    .sort((a, b) => b.score - a.score)
    .slice(0, LANDMARKS)
    .map(({ word }) => word);
}

/** Mean cosine distances over the spaces that have both words. Words that never meet lie far apart. */
function distancesOf(words: number[], sightings: Sighting[]): number[][] {
  const vectors = sightings.map(({ space }) => words.map((word) => space.vector(word)));
  return words.map((_, i) =>
    words.map((_, j) => {
      const met = vectors.flatMap((own) => (own[i] && own[j] ? 1 - cosine(own[i], own[j]) : []));
      return met.length > 0 ? Math.max(0, mean(met)) : 1;
    }),
  );
}

/** A newcomer starts beside the nearest word that has a place. */
function startOf(known: (Point | undefined)[], distances: number[][]): Point[] {
  const placed = [...known.keys()].filter((index) => known[index]);
  return known.map((point, index) => {
    if (point) return { x: point.x, y: point.y };
    const [nearest] = placed.toSorted((a, b) => distances[index][a] - distances[index][b]);
    const { x, y } = known[nearest] ?? { x: 0, y: 0 };
    const aside = turned({ x: 0.05, y: 0 }, index * GOLDEN_ANGLE);
    return { x: x + aside.x, y: y + aside.y };
  });
}

/** Half of the turn that would make time run from left to right, so that the map never spins. */
function turnOf(landmarks: Landmark[]): number {
  const dated = landmarks.filter(({ period }) => period !== undefined);
  if (dated.length === 0) return 0;
  const middle = mean(dated.map(({ period }) => period!));
  const [early, late] = [-1, 1].map((side) =>
    barycentre(dated, (index) => Math.max(0, side * (dated[index].period! - middle))),
  );
  return -Math.atan2(late.y - early.y, late.x - early.x) / 2;
}

/** `word` is a model word with a row in some period. The map moves on from the `previous` one. */
export function pictureOf(
  { data, pooled, periods }: Standings,
  word: number,
  spell: (word: number) => string,
  previous?: Picture,
): Picture {
  const counts = data.rows.map(({ words, counts }) => counts[words.indexOf(word)] ?? 0);
  const sight = (space: Space, count: number, period?: number): Sighting => {
    return { space, period, count, nearest: space.nearest(word, LANDMARKS) };
  };
  const own = periods.map((space, at) =>
    space && counts[at] ? sight(space, counts[at], at) : null,
  );
  const waiting = sum(counts.filter((_, period) => !periods[period]));
  const together = pooled && waiting > 0 ? sight(pooled, waiting) : undefined;
  const sightings = [together, ...own].filter((sighting) => !!sighting);

  const earlier = new Map(previous?.landmarks.map((landmark) => [landmark.word, landmark]));
  const words = chooseLandmarks(sightings, (other) => earlier.has(spell(other)));
  const distances = distancesOf(words, sightings);
  const known = words.map((other) => earlier.get(spell(other)));
  const placed = scaleToDistances(startOf(known, distances), distances).map((point, index) => {
    const near = own.filter((sighting) => sighting?.nearest.includes(words[index]));
    const weights = near.map((sighting) => 1 / (sighting!.nearest.indexOf(words[index]) + 2));
    const period = sum(near.map((sighting, at) => sighting!.period! * weights[at])) / sum(weights);
    return { ...point, word: spell(words[index]), ...(near.length > 0 && { period }) };
  });
  const turn = turnOf(placed);
  const landmarks = placed.map((landmark) => ({ ...landmark, ...turned(landmark, turn) }));

  const stopOf = ({ space, count, nearest }: Sighting): Stop => {
    const vector = space.vector(word)!;
    const cosines = words.map((other) => space.vector(other)).map((v) => v && cosine(vector, v));
    const order = cosines.filter((value) => value !== undefined).sort((a, b) => b - a);
    const place = barycentre(landmarks, (index) =>
      cosines[index] === undefined ? 0 : 1 / (order.indexOf(cosines[index]) + 2) ** 2,
    );
    return { ...place, count, neighbours: nearest.slice(0, NEIGHBOURS).map(spell) };
  };
  return {
    ...(together && { pooled: stopOf(together) }),
    periods: own.map((sighting, at) =>
      sighting ? stopOf(sighting) : counts[at] ? "pooled" : null,
    ),
    landmarks,
  };
}
