import { sum } from "simple-statistics";
import type { Counts } from "../../corpus/text/counts";
import type { Partition } from "../../corpus/text/partition";
import { findPhrases } from "../../corpus/text/phrases";
import type { Scope } from "../../corpus/text/scope";
import type { Text } from "../../corpus/text/text";
import { wordId } from "../../corpus/words/reading";
import type { StopWords } from "../../corpus/words/stop-words";
import { groupBy, range } from "../../numeric/indices";
import { qValues } from "../../numeric/statistics/false-discovery";
import { isPositive } from "../../numeric/statistics/significance";
import { stepOf, type Task } from "../../ports/task";
import { ratesAround, type Turnover, type TurnRow } from "./rows";
import { clearestStep } from "./step";
import { markTwins } from "./twins";

export const LEAST_USED = { uses: 10, documents: 3 };
/** A listed word's frequency surely changed by this factor. */
export const LEAST_FACTOR = 1.5;
/** On the other side, a word that is new or lost is this many times rarer, or absent. */
export const ALL_BUT_ABSENT = 50;
const MOST_WORDS = 200_000;
/** Phrases are sought in so many stretches of time, since one of a single period is lost in the whole. */
const STRETCHES = 4;
/** Where more of the words than this have capitals, as German nouns do, a capital marks no name. */
const MOST_CAPITALISED = 0.6;

async function phrasesIn(
  text: Text,
  stop: StopWords,
  scope: Scope,
  task: Task,
): Promise<number[][]> {
  const periods = [...text.within(scope).periods.entries()].filter(([, { tokens }]) => tokens > 0);
  const stretches = groupBy(periods.keys(), (at) => Math.floor((STRETCHES * at) / periods.length));
  const found = new Set<string>();
  for (const [at, some] of [...stretches.values()].entries()) {
    const step = stepOf(task, at / stretches.size, (at + 1) / stretches.size);
    const within = { ...scope, periods: some.map((index) => periods[index][0]) };
    for (const { phrase } of await findPhrases(text, stop, within, step)) found.add(phrase);
  }
  return [...found].map((phrase) => phrase.split(" ").map((word) => wordId(text.corpus, word)));
}

/** `units` are the scope's documents, with periods as their groups. */
export async function turnoverOf(
  text: Text,
  { units, scope = {}, stop }: { units: Partition; scope?: Scope; stop: StopWords },
  task: Task,
): Promise<Turnover> {
  const { corpus, periods } = text;
  const phrases = await phrasesIn(text, stop, scope, stepOf(task, 0, 0.6));
  const words = Math.min(
    MOST_WORDS,
    corpus.counts.findLastIndex((count) => count >= LEAST_USED.uses) + 1,
  );
  const targets = phrases.map((ids) => ({
    words: [],
    phrases: [{ slots: ids.map((id) => [id]), pauses: [] }],
  }));
  const ofWords = await text.count(
    units,
    periods.length,
    { of: words, spread: true },
    stepOf(task, 0.6, 0.7),
  );
  const ofPhrases = await text.count(
    units,
    periods.length,
    { of: { targets }, spread: true },
    stepOf(task, 0.7, 0.8),
  );
  const tokens = ofWords.map(({ words }) => words);

  const counted = (counts: Counts[], ids: number[], at: number) => ({
    ids,
    word: ids.map((id) => corpus.words[id]).join(" "),
    uses: counts.map(({ uses }) => uses[at]),
    documents: counts.map(({ units }) => units[at]),
    squares: counts.map(({ squares }) => squares[at]),
  });
  const tested = [
    ...range(0, words).map((id) => counted(ofWords, [id], id)),
    ...phrases.map((ids, at) => counted(ofPhrases, ids, at)),
  ].filter(
    ({ uses, documents }) => sum(uses) >= LEAST_USED.uses && sum(documents) >= LEAST_USED.documents,
  );
  const steps = tested.flatMap((one) =>
    ([1, -1] as const).map((sign) => ({ one, step: clearestStep(one, tokens, sign) })),
  );
  const qs = qValues(steps.map(({ step }) => step?.p ?? 1));
  const isCapitalised = (id: number): boolean => corpus.capitalised[id] > 0.5;
  const capitalsTell = range(0, words).filter(isCapitalised).length <= MOST_CAPITALISED * words;

  const rows = steps.flatMap(({ one: { word, ids, uses, documents }, step }, at): TurnRow[] => {
    if (!step || step.atLeast < LEAST_FACTOR || !isPositive({ p: qs[at] })) return [];
    const { cut, atLeast } = step;
    const rates = ratesAround(uses, tokens, cut);
    const rises = rates[1] > rates[0];
    if (sum(rises ? documents.slice(cut) : documents.slice(0, cut)) < LEAST_USED.documents)
      return [];
    const isStark = Math.max(...rates) >= ALL_BUT_ABSENT * Math.min(...rates);
    const turn = rises ? (isStark ? "new" : "rising") : isStark ? "lost" : "falling";
    const isName =
      capitalsTell && (ids.length > 1 ? [ids[0], ids.at(-1)!] : ids).every(isCapitalised);
    return [
      {
        word,
        ids,
        turn,
        cut,
        atLeast,
        q: qs[at],
        rates,
        uses,
        documents,
        note: isName ? "name" : undefined,
      },
    ];
  });
  rows.sort((a, b) => b.atLeast - a.atLeast);
  await markTwins(text, rows, { counted: tested, tokens }, stepOf(task, 0.8, 1));
  return { rows, tested: tested.length, tokens };
}
