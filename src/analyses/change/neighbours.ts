import type { WordSpace } from "../../model/word-space";
import type { ChangeTable, WordChange } from "./table";

const NEIGHBOURS = 5;
/** Rarer words' vectors are mostly noise, and would crowd out telling neighbours. */
const LEAST_USES = 15;

export interface SideNeighbours {
  /** The label of the period in which they were found. */
  period: string;
  words: string[];
}

/** Before the change began and once it was complete. Null where the word has no vector. */
export type NeighboursAround = [before: SideNeighbours | null, after: SideNeighbours | null];

/** Each side speaks through the period in which it has most uses. */
export function neighboursAround(
  space: WordSpace,
  { cells }: ChangeTable,
  { word, timing }: WordChange,
): NeighboursAround {
  if (!timing) return [null, null];
  const within = (from: number, to?: number): SideNeighbours | null => {
    const period = cells
      .slice(from, to)
      .map((cell) => cell.period)
      .reduce((best, next) => (space.count(word, next) > space.count(word, best) ? next : best));
    const least = Math.min(LEAST_USES, space.count(word, period));
    const found = space.neighbours(word, period, NEIGHBOURS, (_, count) => count >= least);
    if (found.length === 0) return null;
    return { period: space.periods[period].label, words: found.map((near) => near.word) };
  };
  return [
    within(0, timing.onset) ?? within(0, timing.cut),
    within(timing.arrival) ?? within(timing.cut),
  ];
}
