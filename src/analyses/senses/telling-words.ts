import { BREAK } from "../../corpus/corpus";
import { type Contexts, wordAt } from "../../corpus/text/contexts";
import { Shortlist } from "../../numeric/shortlist";
import { logLikelihood } from "../../numeric/statistics/association";

const WORDS = 7;
const REACH = 6;
const FEWEST_DOCUMENTS = 2;

/**
 * For each sense, the ids of the words that stand by its uses more than by the others'. A word counts
 * once a document. A lone sense is set against the whole corpus, whose `counts` are given.
 */
export function tellingWords(
  contexts: Contexts,
  uses: { sense: number; document: number }[],
  {
    senses,
    counts,
    accept,
  }: { senses: number; counts: Uint32Array; accept(word: number): boolean },
): number[][] {
  const held = Array.from(
    { length: senses },
    () => new Map<number, { count: number; last: number }>(),
  );
  const isOneFile = new Set(uses.map(({ document }) => document)).size < 10;
  uses.forEach(({ sense, document }, use) => {
    const unit = isOneFile ? use : document;
    for (let offset = -REACH; offset <= REACH && sense >= 0; offset++) {
      const word = offset === 0 ? BREAK : wordAt(contexts, use, offset);
      const seen = held[sense].get(word);
      if (word !== BREAK && seen?.last !== unit)
        held[sense].set(word, { count: (seen?.count ?? 0) + 1, last: unit });
    }
  });
  const sizes = held.map((words) => [...words.values()].reduce((sum, { count }) => sum + count, 0));
  const isLone = sizes.filter(Boolean).length < 2;
  const all = [...(isLone ? counts : sizes)].reduce((a, b) => a + b, 0);
  return held.map((words, sense) => {
    const best = new Shortlist<number>(WORDS);
    for (const [word, { count }] of words) {
      if (count < FEWEST_DOCUMENTS || !accept(word)) continue;
      const anywhere = isLone
        ? counts[word]
        : held.reduce((sum, other) => sum + (other.get(word)?.count ?? 0), 0);
      const score = logLikelihood(count, sizes[sense], Math.max(count, anywhere), all);
      if (score > 0) best.add(word, score);
    }
    return best.items;
  });
}
