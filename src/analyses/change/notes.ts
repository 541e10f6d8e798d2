import { median } from "simple-statistics";
import type { Corpus } from "../../corpus/corpus";
import type { StopWords } from "../../corpus/words/stop-words";
import { RARE } from "../contexts/sample";
import type { Design } from "./design";
import { directionCosine } from "./directions";
import type { WordTest } from "./word-test";

/** What a reader should know of a word before trusting its change. */
export const NOTES = ["stop", "common", "name", "noise", "narrow"] as const;
export type Note = (typeof NOTES)[number];

const COMMONEST = 150;
/** Where more words than this have capitals, as German nouns do, a capital marks no name. */
const MOST_NAMES = 0.35;
/** A short word that is among this many commonest is a real one, unless it is a lone letter. */
const FAMILIAR = 1000;
/** The rare words are the rarest that together make up this share of the text. */
const RARE_SHARE = 0.02;
const FEW_DOCUMENTS = 10;
/**
 * A habit: a side in fewer units than this, or with this share of its uses from an author who has no
 * more than that of its text.
 */
export const HABIT = { units: 5, uses: 0.75, text: 0.33 };
/**
 * The odd words around a fragment, or around a word that may be misread: at least this share, and
 * so many times that of the corpus's usual word, since scans and languages differ.
 */
const FRAGMENT = { letters: 4, odd: 0.13, timesUsual: 3 };
const SUSPECT = { odd: 0.095, timesUsual: 2 };
const TIMES_OTHER_SIDE = 1.5;
/** A misprint's original is this much commoner. Their contexts agree this well, on one side only. */
const ORIGINAL = { commoner: 10, agreement: 0.75, ifSuspect: 0.5, gap: 0.35 };

/** By word id: 1 for the rare words and the scraps, which is what misread text is made of. */
export function oddWords({ words, counts }: Corpus, stopWords: StopWords): Uint8Array {
  let common = (1 - RARE_SHARE) * counts.reduce((sum, count) => sum + count, 0);
  return Uint8Array.from(words.slice(0, RARE), (word, id) =>
    Number((common -= counts[id]) < 0 || (isScrap(word) && !stopWords.has(word))),
  );
}

export function noteFinder(
  tests: WordTest[],
  corpus: Corpus,
  stopWords: StopWords,
): (test: WordTest) => Note[] {
  const capitalised = ({ id }: WordTest): boolean => corpus.capitalised[id] > 0.5;
  const capitalsTell = tests.filter(capitalised).length <= MOST_NAMES * tests.length;
  const [isGarbled, isSuspect] = [FRAGMENT, SUSPECT].map((rule) => garbledFinder(tests, rule));
  const isMisprint = misprintFinder(tests, corpus, isSuspect);
  return (test) => {
    const word = corpus.words[test.id];
    const stop = stopWords.has(word);
    const doubtful = !stop && (test.id >= FAMILIAR || word.length === 1 || isSuspect(test));
    const isFragment = word.length <= FRAGMENT.letters && isGarbled(test);
    const reasons: [Note, boolean][] = [
      ["stop", stop],
      ["common", !stop && test.id < COMMONEST],
      ["name", capitalsTell && capitalised(test)],
      ["noise", (doubtful && isScrap(word)) || (!stop && isFragment) || isMisprint(test)],
    ];
    return reasons.filter(([, holds]) => holds).map(([note]) => note);
  };
}

/** Numbers, and stray letters of an alphabet. In other scripts one character may be a word. */
function isScrap(word: string): boolean {
  return /\p{N}/u.test(word) || /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]{1,2}$/u.test(word);
}

/** Finds words of which one side stands in badly read text, and the other does not. */
function garbledFinder(tests: WordTest[], rule: typeof SUSPECT): (test: WordTest) => boolean {
  const shares = tests.flatMap(({ oddShares }) => oddShares);
  const least = Math.max(rule.odd, shares.length && rule.timesUsual * median(shares));
  return ({ oddShares }) =>
    Math.max(...oddShares) >= Math.max(least, TIMES_OTHER_SIDE * Math.min(...oddShares));
}

/** Finds words that on one side stand for a far commoner one with a letter changed, split or lost. */
function misprintFinder(
  tests: WordTest[],
  { words, counts }: Corpus,
  isSuspect: (test: WordTest) => boolean,
): (test: WordTest) => boolean {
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
        const [before, after] = [0, 1].map((side) =>
          directionCosine(test.settings[side], original.settings[side]),
        );
        const least = isSuspect(test) ? ORIGINAL.ifSuspect : ORIGINAL.agreement;
        return Math.max(before, after) >= least && Math.abs(before - after) >= ORIGINAL.gap;
      });
}

/** Notes a side that rests on a handful of documents, or on one author, when it had more to draw on. */
export function spreadNotes({ cells, units, authors }: Design): (test: WordTest) => Note[] {
  const sidesAt = (cut?: number): { units: number; oneAuthor: number }[] =>
    [0, 1].map((side) => {
      const isOwn = (cell: number): boolean =>
        (cut === undefined ? cell % 2 : Number(cell >= cut)) === side;
      const lengths = new Map<number, number>();
      let [count, total] = [0, 0];
      units.units.group.forEach((cell, unit) => {
        if (!isOwn(cell)) return;
        const [author, length] = [authors?.[unit] ?? -1, units.units.length[unit]];
        if (author >= 0) lengths.set(author, (lengths.get(author) ?? 0) + length);
        count++;
        total += length;
      });
      return {
        units: count,
        oneAuthor: [...lengths.values()].reduce((a, b) => Math.max(a, b), 0) / total,
      };
    });
  const known: ReturnType<typeof sidesAt>[] = [];
  return (test) => {
    const free = test.free ?? test.all;
    const cut = free.timing?.cut;
    const isNarrow = (known[cut ?? cells.length] ??= sidesAt(cut)).some(
      (whole, side) =>
        free.units[side] < Math.min(FEW_DOCUMENTS, whole.units / 2) ||
        (free.oneAuthor[side] >= HABIT.uses && whole.oneAuthor <= HABIT.text),
    );
    return isNarrow ? ["narrow"] : [];
  };
}
