import { sum } from "simple-statistics";
import { stopWordsFor } from "../../corpus/words/stop-words";
import { Shortlist } from "../../numeric/shortlist";
import type { TrainingSet } from "../training-set";

/** The commonest words are looked at. Rarer ones have poor neighbours early in a run. */
const CANDIDATES = 1500;
const SHORTEST = 5;

/**
 * A model word to follow for a user who has named none: one that most periods use, and whose share of the
 * text moved most. That is all that is known before training.
 */
export async function suggestWord(
  { vocabulary, counts, rows }: TrainingSet,
  spell: (word: number) => string,
): Promise<number> {
  const words = [...vocabulary.words.subarray(0, CANDIDATES).keys()];
  const stopWords = await stopWordsFor(words.map(spell));
  const sizes = counts.map((own) => own.reduce((total, count) => total + count, 0));
  const half = Math.ceil(counts.length / 2);
  const best = new Shortlist<number>(1);
  for (const word of words) {
    const uses = counts.map((own) => own[word]);
    const periods = rows.filter((own, period) => uses[period] >= own.counts.at(-1)!).length;
    const [early, late] = [0, half].map(
      (from) =>
        (sum(uses.slice(from, from + half)) + 1) / (sum(sizes.slice(from, from + half)) + 1),
    );
    const isPlain = stopWords.has(spell(word)) || spell(word).length < SHORTEST;
    if (periods > 0)
      best.add(
        word,
        (isPlain ? 0 : Math.abs(Math.log(late / early))) * (periods / rows.length) ** 4,
      );
  }
  return best.items[0] ?? rows.find((own) => own.words.length > 0)!.words[0];
}
