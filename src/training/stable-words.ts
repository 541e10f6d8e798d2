import { placesOf } from "../numeric/indices";
import { NEIGHBOURS } from "./backend";
import { type WordCounts } from "./vocabulary";

/** A word is stable when more of its neighbours than this are the same in both periods. */
const STABLE = 5;
/** Thin rows seldom reach that, and need the hard constraint most, so it ties words with more than this. */
export const RELATED = 1;

/** Equations 1 to 5. For each period, by row: 1 if the word is stable between it and the next. */
export function findStableWords(
  periods: readonly WordCounts[],
  neighbours: readonly Int32Array[],
  threshold = STABLE,
): Uint8Array[] {
  return periods.map(({ words }, period) => {
    const stable = new Uint8Array(words.length);
    if (period === periods.length - 1) return stable;
    const laterPlaces = placesOf(periods[period + 1].words);
    const laterRow = words.map((word) => (word < laterPlaces.length ? laterPlaces[word] : -1));
    const [now, later] = [neighbours[period], neighbours[period + 1]];
    // Shifted by one, so that -1, for a missing neighbour, has a slot that is never marked.
    const neighbourOf = new Int32Array(periods[period + 1].words.length + 1).fill(-1);
    for (let row = 0; row < words.length; row++) {
      if (laterRow[row] < 0) continue;
      for (let k = 0; k < NEIGHBOURS; k++)
        neighbourOf[later[laterRow[row] * NEIGHBOURS + k] + 1] = row;
      neighbourOf[0] = -1;
      let shared = 0;
      for (let k = 0; k < NEIGHBOURS; k++) {
        const neighbour = now[row * NEIGHBOURS + k];
        if (neighbour >= 0) shared += Number(neighbourOf[laterRow[neighbour] + 1] === row);
      }
      stable[row] = Number(shared > threshold);
    }
    return stable;
  });
}
