// How much work each stage does. docs/method.md gives the reasons.
import { PACE_STEPS, type SkipGramTask, type StepBudget } from "./backend";
import type { Turn } from "./bag-plan";
import type { Iteration } from "./iteration";
import type { Settings } from "./settings";
import type { Subsampler } from "./text";
import type { WordCounts } from "./vocabulary";

/**
 * The rate falls in a line from here to nearly zero. The rival methods keep word2vec's. The pooled
 * model takes few passes, so it learns twice as fast.
 */
export const FIRST_RATES = { separate: 0.025, pooled: 0.05 };
/** A word that is trained on this often, with so many contexts a use, learns at the plain rate. */
const USUAL_USES = 4000;
const USUAL_PAIRS = 5;
const PACES = { least: 1 / 8, words: 3, contexts: 1.5 };

/** Below this many words of training, fewer negatives would save only a moment. */
const LONG_RUN = 4e6;

export function pooledDraws(tokens: number, { passes, negatives }: Settings): number {
  return tokens * passes < LONG_RUN ? negatives : Math.ceil((negatives * 3) / 5);
}

/** How word2vec steps: every negative is drawn, and all rows learn alike. */
export function plainSteps(
  words: number,
  negatives: number,
): Pick<SkipGramTask, "draws" | "paces"> {
  return { draws: negatives, paces: new Float32Array(2 * words).fill(1) };
}

/**
 * On a long text the pooled model draws fewer negatives, which weigh more. A row's rate falls with the square root of
 * its uses, since a rare word has few steps to get anywhere and a common one's steps are mostly noise.
 */
export function pooledSteps(
  counts: Uint32Array,
  { keep }: Subsampler,
  tokens: number,
  settings: Settings,
): Pick<SkipGramTask, "draws" | "paces"> {
  const paces = new Float32Array(2 * counts.length);
  // A wide window takes more steps for each use.
  const widthScale = Math.min(1, Math.sqrt(USUAL_PAIRS / (settings.window + 1)));
  const rounded = (pace: number): number => Math.round(PACE_STEPS * widthScale * pace) / PACE_STEPS;
  counts.forEach((count, word) => {
    const uses = (count * settings.passes * keep[word]) / 2 ** 32;
    const pace = Math.max(PACES.least, Math.sqrt(USUAL_USES / uses));
    paces[word] = rounded(Math.min(pace, PACES.words));
    paces[counts.length + word] = rounded(Math.min(pace, PACES.contexts));
  });
  return { draws: pooledDraws(tokens, settings), paces };
}

/** In words times dimensions: 100 million words at the usual 100. */
const DRIFTING_RUN = 1e10;

/**
 * At a very low rate, fixed point rounds a row's small steps to nothing while its large ones count. Over a
 * long run that bias carries the commonest words away. A short one ends too soon, and gains by ending finely.
 */
export function leastRateFor(tokens: number, { passes, dimensions }: Settings): number {
  return tokens * passes * dimensions < DRIFTING_RUN ? 0 : 1.5e-4 * Math.sqrt(dimensions);
}

const SHORTEST_ROUND = 50_000;
const LONGEST_SHARE = 3_000_000;

/** Rounds of a skip-gram model. The more replicas there are, the more often they must be merged. */
export function roundsFor(tokens: number, passes: number, replicas: number): number {
  const merges = Math.min(8 + 3 * replicas, Math.ceil((tokens * passes) / SHORTEST_ROUND));
  return Math.max(merges, Math.ceil((tokens * passes) / (replicas * LONGEST_SHARE)));
}

/** A short text has too few rounds to merge many replicas in, and they would learn less than one. */
export function replicasFor(rounds: number, available: number): number {
  return Math.min(available, Math.max(2, Math.floor(rounds / 3)));
}

export interface RowStage {
  stage: "unconstrained" | "hard" | "soft";
  number: number;
  budget: StepBudget;
  /** The words that it trains, if not all. */
  turn?: Turn;
  /** Whether the iteration ends with discovery, and whether that searches afresh. */
  search?: "exact" | "candidates";
}

/** How far the hard constraint may move a vector, which is some 2 to 4 long. */
export const TIE_WEIGHT = 1;

export function rowSchedule({ iterations }: Settings, turns: readonly Turn[] = []): RowStage[] {
  // Most of the movement happens here, so that no later stop leaves the pooled start in place.
  const unconstrained = (turns.length > 0 ? turns : [undefined])
    .flatMap((turn) => [0.06, 0.045, 0.025].map((rate) => ({ turn, rate })))
    .map(({ turn, rate }, index, all): RowStage => ({
      stage: "unconstrained",
      number: index + 1,
      budget: { passes: 0.5, leastSteps: 192, rate },
      turn,
      search: index === all.length - 1 ? "exact" : undefined,
    }));
  const hard: RowStage = {
    stage: "hard",
    number: 1,
    budget: { passes: 0.25, leastSteps: 64, rate: 0.015 },
    // Ties move rows too far for their old candidates to hold. The soft iterations do not.
    search: "exact",
  };
  const soft = Array.from({ length: iterations }, (_, index): RowStage => ({
    stage: "soft",
    number: index + 1,
    budget: { passes: 0.04, leastSteps: 10, rate: 0.022 * 0.82 ** index },
    search: "candidates",
  }));
  return [...unconstrained, hard, ...soft];
}

const AMPLE_USES = 100;
const OUTNUMBERED = 45;

/**
 * How fast each row leaves its pooled start. Few uses are weak evidence, so a thin row goes slowly,
 * unless nearly all of the word's uses lie in other periods: then its start is another time's meaning.
 */
export function rateScalesOf({ words, counts }: WordCounts, vocabulary: WordCounts): Float32Array {
  return new Float32Array(counts.length).map((_, row) => {
    const count = counts[row];
    const elsewhere = vocabulary.counts[words[row]] - count;
    return Math.min(1, Math.max(count / AMPLE_USES, elsewhere / count / OUTNUMBERED));
  });
}

const STILL = 1e-4;
const STEADY = 0.01;
const PATIENCE = 3;

/** In each of the last three soft iterations, vectors hardly moved and the number of stable words hardly changed. */
export function hasConverged(history: readonly Iteration[]): boolean {
  const recent = history.filter(({ stage }) => stage === "soft").slice(-PATIENCE - 1);
  const totals = recent.map(({ stable = [] }) => stable.reduce((sum, count) => sum + count, 0));
  return (
    recent.length > PATIENCE &&
    recent
      .slice(1)
      .every(
        ({ movement = 1 }, i) =>
          movement < STILL && Math.abs(totals[i + 1] - totals[i]) <= STEADY * totals[i],
      )
  );
}
