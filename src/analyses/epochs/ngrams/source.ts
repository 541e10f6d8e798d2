import type { StopWords } from "../../../corpus/words/stop-words";
import { InputError } from "../../../ports/input-error";
import { reporterOf } from "../../../ports/task";
import { emotionsInTable } from "../emotions/count-emotions";
import type { TermSource } from "../source";
import { usedTerms, withTerms } from "../term-table";
import { DEFAULT_TERMS, isTermLike } from "../terms";
import { countNgrams, ngramKey, type NgramSurvey } from "./collection";
import type { NgramFile } from "./lines";

/** About a language's 100 commonest words are above this share, which holds for any part of the files. */
const COMMONEST_SHARE = 0.001;

/** Google's books are few and often misdated before this year, at which the paper starts too. */
const RELIABLE_FROM = 1800;

/** The year to start at, where that is not the first. */
export function suggestedStart({ totals }: NgramSurvey): number | undefined {
  const reachesOn = totals[totals.length - 1][0] >= RELIABLE_FROM + 50;
  return totals[0][0] < RELIABLE_FROM && reachesOn ? RELIABLE_FROM : undefined;
}

/** The files are too large to keep in a study, so `held` may have none to give. */
export function ngramSource(
  survey: NgramSurvey,
  held: () => NgramFile[] | undefined,
  functionWords: StopWords,
): TermSource {
  const { language } = functionWords;
  const isStopWord = (word: string): boolean => Boolean(language) && functionWords.has(word);
  const count: TermSource["count"] = async (labels, task) => {
    const files = held();
    if (!files)
      throw new InputError(
        "Counting other words needs the Ngram files, which are too large to keep. Choose them again.",
      );
    return countNgrams(files, survey, labels, reporterOf(task));
  };
  return {
    language,
    notices: survey.notices,
    defaultTerms: async () =>
      survey.commonest
        .filter(([ngram, share]) => share < COMMONEST_SHARE && isTermLike(ngram, isStopWord))
        .slice(0, DEFAULT_TERMS)
        .map(([ngram]) => ngram),
    labelOf: (typed) => ngramKey(typed.trim().replace(/\s+/g, " ")),
    count,
    async countEmotions(lexicon, near, task) {
      if (near) throw new InputError("Ngram files count words without the words near them.");
      const tags = new Map<string, number>();
      for (const [word, own] of lexicon)
        tags.set(ngramKey(word), own | (tags.get(ngramKey(word)) ?? 0));
      const all = await count([...tags.keys()], task);
      const table = withTerms(all, usedTerms(all));
      return emotionsInTable(
        table,
        table.terms.map((word) => tags.get(word)!),
      );
    },
  };
}
