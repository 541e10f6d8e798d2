import { mean, standardDeviation } from "simple-statistics";
import { range } from "../../numeric/indices";
import { products, rowCount, type Rows, zeroRows } from "../../numeric/rows";
import { pointsOf, type PointSpace } from "../contexts/points";
import { EDGE, RARE, REACH, type Sample, unitsOfUses } from "../contexts/sample";

const PASSAGES = 4;
/** A passage with more unread places than this scores far by chance, and is hard to judge. */
const MOST_FLAWS = 3;

/** Gives each use of a sample a row of scores. */
export type Scorer = (sample: Sample) => Rows;

function columnOf({ width, values }: Rows, column: number): number[] {
  return Array.from({ length: values.length / width }, (_, row) => values[row * width + column]);
}

function contextOf({ words }: Sample, use: number): Uint16Array {
  return words.subarray(use * 2 * REACH, (use + 1) * 2 * REACH);
}

/** Places along each direction, in standard deviations of the ordinary passages, and from their mean. */
export function axisScorer(space: PointSpace, directions: Rows, ordinary: Sample): Scorer {
  const raw: Scorer = (sample) => products(pointsOf(sample, space), directions);
  const usual = raw(ordinary);
  const scales = range(0, usual.width)
    .map((column) => columnOf(usual, column))
    .map((values) => ({ middle: mean(values), spread: standardDeviation(values) || 1 }));
  return (sample) => {
    const { width, values } = raw(sample);
    const scaled = (value: number, at: number): number =>
      (value - scales[at % width].middle) / scales[at % width].spread;
    return { width, values: values.map(scaled) };
  };
}

/** The percentage of the words around a use that have each tag. `tags` has a word id's as bits. */
export function tagScorer(tags: Map<number, number>, categories: number): Scorer {
  return (sample) => {
    const scores = zeroRows(sample.marks.length, categories);
    for (let use = 0; use < rowCount(scores); use++) {
      const words = contextOf(sample, use).filter((word) => word !== EDGE);
      for (const word of words)
        for (let bits = tags.get(word) ?? 0, at = 0; bits > 0; bits >>= 1, at++)
          scores.values[use * categories + at] += (100 * (bits & 1)) / words.length;
    }
    return scores;
  };
}

/** The uses with the lowest first scores, and those with the highest, each from another document. */
export function usesAtEnds(sample: Sample, scores: Rows): number[][] {
  const places = columnOf(scores, 0);
  const unitOf = unitsOfUses(sample);
  const order = [...places.keys()]
    .filter((use) => contextOf(sample, use).filter((word) => word >= RARE).length <= MOST_FLAWS)
    .sort((a, b) => places[a] - places[b]);
  return [-1, 1].map((sign) => {
    const chosen: number[] = [];
    for (const use of sign < 0 ? order : order.toReversed()) {
      if (chosen.length === PASSAGES || sign * places[use] <= 0) break;
      // Equal scores are one passage that was printed twice.
      if (chosen.every((other) => unitOf[other] !== unitOf[use] && places[other] !== places[use]))
        chosen.push(use);
    }
    return chosen;
  });
}
