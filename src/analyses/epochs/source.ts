import type { OnProgress } from "../../ports/task";
import type { EmotionCounts } from "./emotions/count-emotions";
import type { Lexicon } from "./emotions/lexicon";
import type { TermTable } from "./term-table";

/** A language's function words. */
export interface FunctionWords {
  /** ISO 639-3. Absent if it could not be told. */
  language?: string;
  has(word: string): boolean;
}

/** What terms are counted in: a corpus, or Google Books Ngram files. */
export interface TermSource {
  language?: string;
  /** What was left out, and why. */
  notices: string[];
  defaultTerms: string[];
  /** A term's label in tables. Spellings of the same term share one. */
  labelOf(typed: string): string;
  count(labels: string[], onProgress?: OnProgress): Promise<TermTable>;
  countEmotions(lexicon: Lexicon, near?: string[], onProgress?: OnProgress): Promise<EmotionCounts>;
}
