import { BREAK } from "../../../corpus/corpus";
import { wordAt } from "../../../corpus/text/contexts";
import type { Dated } from "../points";

/** Words on each side, not counting those that are passed over. */
const WINDOW = 5;
const FEWEST_USES = 2;
const MOST_WORDS = 1000;
/** The cost grows with them, so more periods than this are joined. */
const MOST_STEPS = 12;

/** What SCAN knows of some uses: each is a bag of context words at a step in time. */
export interface Bags {
  /** By use, its words, which are numbered from 0. */
  words: number[][];
  times: number[];
  vocabulary: number;
  steps: number;
}

export function bagsOf({ contexts, periods }: Dated, accept: (word: number) => boolean): Bags {
  const all = periods.map((_, use) => {
    const side = (hand: number): number[] => {
      const taken: number[] = [];
      for (let k = 1; k <= contexts.reach && taken.length < WINDOW; k++) {
        const word = wordAt(contexts, use, hand * k);
        if (word !== BREAK && accept(word)) taken.push(word);
      }
      return taken;
    };
    return [...new Set([...side(-1), ...side(1)])];
  });
  const counts = new Map<number, number>();
  for (const word of all.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => count >= FEWEST_USES).sort((a, b) => b[1] - a[1]);
  const numbers = new Map(kept.slice(0, MOST_WORDS).map(([word], number) => [word, number]));
  const [first, last] = [Math.min(...periods), Math.max(...periods)];
  const joined = Math.ceil((last - first + 1) / MOST_STEPS);
  const stepOf = (period: number): number => Math.floor((period - first) / joined);
  return {
    words: all.map((bag) => bag.flatMap((word) => numbers.get(word) ?? [])),
    times: periods.map(stepOf),
    vocabulary: numbers.size,
    steps: stepOf(last) + 1,
  };
}

/** The prior of every sense's words, as counts: half a use of each word, shared out by frequency. */
export function wordPrior({ words, vocabulary }: Bags): Float64Array {
  const all = words.flat();
  const prior = new Float64Array(vocabulary);
  for (const word of all) prior[word] += (0.5 * vocabulary) / all.length;
  return prior;
}
