import type { Corpus } from "../../corpus/corpus";
import { type Division, selector } from "../../corpus/periods";
import { InputError } from "../../ports/input-error";
import type { Pool } from "../../ports/pool";
import { calendarOf } from "./calendar";
import { countTerms } from "./count-terms";
import { countEmotions, type EmotionTerm } from "./emotions/count-emotions";
import type { Lexicon } from "./emotions/lexicon";
import type { EpochJobs } from "./jobs";
import { piecesOf } from "./pieces";
import type { FunctionWords, TermSource } from "./source";
import { defaultTerms, findTerm } from "./terms";

/** Where dates are coarse, the tests compare this many parts of each. */
export const PARTS = 10;

/** The entries that the corpus has, with a capital too where it keeps case. */
export function emotionTerms(corpus: Corpus, lexicon: Lexicon): EmotionTerm[] {
  const found = new Map<string, EmotionTerm>();
  for (const [word, tags] of lexicon) {
    const capitalised = corpus.choices.keepCase ? [word[0].toUpperCase() + word.slice(1)] : [];
    for (const term of [word, ...capitalised].map((spelling) => findTerm(corpus, spelling)))
      if (term.words.length > 0)
        found.set(term.label, { ...term, tags: tags | (found.get(term.label)?.tags ?? 0) });
  }
  return [...found.values()];
}

/** The documents that the division's filters keep. Its periods play no part. */
export function corpusSource(
  pool: Pool<EpochJobs>,
  corpus: Corpus,
  division: Division,
  functionWords: FunctionWords,
): TermSource {
  const isWanted = selector(division);
  const calendar = calendarOf(corpus, isWanted);
  if (calendar.dates.length === 0) throw new InputError("The corpus's filters leave no documents.");
  const chunks = piecesOf(corpus, calendar, () => (calendar.coarse ? PARTS : 1));
  const find = (labels: string[]) => labels.map((label) => findTerm(corpus, label));

  const { length } = corpus.documents;
  const kept = corpus.documents.filter(isWanted).length;
  const notices: string[] = [];
  if (kept < length) notices.push(`The corpus's filters keep ${kept} of its ${length} documents.`);
  if (calendar.vague > 0)
    notices.push(
      `Left out for being dated more vaguely than the rest: ${calendar.vague} of the documents.`,
    );
  return {
    language: functionWords.language,
    notices,
    defaultTerms: defaultTerms(corpus.words, functionWords.has),
    labelOf: (typed) => findTerm(corpus, typed).label,
    count(labels, onProgress) {
      const isStopWord = Uint8Array.from(corpus.words, (word) => Number(functionWords.has(word)));
      return countTerms({ pool, calendar, chunks, onProgress }, find(labels), isStopWord);
    },
    countEmotions: (lexicon, near, onProgress) =>
      countEmotions(
        { pool, calendar, chunks, onProgress },
        emotionTerms(corpus, lexicon),
        near && find(near),
      ),
  };
}
