import { DEFAULT_CHOICES } from "../../corpus/choices";
import type { Corpus } from "../../corpus/corpus";
import { type Item, type Query, type ResolvedQuery, resolveQuery } from "../../corpus/text/query";
import { wordAt } from "../../corpus/words/word-ids";
import type { WordSpace } from "../../model/word-space";
import { Speller } from "./spelling";

/** Finds what was typed among a corpus's words, or a model's where it came without texts. */
export class WordFinder {
  readonly vocabulary: Pick<Corpus, "words" | "choices">;
  private speller?: Speller;

  constructor(
    readonly space: WordSpace | undefined,
    corpus: Corpus | undefined,
  ) {
    this.vocabulary = corpus ?? { words: space!.embedding.words, choices: DEFAULT_CHOICES };
  }

  resolve({ any, near }: Query): ResolvedQuery {
    const inAnyCase = (typed: string): string => {
      const [item] = resolveQuery(this.vocabulary, { any: [typed] }).items;
      if (item.kind !== "word" || item.words.length > 0) return typed;
      const lower = item.label.toLowerCase();
      return this.complete(lower).find((word) => word.toLowerCase() === lower) ?? typed;
    };
    return resolveQuery(this.vocabulary, {
      any: any.map(inAnyCase),
      near: near && { ...near, any: near.any.map(inAnyCase) },
    });
  }

  /** The words that it takes in, or is made of. */
  wordsOf({ words, phrases }: Pick<Item, "words" | "phrases">): string[] {
    const ids = [...words, ...phrases.flatMap(({ slots }) => slots.flatMap((ids) => ids ?? []))];
    return [...new Set(ids)].map((id) => wordAt(this.vocabulary, id));
  }

  complete(typed: string): string[] {
    return this.spelling.complete(typed);
  }

  /** Queries like this one, with known words in place of one that is not. */
  respellings({ label, lacking, kind }: Item): string[] {
    if (kind === "pattern" || lacking.length > 1) return [];
    const [word = label] = lacking;
    if (kind === "phrase" && lacking.length === 0) return [];
    const near = this.spelling.near(word).filter((other) => other !== word);
    return near.map((other) =>
      label
        .split(" ")
        .map((part) => (part === word ? other : part))
        .join(" "),
    );
  }

  private get spelling(): Speller {
    return (this.speller ??= new Speller(
      this.space?.present() ?? this.vocabulary.words.filter(Boolean),
    ));
  }
}
