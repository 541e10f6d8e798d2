import type { Period } from "../../corpus/periods";
import type { Neighbour, WordSpace } from "../../model/word-space";

export interface ComparedSide {
  /** Empty where the word has no vector. */
  neighbours: (Neighbour & { agreed: boolean })[];
}

export interface ComparedPeriods {
  label: string;
  /** A side is absent where its model has no period in those years. */
  sides: (ComparedSide | undefined)[];
  /** How many neighbours are on both sides, and how many could have been. */
  agreed: number;
  possible: number;
}

/** Indices of periods that overlap in time, in order. One that overlaps none is paired with -1. */
function pairPeriods(first: Period[], second: Period[]): [number, number][] {
  const pairs = first.flatMap((a, i): [number, number][] => {
    const others = second.flatMap((b, j) => (a.from <= b.to && b.from <= a.to ? [j] : []));
    return (others.length > 0 ? others : [-1]).map((j) => [i, j]);
  });
  const paired = new Set(pairs.map(([, j]) => j));
  second.forEach((_, j) => paired.has(j) || pairs.push([-1, j]));
  const start = ([i, j]: [number, number]): number =>
    Math.max(first[i]?.from ?? -Infinity, second[j]?.from ?? -Infinity);
  return pairs.sort((a, b) => start(a) - start(b));
}

/** A word's ten neighbours in two models, period by period. Their spaces need not be related. */
export function compareNeighbours(spaces: [WordSpace, WordSpace], word: string): ComparedPeriods[] {
  return pairPeriods(spaces[0].periods, spaces[1].periods).map((pair) => {
    const lists = pair.map((period, side) =>
      period < 0 ? undefined : spaces[side].neighbours(word, period),
    );
    const sides = lists.map((list, side) => {
      const opposite = new Set(lists[1 - side]?.map((neighbour) => neighbour.word));
      return (
        list && { neighbours: list.map((one) => ({ ...one, agreed: opposite.has(one.word) })) }
      );
    });
    const labels = pair.flatMap((period, side) => spaces[side].periods[period]?.label ?? []);
    return {
      label: [...new Set(labels)].join(" / "),
      sides,
      agreed: sides[0]?.neighbours.filter(({ agreed }) => agreed).length ?? 0,
      possible: Math.min(...lists.map((list) => list?.length ?? 0)),
    };
  });
}
