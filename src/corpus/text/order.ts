import { seededRandom, shuffle } from "../../numeric/random";
import type { Uses } from "./uses";

/** A stable sort of some uses by a column, which compares only the column's distinct values. */
export function sortedBy(
  order: Uint32Array,
  valueOf: (use: number) => number,
  compare: (a: number, b: number) => number,
): Uint32Array {
  const values = [...new Set(order.map(valueOf))].sort(compare);
  const ranks = new Map<number, number>();
  values.forEach((value, at) => {
    const isTie = at > 0 && compare(values[at - 1], value) === 0;
    ranks.set(value, isTie ? ranks.get(values[at - 1])! : at);
  });
  return byRank(order, (use) => ranks.get(valueOf(use))!);
}

/** At random, and the same every time. Any first few are a fair sample of the uses. */
export function shuffled(uses: Uses): Uint32Array {
  return shuffle(uses.indices(), seededRandom(uses.length));
}

/** The same, but one from each document in turn, so that a few stand for all the documents. */
export function inTurns(uses: Uses): Uint32Array {
  const turns = new Map<number, number>();
  return byRank(shuffled(uses), (use) => {
    const turn = turns.get(uses.document(use)) ?? 0;
    turns.set(uses.document(use), turn + 1);
    return turn;
  });
}

/** A repeatable sample of at most so many uses from each group, in the order of the text. */
export function sampleOf(uses: Uses, most: number, groupOf: (use: number) => number): Uses {
  const taken = new Map<number, number>();
  const sample = shuffled(uses).filter((use) => {
    const count = taken.get(groupOf(use)) ?? 0;
    taken.set(groupOf(use), count + 1);
    return count < most;
  });
  return uses.pick(sample.sort());
}

// Rank and position share one number, so that millions of uses sort with no comparator.
function byRank(order: Uint32Array, rankOf: (use: number) => number): Uint32Array {
  const keys = new Float64Array(order.length).map((_, at) => rankOf(order[at]) * order.length + at);
  keys.sort();
  return order.map((_, at) => order[keys[at] % order.length]);
}
