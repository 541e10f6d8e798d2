import { sum } from "simple-statistics";
import type { Counting, Counts } from "../../corpus/text/counts";
import type { Partition } from "../../corpus/text/partition";
import { candidatesIn, phrasesAmong, searchFor } from "../../corpus/text/phrases";
import type { Scope } from "../../corpus/text/scope";
import type { Text } from "../../corpus/text/text";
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

/** Some periods, and the words that may be phrases in them. */
interface Stretch {
  periods: number[];
  candidates: number[][];
}

async function stretchesOf(
  text: Text,
  stop: StopWords,
  scope: Scope,
  task: Task,
): Promise<Stretch[]> {
  const all = text.within(scope).periods.flatMap(({ tokens }, at) => (tokens > 0 ? at : []));
  const parts = groupBy(all, (period) =>
    Math.floor((STRETCHES * all.indexOf(period)) / all.length),
  );
  const stretches: Stretch[] = [];
  for (const [at, periods] of [...parts.values()].entries()) {
    const step = stepOf(task, at / parts.size, (at + 1) / parts.size);
    const candidates = await candidatesIn(text, stop, { ...scope, periods }, step);
    stretches.push({ periods, candidates });
  }
  return stretches;
}

/** `units` are the scope's documents, with periods as their groups. */
export async function turnoverOf(
  text: Text,
  { units, scope = {}, stop }: { units: Partition; scope?: Scope; stop: StopWords },
  task: Task,
): Promise<Turnover> {
  const { corpus, periods } = text;
  const spell = (ids: number[]): string => ids.map((id) => corpus.words[id]).join(" ");
  const stretches = await stretchesOf(text, stop, scope, stepOf(task, 0, 0.4));
  const candidates = [
    ...new Map(stretches.flatMap((one) => one.candidates.map((ids) => [spell(ids), ids]))).values(),
  ];
  const places = new Map(candidates.map((ids, at) => [spell(ids), at]));
  const words = Math.min(
    MOST_WORDS,
    corpus.counts.findLastIndex((count) => count >= LEAST_USED.uses) + 1,
  );
  const count = (of: Counting["of"], from: number, to: number): Promise<Counts[]> =>
    text.count(units, periods.length, { of, spread: true }, stepOf(task, from, to));
  const ofWords = await count(words, 0.4, 0.5);
  const ofPhrases = await count(searchFor(candidates), 0.5, 0.8);
  const phrases = stretches.flatMap((stretch) => {
    const [together, alone] = [ofPhrases, ofWords].map((all) =>
      stretch.periods.map((period) => all[period]),
    );
    const own = stretch.candidates.map((ids): [number, number[]] => [places.get(spell(ids))!, ids]);
    return phrasesAmong(text, stop, own, { together, alone }).map(({ phrase }) =>
      places.get(phrase)!,
    );
  });
  const tokens = ofWords.map(({ words }) => words);

  const counted = (counts: Counts[], ids: number[], at: number) => ({
    ids,
    word: spell(ids),
    uses: counts.map(({ uses }) => uses[at]),
    documents: counts.map(({ units }) => units[at]),
    squares: counts.map(({ squares }) => squares[at]),
  });
  const tested = [
    ...range(0, words).map((id) => counted(ofWords, [id], id)),
    ...[...new Set(phrases)].map((at) => counted(ofPhrases, candidates[at], at)),
  ].filter(
    ({ uses, documents }) => sum(uses) >= LEAST_USED.uses && sum(documents) >= LEAST_USED.documents,
  );
  const steps = tested.flatMap((one) =>
    ([1, -1] as const).map((sign) => ({ one, step: clearestStep(one, tokens, sign) })),
  );
  const qs = qValues(steps.map(({ step }) => step?.p ?? 1));
  // "I've" has a capital, but is no name.
  const isCapitalised = (id: number): boolean =>
    corpus.capitalised[id] > 0.5 && !stop.has(corpus.words[id]);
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
    const isName = capitalsTell && [ids[0], ids.at(-1)!].some(isCapitalised);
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
