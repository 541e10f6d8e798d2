// How many uses of each row are held in memory, and when.
import type { WordCounts } from "./vocabulary";

/** The most uses that a row learns from. With a fifth of them, its neighbours are mostly chance. */
export const MOST_USES = 400;
/** The constraints move rows little, so this many serve them. */
const FEWEST_USES = 80;
/** Every thread reads the whole text for each turn, so more threads must mean fewer turns. */
const CONTEXTS_A_THREAD = 40e6;

/** Some model words: from one, and before another. */
export interface Turn {
  from: number;
  to: number;
}

export interface BagPlan {
  /** The words that are fitted together, each row on up to `MOST_USES`. None if all fit at once. */
  turns: Turn[];
  /** The most uses of a row while all words are held. */
  usesKept: number;
  /** The most that are held at any time. */
  contexts: number;
}

export function bagPlanFor(
  rows: readonly WordCounts[],
  window: number,
  threads: number,
  room = CONTEXTS_A_THREAD * Math.max(2, threads),
): BagPlan {
  const all = contextsGathered(rows, window, MOST_USES);
  if (all <= room) return { turns: [], usesKept: MOST_USES, contexts: all };
  let [usesKept, contexts] = [MOST_USES, all];
  while (contexts > room && usesKept > FEWEST_USES) {
    usesKept = Math.max(FEWEST_USES, Math.floor(usesKept * 0.8));
    contexts = contextsGathered(rows, window, usesKept);
  }
  const turns = evenTurns(rows, Math.ceil(all / room));
  return { turns, usesKept, contexts: Math.max(contexts, all / turns.length) };
}

export function contextsGathered(
  rows: readonly WordCounts[],
  window: number,
  kept: number,
): number {
  let uses = 0;
  for (const { counts } of rows)
    for (let row = 0; row < counts.length; row++) uses += Math.min(counts[row], kept);
  return 2 * window * uses;
}

/** Each has about as many uses to hold. */
function evenTurns(rows: readonly WordCounts[], count: number): Turn[] {
  const last = Math.max(...rows.map(({ words }) => words.reduce((a, b) => Math.max(a, b), 0)));
  const uses = new Float64Array(last + 1);
  for (const { words, counts } of rows)
    words.forEach((word, row) => (uses[word] += Math.min(counts[row], MOST_USES)));
  const total = uses.reduce((a, b) => a + b);
  const turns: Turn[] = [];
  for (let word = 0, passed = 0; word <= last; word++) {
    passed += uses[word];
    if (passed * count >= total * (turns.length + 1))
      turns.push({ from: turns.at(-1)?.to ?? 0, to: word + 1 });
  }
  return turns;
}

/** Where a turn's words are among a period's rows. */
export function placesIn({ words }: WordCounts, { from, to }: Turn): Int32Array {
  return words
    .map((_, place) => place)
    .filter((place) => words[place] >= from && words[place] < to);
}

export function rowsIn(rows: WordCounts, turn: Turn): WordCounts {
  const places = placesIn(rows, turn);
  return {
    words: places.map((place) => rows.words[place]),
    counts: new Uint32Array(places.map((place) => rows.counts[place])),
  };
}
