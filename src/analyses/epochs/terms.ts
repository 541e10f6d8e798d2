import type { Corpus } from "../../corpus/corpus";
import { queryWord, wordId, wordsOfText } from "../../corpus/words/reading";
import { InputError } from "../../ports/input-error";
import { MAX_TERMS } from "./choices";

/** A word or phrase as the corpus's word ids. It has none if the corpus lacks one of its words. */
export interface Term {
  label: string;
  words: number[];
}

/** The commonest words follow grammar and genre more than subject. */
const COMMONEST = 100;
export const DEFAULT_TERMS = 750;
const LONGEST_TERM = 200;

/** Numbers are left out as well: a year's own number always rises in that year. */
export function isTermLike(word: string, isStopWord: (word: string) => boolean): boolean {
  return /\p{L}/u.test(word) && !isStopWord(word);
}

/** From a vocabulary in order of frequency. */
export function defaultTerms(words: string[], isStopWord: (word: string) => boolean): string[] {
  const terms: string[] = [];
  const first = Math.min(COMMONEST, Math.floor(words.length / 10));
  for (let id = first; id < words.length && terms.length < DEFAULT_TERMS; id++)
    if (isTermLike(words[id], isStopWord)) terms.push(words[id]);
  return terms;
}

/** A typed word or phrase, spelt as the corpus spells it. */
export function findTerm(corpus: Corpus, typed: string): Term {
  const exact = wordId(corpus, typed);
  const id = exact >= 0 ? exact : wordId(corpus, queryWord(typed, corpus.choices));
  if (id >= 0) return { label: corpus.words[id], words: [id] };
  const words = wordsOfText(corpus, typed).map((read) => read.id);
  // The corpus keeps no numbers, and "article 5" must not pass for "article".
  if (words.length < 2 || words.includes(-1) || /(^|\s)\p{N}+(\s|$)/u.test(typed))
    return { label: typed, words: [] };
  return { label: words.map((word) => corpus.words[word]).join(" "), words };
}

/** Reads a list as people paste it: a term a line, or with commas, semicolons or tabs between. */
export function parseTerms(text: string): string[] {
  const terms = text
    .normalize("NFC")
    .split(/[\r\n,;\t，、；]+/)
    .map((term) => term.replace(/^[\s"“”•*-]+|[\s"“”]+$/g, "").replace(/^\d+[.)]\s+/, ""))
    .map((term) => term.replace(/\s+/g, " "))
    .filter(Boolean);
  const distinct = [...new Set(terms)];
  if (distinct.length > MAX_TERMS)
    throw new InputError(`The list has ${distinct.length} terms, and the limit is ${MAX_TERMS}.`);
  const long = distinct.find((term) => term.length > LONGEST_TERM);
  if (long)
    throw new InputError(
      `"${long.slice(0, 40)}…" is too long for a term. Put each term on a line of its own.`,
    );
  return distinct;
}

/** Finds the terms that begin at a place in a chunk. */
export class TermMatcher {
  private readonly byFirstWord: (number[] | undefined)[];

  constructor(readonly terms: number[][]) {
    const last = terms.reduce((most, words) => Math.max(most, words[0] ?? 0), 0);
    this.byFirstWord = new Array<number[] | undefined>(last + 1).fill(undefined);
    terms.forEach((words, term) => {
      if (words.length > 0) (this.byFirstWord[words[0]] ??= []).push(term);
    });
  }

  forEachAt(tokens: Uint32Array, at: number, end: number, found: (term: number) => void): void {
    const candidates = tokens[at] < this.byFirstWord.length && this.byFirstWord[tokens[at]];
    if (!candidates) return;
    for (const term of candidates) {
      const words = this.terms[term];
      let length = 1;
      while (length < words.length && at + length < end && tokens[at + length] === words[length])
        length++;
      if (length === words.length) found(term);
    }
  }
}
