import { placesOf } from "../numeric/indices";
import { NEIGHBOURS } from "./backend";
import { type WordCounts } from "./vocabulary";

/** A word is stable when more of its neighbours than this are the same in both periods. */
const STABLE = 5;
/** Thin rows seldom reach that, and need the hard constraint most, so it ties words with more than this. */
export const RELATED = 1;

function stableBetween(
  now: Int32Array,
  later: Int32Array,
  laterRow: Int32Array,
  threshold: number,
): Uint8Array {
  const stable = new Uint8Array(laterRow.length);
  // Shifted by one, so that -1, for a missing neighbour, has a slot that is never marked.
  const neighbourOf = new Int32Array(later.length / NEIGHBOURS + 1).fill(-1);
  for (let row = 0; row < laterRow.length; row++) {
    if (laterRow[row] < 0) continue;
    for (let at = laterRow[row] * NEIGHBOURS, end = at + NEIGHBOURS; at < end; at++)
      neighbourOf[later[at] + 1] = row;
    neighbourOf[0] = -1;
    let shared = 0;
    for (let at = row * NEIGHBOURS, end = at + NEIGHBOURS; at < end && now[at] >= 0; at++)
      shared += +(neighbourOf[laterRow[now[at]] + 1] === row);
    stable[row] = +(shared > threshold);
  }
  return stable;
}

/** Equations 1 to 5. For each period, by row: 1 if the word is stable between it and the next. */
export function findStableWords(
  periods: readonly Pick<WordCounts, "words">[],
  neighbours: readonly Int32Array[],
  threshold = STABLE,
): Uint8Array[] {
  return periods.map(({ words }, period) => {
    if (period === periods.length - 1) return new Uint8Array(words.length);
    const places = placesOf(periods[period + 1].words);
    const laterRow = words.map((word) => (word < places.length ? places[word] : -1));
    return stableBetween(neighbours[period], neighbours[period + 1], laterRow, threshold);
  });
}
