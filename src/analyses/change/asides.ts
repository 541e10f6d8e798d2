import type { Corpus } from "../../corpus/corpus";
import type { StopWords } from "../../corpus/words/stop-words";
import { bearingCosine, bearingOf } from "./bearings";
import type { WordTest } from "./word-test";

/** Why a word's change is probably not one of meaning. */
export const ASIDES = ["stop", "common", "name", "noise", "narrow"] as const;
export type Aside = (typeof ASIDES)[number];

const COMMONEST = 150;
/** Where more words than this have capitals, as German nouns do, a capital marks no name. */
const MOST_NAMES = 0.35;
/** A short word that is among this many commonest is a real one, unless it is a lone letter. */
const FAMILIAR = 1000;
const FEW_DOCUMENTS = 10;
const FRAGMENT = { letters: 4, besideRare: 0.3 };
/** A misprint's original is this much commoner. Their contexts agree this well, on one side only. */
const ORIGINAL = { commoner: 10, agreement: 0.75, gap: 0.35 };

/** `units` is how many each cell has. */
export function asideFinder(
  tests: WordTest[],
  corpus: Corpus,
  stopWords: StopWords,
  units: number[],
): (test: WordTest) => Aside[] {
  const capitalised = ({ id }: WordTest): boolean => corpus.capitalised[id] > 0.5;
  const capitalsTell = tests.filter(capitalised).length <= MOST_NAMES * tests.length;
  const isMisprint = misprintFinder(tests, corpus);
  return (test) => {
    const word = corpus.words[test.id];
    const stop = stopWords.has(word);
    const doubtful = !stop && (test.id >= FAMILIAR || word.length === 1);
    const reasons: [Aside, boolean][] = [
      ["stop", stop],
      ["common", !stop && test.id < COMMONEST],
      ["name", capitalsTell && capitalised(test)],
      ["noise", (doubtful && (isScrap(word) || isFragment(word, test))) || isMisprint(test)],
      ["narrow", isNarrow(test, units)],
    ];
    return reasons.filter(([, holds]) => holds).map(([aside]) => aside);
  };
}

/** Numbers, and stray letters of an alphabet. In other scripts one character may be a word. */
function isScrap(word: string): boolean {
  return /\p{N}/u.test(word) || /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]{1,2}$/u.test(word);
}

/** A piece of a broken word stands beside the other piece, which is seldom a word itself. */
function isFragment(word: string, { besideRare }: WordTest): boolean {
  return word.length <= FRAGMENT.letters && besideRare >= FRAGMENT.besideRare;
}

/** Finds words that on one side stand for a far commoner one with a letter changed, split or lost. */
function misprintFinder(tests: WordTest[], { words, counts }: Corpus): (test: WordTest) => boolean {
  const spoilt = (word: string, mark: string, letters = 1): string[] =>
    Array.from(word, (_, at) => word.slice(0, at) + mark + word.slice(at + letters));
  const originals = new Map<string, WordTest[]>();
  for (const test of tests)
    for (const key of [...spoilt(words[test.id], "?"), ...spoilt(words[test.id], "")])
      originals.set(key, [...(originals.get(key) ?? []), test]);
  return (test) =>
    [words[test.id], ...spoilt(words[test.id], "?"), ...spoilt(words[test.id], "?", 2)]
      .flatMap((key) => originals.get(key) ?? [])
      .filter(({ id }) => counts[id] >= ORIGINAL.commoner * counts[test.id])
      .some((original) => {
        const [before, after] = (["before", "after"] as const).map((side) =>
          bearingCosine(bearingOf(test.bearings, side), bearingOf(original.bearings, side)),
        );
        return (
          Math.max(before, after) >= ORIGINAL.agreement && Math.abs(before - after) >= ORIGINAL.gap
        );
      });
}

/** Whether one side rests on a handful of documents, when it had many more to draw on. */
function isNarrow({ units: own, timing }: WordTest, units: number[]): boolean {
  return [0, 1].some((side) => {
    const onSide = (counts: number[]): number =>
      counts.reduce((sum, count, cell) => {
        const cellSide = timing ? Number(cell >= timing.cut) : cell % 2;
        return cellSide === side ? sum + count : sum;
      }, 0);
    return onSide(own) < Math.min(FEW_DOCUMENTS, onSide(units) / 2);
  });
}
