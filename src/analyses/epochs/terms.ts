import { InputError } from "../../ports/input-error";
import { MAX_TERMS } from "./choices";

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

/** Reads a list as people paste it: a term a line, or with commas, semicolons or tabs between. */
export function parseTerms(text: string): string[] {
  const terms = text
    .normalize("NFC")
    .split(/[\r\n,;\t，、；]+/)
    // A star is a bullet only where it stands apart: "*ism" is a pattern.
    .map((term) => term.replace(/^(?:[\s"“”•-]|\*+(?=\s|$))+|[\s"“”]+$/g, ""))
    .map((term) => term.replace(/^\d+[.)]\s+/, ""))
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
