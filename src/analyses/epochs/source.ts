import type { YearSpan } from "../../corpus/years";
import type { Task } from "../../ports/task";
import type { EmotionCounts } from "./emotions/count-emotions";
import type { Lexicon } from "./emotions/lexicon";
import type { TermTable } from "./term-table";

/** What terms are counted in: a corpus, or Google Books Ngram files. */
export interface TermSource {
  /** ISO 639-3. Absent if it could not be told. */
  language?: string;
  /** What was left out, and why. */
  notices: string[];
  /** Dates that it leaves out for having only a few lines. */
  thin?: YearSpan[];
  defaultTerms(task?: Task): Promise<string[]>;
  /** A term's label in tables, which is itself a term. Spellings of the same term share one. */
  labelOf(typed: string): string;
  /** Says why, if it is of a kind that is never counted. */
  whyUncounted?(label: string): string | undefined;
  count(labels: string[], task?: Task): Promise<TermTable>;
  countEmotions(lexicon: Lexicon, near?: string[], task?: Task): Promise<EmotionCounts>;
}
