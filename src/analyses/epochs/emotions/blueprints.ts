import { sum } from "simple-statistics";
import { isWithin, type YearSpan } from "../../../corpus/years";
import { range } from "../../../numeric/indices";
import { addUses, type EmotionCounts, noUses } from "./count-emotions";
import { CATEGORIES, hasTag } from "./lexicon";

export interface Blueprint extends YearSpan {
  /** By category. A word in two categories counts in each. */
  uses: number[];
  /** By category. They add up to 1, as in the paper's Table 12. Null with too few uses. */
  shares: number[] | null;
}

export interface WordUses {
  word: string;
  uses: number;
}

const WORDS_SHOWN = 20;
/** Ten shares of fewer uses than this would be mostly chance. */
export const FEWEST_SHARED = 20;

export function sharesOf(uses: number[]): number[] | null {
  const total = sum(uses);
  return total > 0 ? uses.map((count) => count / total) : null;
}

function usesByWord({ words, dates, uses }: EmotionCounts, span: YearSpan): Float64Array {
  const totals = new Float64Array(words.length);
  dates.forEach((date, index) => {
    if (!isWithin(date, span)) return;
    for (let word = 0; word < words.length; word++)
      totals[word] += uses[index * words.length + word];
  });
  return totals;
}

export function blueprintOf(counts: EmotionCounts, { from, to }: YearSpan): Blueprint {
  const uses = noUses();
  const byWord = usesByWord(counts, { from, to });
  byWord.forEach((count, word) => addUses(uses, counts.tags[word], count));
  return { from, to, uses, shares: sum([...byWord]) >= FEWEST_SHARED ? sharesOf(uses) : null };
}

/** By category: the words that its figure for a span mostly rests on. */
export function wordsBehind(counts: EmotionCounts, span: YearSpan): WordUses[][] {
  const uses = usesByWord(counts, span);
  const used = range(0, uses.length)
    .filter((word) => uses[word] > 0 && counts.words[word])
    .sort((a, b) => uses[b] - uses[a]);
  return CATEGORIES.map((_, category) =>
    used
      .filter((word) => hasTag(counts.tags[word], category))
      .slice(0, WORDS_SHOWN)
      .map((word) => ({ word: counts.words[word], uses: uses[word] })),
  );
}
