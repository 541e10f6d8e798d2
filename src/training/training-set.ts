import type { Corpus } from "../corpus/corpus";
import type { CorpusJobs } from "../corpus/jobs";
import type { Periods } from "../corpus/periods";
import { countGroups } from "../corpus/text/counts";
import { byDocument } from "../corpus/text/partition";
import type { Pool } from "../ports/pool";
import { textOf, type TextSlice } from "./text";
import { frequentWords, sumCounts, type WordCounts } from "./vocabulary";

/** The text and words that a model is trained on. */
export interface TrainingSet {
  text: TextSlice[];
  /** Corpus words. A word's place here is its index in the model. */
  vocabulary: WordCounts;
  /** For each period, by model word: its uses. */
  counts: Uint32Array[];
  /** For each period, the model words that have the minimum count there. */
  rows: WordCounts[];
}

/** The text, and each period's uses of the corpus words that reach some minimum count in all. */
export interface CountedText {
  text: TextSlice[];
  uses: Uint32Array[];
  /** All that the corpus has, used or not. */
  documents: number;
}

export async function countText(
  pool: Pool<CorpusJobs>,
  corpus: Corpus,
  periods: Periods,
  minCount: number,
): Promise<CountedText> {
  const frequent = corpus.counts.findLastIndex((count) => count >= minCount) + 1;
  const units = byDocument(corpus, periods.periodOf);
  const counts = await countGroups(pool, units, periods.periods.length, { of: frequent });
  return {
    text: textOf(corpus, periods.periodOf),
    uses: counts.map(({ uses }) => uses),
    documents: corpus.documents.length,
  };
}

/** A word with no vector in any period is still a context, if it is among so many of the commonest. */
const CONTEXT_ONLY_RANK = 50_000;

/** Planning asks for the same one many times. */
const latest = new WeakMap<CountedText, { minCount: number; set: TrainingSet }>();

export function trainingSetOf(counted: CountedText, minCount: number): TrainingSet {
  if (latest.get(counted)?.minCount !== minCount)
    latest.set(counted, { minCount, set: newTrainingSet(counted, minCount) });
  return latest.get(counted)!.set;
}

function newTrainingSet({ text, uses }: CountedText, minCount: number): TrainingSet {
  const total = sumCounts(uses);
  for (const word of frequentWords(total, minCount).words.subarray(CONTEXT_ONLY_RANK)) {
    if (uses.every((counts) => counts[word] < minCount)) total[word] = 0;
  }
  const vocabulary = frequentWords(total, minCount);
  const counts = uses.map((own) => new Uint32Array(vocabulary.words.map((word) => own[word])));
  return { text, vocabulary, counts, rows: counts.map((own) => frequentWords(own, minCount)) };
}
