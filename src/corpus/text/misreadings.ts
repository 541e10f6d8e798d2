import type { Task } from "../../ports/task";
import type { Corpus } from "../corpus";
import { knownFrom } from "../words/sentence-filter";
import type { Text } from "./text";

/** Latin letters that scanners take for one another. Model-labelled. */
const LOOK_ALIKES =
  "c/e e/o a/o c/o a/e h/b h/k h/n i/l i/t i/j l/t f/t f/s n/u n/m n/r v/y v/w u/v g/q rn/m li/h ii/u ii/n cl/d vv/w";
const SWAPS = LOOK_ALIKES.split(" ").flatMap((pair) => {
  const [a, b] = pair.split("/");
  return [
    [a, b],
    [b, a],
  ];
});
const TIMES_COMMONER = 50;
const SHORTEST = 3;
const EXAMPLES = 5;

export interface PeriodMisreadings {
  label: string;
  tokens: number;
  misread: number;
  /** The commonest, each with the word that it resembles. */
  examples: [misread: string, meant: string][];
}

/**
 * Rare words that are one look-alike letter from a far commoner word, with that word. Rarity alone
 * would blame the scanner for every name and new word. Rare is under `known` uses.
 */
export function likelyMisreadings(
  { words, counts }: Corpus,
  known = knownFrom(counts.reduce((sum, count) => sum + count, 0)),
): Map<number, number> {
  const rare = new Map<string, number>();
  for (let id = words.length - 1; id >= 0 && counts[id] < known; id--) rare.set(words[id], id);
  const meant = new Map<number, number>();
  for (let common = 0; counts[common] >= TIMES_COMMONER; common++) {
    const word = words[common];
    if (word.length < SHORTEST) continue;
    for (const [from, to] of SWAPS)
      for (let at = word.indexOf(from); at >= 0; at = word.indexOf(from, at + 1)) {
        const id = rare.get(word.slice(0, at) + to + word.slice(at + from.length));
        if (id !== undefined && !meant.has(id) && counts[common] >= TIMES_COMMONER * counts[id])
          meant.set(id, common);
      }
  }
  return meant;
}

export async function misreadingsByPeriod(text: Text, task?: Task): Promise<PeriodMisreadings[]> {
  const { words } = text.corpus;
  const suspects = [...likelyMisreadings(text.corpus)];
  const targets = suspects.map(([id]) => ({ words: [id], phrases: [] }));
  const counted = await text.countByPeriod({ of: { targets } }, undefined, task);
  return text.periods.map(({ label, tokens }, period) => {
    const { uses } = counted[period];
    const found = [...uses.keys()].filter((at) => uses[at] > 0).sort((a, b) => uses[b] - uses[a]);
    return {
      label,
      tokens,
      misread: uses.reduce((sum, count) => sum + count, 0),
      examples: found
        .slice(0, EXAMPLES)
        .map((at) => [words[suspects[at][0]], words[suspects[at][1]]]),
    };
  });
}
