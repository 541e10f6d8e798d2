import { mean, sum } from "simple-statistics";
import { isWithin, type YearSpan } from "../../../corpus/years";
import { range } from "../../../numeric/indices";
import { type Random, seededRandom, shuffle } from "../../../numeric/random";
import { sharesOf } from "./blueprints";
import { type EmotionCounts, noUses } from "./count-emotions";

export const FOLDS = 5;
const RUNS = 5;
const SAMPLES_A_FOLD = 10;

/** Indices of epochs. Null where there is no single answer, which counts as a wrong one. */
export interface Assignment {
  squares: number | null;
  bestGuess: number | null;
}

/** The paper's Table 13: the share of held-out samples given to the right epoch, in each run. */
export interface Accuracy {
  squares: number[];
  bestGuess: number[];
  /** In all runs together. */
  samples: number;
  /** Of picking an epoch at random, and of always picking the one with most samples. */
  randomBaseline: number;
  largestBaseline: number;
}

interface Labelled {
  epoch: number;
  uses: number[];
}

function soleLowest(scores: number[]): number | null {
  const lowest = Math.min(...scores);
  const index = scores.indexOf(lowest);
  return lowest < Infinity && index === scores.lastIndexOf(lowest) ? index : null;
}

/**
 * By the least sum of squares, and by best guess: each category votes for the epoch whose share is
 * nearest to the sample's.
 */
export function assign(sample: number[], epochs: (number[] | null)[]): Assignment {
  const gaps = epochs.map((shares) =>
    sample.map((own, i) => (own - (shares?.[i] ?? Infinity)) ** 2),
  );
  const votes = sample.map((_, category) => soleLowest(gaps.map((gap) => gap[category])));
  return {
    squares: soleLowest(gaps.map((gap) => gap.reduce((total, one) => total + one))),
    bestGuess: soleLowest(epochs.map((_, epoch) => -votes.filter((v) => v === epoch).length)),
  };
}

function pooled(documents: Labelled[]): number[] | null {
  const uses = noUses();
  for (const own of documents) own.uses.forEach((count, category) => (uses[category] += count));
  return sharesOf(uses);
}

/** A fold for each document, at random but evenly through time. */
function dealFolds(documents: number, random: Random): number[] {
  return range(0, Math.ceil(documents / FOLDS))
    .flatMap(() => shuffle(range(0, FOLDS), random))
    .slice(0, documents);
}

/** Ten samples of consecutive documents. Each belongs to the epoch that holds most of it. */
function samplesOf(fold: Labelled[], epochs: number): { epoch: number; shares: number[] }[] {
  const count = Math.min(SAMPLES_A_FOLD, fold.length);
  const edge = (index: number): number => Math.round((index * fold.length) / count);
  return range(0, count).map((index) => {
    const members = fold.slice(edge(index), edge(index + 1));
    const sizes = range(0, epochs).map((epoch) =>
      sum(members.filter((own) => own.epoch === epoch).map(({ uses }) => sum(uses))),
    );
    return { epoch: sizes.indexOf(Math.max(...sizes)), shares: pooled(members)! };
  });
}

/** Null unless there are two epochs, and two documents with emotion words for each fold. */
export function crossValidate(
  counts: EmotionCounts,
  epochs: YearSpan[],
  seed: number,
): Accuracy | null {
  const epochOf = counts.dates.map((date) => epochs.findIndex((span) => isWithin(date, span)));
  const documents = counts.documents
    .map(({ date, uses }) => ({ epoch: epochOf[date], uses }))
    .filter(({ epoch, uses }) => epoch >= 0 && sum(uses) > 0);
  if (epochs.length < 2 || documents.length < 2 * FOLDS) return null;

  const runs = range(0, RUNS).map((run) => {
    const folds = dealFolds(documents.length, seededRandom(seed, run));
    return range(0, FOLDS).flatMap((fold) => {
      const blueprints = epochs.map((_, epoch) =>
        pooled(documents.filter((own, i) => folds[i] !== fold && own.epoch === epoch)),
      );
      const heldOut = documents.filter((_, i) => folds[i] === fold);
      return samplesOf(heldOut, epochs.length).map(({ epoch, shares }) => ({
        epoch,
        ...assign(shares, blueprints),
      }));
    });
  });
  const accuracy = (method: keyof Assignment): number[] =>
    runs.map((trials) => mean(trials.map((trial) => Number(trial[method] === trial.epoch))));
  const trials = runs.flat();
  const sizes = epochs.map((_, epoch) => trials.filter((trial) => trial.epoch === epoch).length);
  return {
    squares: accuracy("squares"),
    bestGuess: accuracy("bestGuess"),
    samples: trials.length,
    randomBaseline: 1 / epochs.length,
    largestBaseline: Math.max(...sizes) / trials.length,
  };
}
