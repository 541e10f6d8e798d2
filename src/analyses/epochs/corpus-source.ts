import type { Corpus } from "../../corpus/corpus";
import { type Division, selector, withoutCopies } from "../../corpus/periods";
import { byDocument } from "../../corpus/text/partition";
import { type ResolvedQuery, uncounted } from "../../corpus/text/query";
import type { Text } from "../../corpus/text/text";
import { wordId } from "../../corpus/words/reading";
import type { StopWords } from "../../corpus/words/stop-words";
import { range } from "../../numeric/indices";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import { FEWEST_USES } from "./boundaries/profiles";
import { type Calendar, calendarOf } from "./calendar";
import { countTerms } from "./count-terms";
import { countEmotions, emotionTerms } from "./emotions/count-emotions";
import type { TermSource } from "./source";
import { defaultTerms } from "./terms";

function noticesOf({ documents }: Corpus, kept: number, { vague }: Calendar): string[] {
  return [
    kept < documents.length &&
      `The corpus's filters keep ${kept} of its ${documents.length} documents.`,
    vague > 0 && `Left out for being dated more vaguely than the rest: ${vague} of the documents.`,
  ].filter((notice) => notice !== false);
}

/** The documents that the division's filters keep. Its periods play no part. */
export function corpusSource(
  text: Text,
  division: Division,
  stop: StopWords,
  resolve: (typed: string) => ResolvedQuery,
): TermSource {
  const { corpus } = text;
  const isWanted = selector(corpus.documents, division);
  const calendar = calendarOf(corpus, withoutCopies(corpus.documents, isWanted));
  if (calendar.dates.length === 0) throw new InputError("The corpus's filters leave no documents.");

  /** By word: its uses in the documents that the timeline reads. */
  async function usesByWord(task?: Task): Promise<Uint32Array> {
    if (!calendar.dateOf.includes(-1)) return corpus.counts;
    const read = calendar.dateOf.map((date) => Math.min(0, date));
    return (await text.count(byDocument(corpus, read), 1, { of: corpus.counts.length }, task))[0]
      .uses;
  }

  let stopWords: Uint8Array | undefined;
  return {
    language: stop.language,
    notices: noticesOf(corpus, corpus.documents.where(isWanted).length, calendar),
    thin: calendar.thin,
    async defaultTerms(task) {
      const uses = await usesByWord(task);
      const used = range(0, uses.length).filter((word) => uses[word] > 0);
      const ranked = used.sort((a, b) => uses[b] - uses[a]).map((word) => corpus.words[word]);
      const terms = defaultTerms(ranked, stop.has);
      const frequent = terms.filter((term) => uses[wordId(corpus, term)] >= FEWEST_USES);
      return frequent.length > 0 ? frequent : terms;
    },
    labelOf: (typed) => resolve(typed).label,
    whyUncounted(label) {
      const number = resolve(label).items.find(({ kind }) => kind === "number");
      return number && uncounted(number.label);
    },
    count(labels, task) {
      stopWords ??= Uint8Array.from(corpus.words, (word) => Number(stop.has(word)));
      return countTerms(text, calendar, { terms: labels.map(resolve), stopWords }, task);
    },
    countEmotions: (lexicon, near, task) =>
      countEmotions(text, calendar, emotionTerms(corpus, lexicon), near?.map(resolve), task),
  };
}
