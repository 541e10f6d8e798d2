import { mean } from "simple-statistics";
import type { Scope } from "../../corpus/text/scope";
import { groupBy } from "../../numeric/indices";
import { wilson } from "../../numeric/statistics/proportions";
import type { Task } from "../../ports/task";
import { type Classifier, likeliest } from "./classifier";
import { type Inventory, nameOf } from "./inventory";
import { randomRun } from "./questions";
import { inTurns, MOST_READ, type Reading } from "./reading";
import { type Case, type Share, sharesOf, type Timing, timingOf } from "./shares";
import { tellingWords } from "./telling-words";

const TYPICAL = 3;
export const MORE_CODES = 50;
const FEWEST_TESTED = 5;

export interface SensePortrait<Passage = number> extends Timing {
  id: number;
  name: string;
  /** Whether the user has named it. */
  named: boolean;
  words: string[];
  /** Typical uses, from different documents. */
  passages: Passage[];
  /** Of all the uses in the scope. */
  share: number;
  /** By period. Null where the query has no use. */
  shares: (Share | null)[];
  /** The first period in which the user has coded a use of it. */
  attested?: number;
}

export interface Coding {
  taught: number;
  /** Those of the random sample that count in this scope. */
  random: number;
  unclear: number;
  /** Those that wait to be coded again, and those of uses that these texts lack. */
  stale: number;
  elsewhere: number;
  /** How often a use's code is foreseen from the others, on random uses if there are enough. */
  accuracy?: { share: number; low: number; high: number; codes: number; random: boolean };
  /** By how much `MORE_CODES` more would narrow the intervals, from 0 to 1. */
  narrowing?: number;
}

export interface Portrait<Passage = number> {
  senses: SensePortrait<Passage>[];
  /** By period: the uses in the scope, and how many were read. */
  uses: number[];
  read: number[];
  coding: Coding;
}

/** By period, the uses that shares rest on: those with the lowest lots, and the whole random sample. */
export async function readWithin(
  reading: Reading,
  classifier: Classifier,
  periods: number[][],
  task?: Task,
): Promise<number[][]> {
  const sample = new Set(inTurns(periods, MOST_READ));
  const read = periods.map((uses) => {
    const { next } = randomRun(classifier, uses);
    const end = uses.findIndex((use) => !sample.has(use));
    return uses.slice(
      0,
      Math.max(end < 0 ? uses.length : end, next === undefined ? uses.length : uses.indexOf(next)),
    );
  });
  await reading.read(read.flat(), task);
  return read;
}

export function casesOf(
  reading: Reading,
  classifier: Classifier,
  uses: number[],
): (Case & { use: number })[] {
  const run = new Set(randomRun(classifier, uses).run);
  return uses.flatMap((use) => {
    const sense = classifier.senseOf(use).place;
    if (sense < 0) return [];
    const coded = run.has(use) ? "random" : classifier.coded.has(use) ? "taught" : undefined;
    return {
      use,
      sense,
      coded,
      document: reading.uses.document(use),
      probabilities: classifier.probabilities(use),
    };
  });
}

function accuracyOf(classifier: Classifier): Coding["accuracy"] {
  const clear = [...classifier.coded].filter(([, { place }]) => place >= 0);
  const drawn = clear.filter(([, { random }]) => random);
  const random = drawn.length >= 2 * FEWEST_TESTED;
  const tested = random ? drawn : clear;
  if (tested.length < FEWEST_TESTED) return;
  const share = mean(
    tested.map(([use, { place }]) => Number(likeliest(classifier.probabilities(use)) === place)),
  );
  return { share, ...wilson(share, tested.length), codes: tested.length, random };
}

function narrowingOf(cases: Case[][], shares: (Share | null)[][]): number | undefined {
  const width = (all: (Share | null)[][]): number =>
    all.flat().reduce((sum, one) => sum + (one?.corrected ? one.high - one.low : 0), 0);
  const more = MORE_CODES / cases.filter(({ length }) => length > 0).length;
  return width(shares) > 0
    ? 1 - width(sharesOf(cases, shares.length, more)) / width(shares)
    : undefined;
}

/** A query's senses in a scope. `accept` says which words may be telling ones. */
export async function portraitOf(
  reading: Reading,
  { inventory, classifier }: { inventory: Inventory; classifier: Classifier },
  { scope, accept }: { scope?: Scope; accept(word: number): boolean },
  task?: Task,
): Promise<Portrait> {
  const { senses, codes } = inventory;
  const { words, counts } = reading.text.corpus;
  const periods = reading.byPeriod(scope);
  const read = await readWithin(reading, classifier, periods, task);
  const cases = read.map((uses) => casesOf(reading, classifier, uses));
  const shares = sharesOf(cases, senses.length);
  const rising = cases.flat().sort((a, b) => a.use - b.use);
  const { contexts } = await reading.contexts(
    rising.map(({ use }) => use),
    task,
  );
  const telling = tellingWords(contexts, rising, { senses: senses.length, counts, accept });
  const uses = periods.map(({ length }) => length);
  const total = uses.reduce(
    (sum, count, period) => sum + (cases[period].length > 0 ? count : 0),
    0,
  );

  const typical = (place: number): number[] => {
    const own = inTurns(cases, Infinity).filter(({ sense }) => sense === place);
    // The very nearest to the mean are mostly one phrase, so they are taken at random from the nearest quarter.
    const nearness = new Map(own.map(({ use }) => [use, classifier.cosines(use)[place]]));
    const least =
      senses.length > 1
        ? [...nearness.values()].sort((a, b) => b - a)[Math.max(TYPICAL, own.length >> 2)]
        : undefined;
    const near = own.filter(({ use }) => nearness.get(use)! > (least ?? -Infinity));
    const documents = [...groupBy(near, ({ document }) => document).values()];
    const spread = inTurns(documents, 4 * TYPICAL)
      .map(({ use }) => use)
      .sort((a, b) => a - b);
    const step = Math.max(1, (spread.length - 1) / (TYPICAL - 1));
    return [0, step, 2 * step].flatMap((at) => spread[Math.round(at)] ?? []);
  };
  const attested = (place: number): number | undefined => {
    const coded = [...classifier.coded].filter(([, code]) => code.place === place);
    const uses = new Set(coded.map(([use]) => use));
    const first =
      uses.size === 0 ? -1 : periods.findIndex((own) => own.some((use) => uses.has(use)));
    return first < 0 ? undefined : first;
  };
  const live = codes.filter(({ stale }) => !stale);
  return {
    senses: senses.map((sense, place) => ({
      id: sense.id,
      name: nameOf(sense),
      named: sense.name !== undefined,
      words: telling[place].map((word) => words[word]),
      passages: typical(place),
      share: shares[place].reduce(
        (sum, one, period) => sum + (one ? (one.share * uses[period]) / total : 0),
        0,
      ),
      shares: shares[place],
      ...timingOf(shares[place]),
      attested: attested(place),
    })),
    uses,
    read: read.map(({ length }) => length),
    coding: {
      taught: live.filter(({ random }) => !random).length,
      random: rising.filter(({ coded }) => coded === "random").length,
      unclear: live.filter(({ sense }) => sense === null).length,
      stale: codes.length - live.length,
      elsewhere: live.filter(({ use }) => reading.usesOf(use).length === 0).length,
      accuracy: senses.length > 1 ? accuracyOf(classifier) : undefined,
      narrowing: narrowingOf(cases, shares),
    },
  };
}
