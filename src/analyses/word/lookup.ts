import type { Corpus } from "../../corpus/corpus";
import { queryWord, wordId } from "../../corpus/words/reading";
import type { WordSpace } from "../../model/word-space";
import { Speller } from "./spelling";

export interface Lookup {
  /** As the study spells it. */
  word: string;
  hasVectors: boolean;
  /** In the whole corpus. Absent where there is none, as for imported vectors. */
  uses?: number;
  /** Known words spelt like it, where it has no vectors. */
  near: string[];
}

/** Finds what was typed among a model's words, or a corpus's where there is no model yet. */
export class WordFinder {
  private speller?: Speller;

  constructor(
    private readonly space: WordSpace | undefined,
    private readonly corpus: Corpus | undefined,
  ) {}

  find(typed: string): Lookup {
    const word = this.spellingOf(typed);
    const { corpus } = this;
    const hasVectors = this.space?.has(word) ?? false;
    const uses = corpus && (corpus.counts[wordId(corpus, word)] ?? 0);
    const near = hasVectors ? [] : this.spelling.near(word).filter((other) => other !== word);
    return { word, hasVectors, uses, near };
  }

  complete(typed: string): string[] {
    return this.spelling.complete(typed);
  }

  /** The spelling as typed comes first: imported vectors may hold both "Bush" and "bush". */
  private spellingOf(typed: string): string {
    const { space, corpus } = this;
    const read = queryWord(typed, corpus?.choices) || typed.trim();
    const isKnown = (word: string): boolean =>
      Boolean(space?.has(word) || (corpus && wordId(corpus, word) >= 0));
    const known = [typed.trim(), read].find(isKnown);
    const inAnyCase = (word: string): boolean => word.toLowerCase() === read.toLowerCase();
    return known ?? this.complete(read).find(inAnyCase) ?? read;
  }

  private get spelling(): Speller {
    return (this.speller ??= new Speller(this.space?.present() ?? this.corpus?.words ?? []));
  }
}

/** Why a word has no vectors, in the user's words. */
export function whyMissing({ word, uses }: Lookup, minCount?: number): string {
  if (uses === undefined) return `These vectors do not include “${word}”.`;
  if (uses === 0) return `“${word}” does not occur in the texts.`;
  const counted = `“${word}” has ${uses.toLocaleString("en")} ${uses === 1 ? "use" : "uses"} in the texts`;
  if (minCount === undefined) return `${counted}.`;
  return `${counted}, and in every period of this model it is under the minimum of ${minCount} that a word needs to have neighbours.`;
}
