import { stopWordsFor } from "../../corpus/words/stop-words";
import { Shortlist } from "../../numeric/shortlist";
import type { TrainingSet } from "../training-set";

/** The commonest words are looked at. Rarer ones have poor neighbours early in a run. */
const CANDIDATES = 1500;
const SHORTEST = 5;
const AMPLE_USES = 20;

/**
 * A model word to follow for a user who has named none: one that most periods use, and the later ones
 * all more than the earlier. A word that spreads has often gained a use, and a name seldom lasts so long.
 */
export async function suggestWord(
  { vocabulary, counts, rows }: TrainingSet,
  spell: (word: number) => string,
): Promise<number> {
  const words = [...vocabulary.words.subarray(0, CANDIDATES).keys()];
  const stopWords = await stopWordsFor(words.map(spell));
  const sizes = counts.map((own) => own.reduce((total, count) => total + count, 0));
  const filled = [...rows.keys()].filter((period) => rows[period].words.length > 0);
  const half = Math.floor(filled.length / 2);
  const best = new Shortlist<number>(1);
  for (const word of words) {
    const present = filled.filter((at) => counts[at][word] >= rows[at].counts.at(-1)!).length;
    const ample = filled.filter((period) => counts[period][word] >= AMPLE_USES).length;
    if (present === 0 || stopWords.has(spell(word)) || spell(word).length < SHORTEST) continue;
    const shares = filled.map((period) => (counts[period][word] + 1) / sizes[period]);
    const [early, late] = [shares.slice(0, half), shares.slice(half)];
    const rise = Math.min(...late) / Math.max(...(half > 0 ? early : late));
    best.add(word, rise * ((present + ample) / 2 / filled.length) ** 8);
  }
  return best.items[0] ?? rows[filled[0]].words[0];
}
