import type { Uses } from "../../corpus/text/uses";
import { groupBy } from "../../numeric/indices";
import { type Random, shuffle } from "../../numeric/random";
import type { Rows } from "../../numeric/rows";
import {
  type Distance,
  distanceOf,
  pointSetOf,
  splitAt,
  splitGroups,
  squaredLength,
  sumCells,
  sumSides,
} from "../contexts/point-sets";
import type { Contrasts } from "./contrast";
import type { Sided } from "./word-test";

/** Keeps a word whose uses have nothing in common from seeming to turn a long way. */
const LEAST_LENGTH = 0.05;

/** How far an encoder's points of a word moved. */
export interface CloseMeasure extends Distance {
  /** How many uses were read on each side. */
  uses: Sided;
  /** How alike two uses on one side are: most for a word of one sense and one subject. */
  likeness: number;
}

/** The uses of a word that an encoder may read, and the split that the corpus's own vectors found. */
export interface Draw {
  uses: Uses;
  /** Each side's uses in the order in which they are read, so that reading more wastes nothing. */
  sides: number[][];
  /** By use. */
  unitOf: Int32Array;
  /** By unit. */
  cells: number[];
  cellCount: number;
  /** Absent where groups are compared. */
  cut?: number;
}

/** Names, fixed phrases and repeats stay aside. Every document gives one use before any gives two. */
export function drawOf(contrasts: Contrasts, uses: Uses, random: Random): Draw {
  const { sample, unitOf, aside, all, free } = contrasts;
  const { sides, cut, split } = free ?? all;
  const inTurn = (side: number[]): number[] => {
    const kept = side.filter((use) => !free || !aside.reasons[use]);
    const units = shuffle([...groupBy(kept, (use) => unitOf[use]).values()], random);
    return units
      .flatMap((own) => shuffle(own, random).map((use, turn) => ({ use, turn })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ use }) => use);
  };
  const cellCount = split.sides.length;
  return { uses, sides: sides.map(inTurn), unitOf, cells: sample.cells, cellCount, cut };
}

/** The first so many uses of each side, unit after unit. */
export function firstUses({ sides }: Draw, aSide: number): number[] {
  return sides.flatMap((uses) => uses.slice(0, aSide)).sort((a, b) => a - b);
}

/** `points` are of `firstUses`. Undefined if a side has too few documents to show its own noise. */
export function measureClosely(draw: Draw, aSide: number, points: Rows): CloseMeasure | undefined {
  const units = [...groupBy(firstUses(draw, aSide), (use) => draw.unitOf[use])];
  let end = 0;
  const ends = units.map(([, uses]) => (end += uses.length));
  const set = pointSetOf({ cells: units.map(([unit]) => draw.cells[unit]), ends }, points);
  const sums = sumCells(set, draw.cellCount);
  const split = draw.cut === undefined ? splitGroups(sums) : splitAt(sums, draw.cut);
  const counted = set.cells.filter((cell) => split.factors[cell] > 0);
  if ([0, 1].some((side) => counted.filter((cell) => split.sides[cell] === side).length < 2))
    return;
  const sides = sumSides(sums, split);
  return {
    ...distanceOf(set, sums, split, LEAST_LENGTH),
    uses: draw.sides.map(({ length }) => Math.min(length, aSide)) as Sided,
    likeness: (squaredLength(sides, 0) + squaredLength(sides, 1)) / 2,
  };
}
