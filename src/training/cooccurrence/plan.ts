// What a run's matrices will hold and cost, known before any is counted.
import { sum } from "simple-statistics";
import { strideFor } from "../../numeric/padded-rows";
import { basisWidth } from "../../numeric/truncated-svd";
import type { Footprint, IterationCost } from "../cost";
import type { Settings } from "../settings";
import { textOfPeriod, tokensIn } from "../text";
import type { TrainingSet } from "../training-set";
import type { WordCounts } from "../vocabulary";
import { BATCH, type CountTask } from "./count";

export interface MatrixPlan {
  /** -1 for all periods pooled. */
  period: number;
  rows: number;
  tokens: number;
  /** At least as many as it will have. */
  pairs: number;
  task(): CountTask;
}

/** The distinct pairs of words in a shuffled text. A real one repeats itself, and so has fewer. */
export function expectedPairs(counts: Uint32Array, window: number): number {
  const bands: { words: number; uses: number; top: number }[] = [];
  for (const count of counts) {
    if (!(count > 0.8 * (bands.at(-1)?.top ?? Infinity)))
      bands.push({ words: 0, uses: 0, top: count });
    bands.at(-1)!.words++;
    bands.at(-1)!.uses += count;
  }
  const rate = (2 * window) / sum(bands.map(({ uses }) => uses));
  return sum(
    bands.flatMap((a) =>
      bands.map((b) => {
        const cells = a.words * b.words;
        return -cells * Math.expm1((-rate * a.uses * b.uses) / cells);
      }),
    ),
  );
}

function planOf(
  { words, counts }: WordCounts,
  period: number,
  { text, vocabulary }: TrainingSet,
  window: number,
): MatrixPlan {
  return {
    period,
    rows: words.length,
    tokens: period < 0 ? tokensIn(text) : counts.reduce((total, count) => total + count, 0),
    pairs: expectedPairs(counts, window),
    task: () => ({
      text: period < 0 ? text : textOfPeriod(text, period),
      words: period < 0 ? words : words.map((word) => vocabulary.words[word]),
      window,
    }),
  };
}

/** Of the periods that have words, largest first. */
export function periodPlans(data: TrainingSet, { window }: Settings): MatrixPlan[] {
  return data.rows
    .map((rows, period) => planOf(rows, period, data, window))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => b.pairs - a.pairs);
}

export function pooledPlan(data: TrainingSet, { window }: Settings): MatrixPlan {
  return planOf(data.vocabulary, -1, data, window);
}

/** For each worker that gets any, its matrices: each goes to the one that has least so far. */
export function shareOut(plans: MatrixPlan[], threads: number): MatrixPlan[][] {
  const shares = plans.slice(0, threads).map((): MatrixPlan[] => []);
  const loads = shares.map(() => 0);
  for (const plan of plans) {
    const least = loads.indexOf(Math.min(...loads));
    shares[least].push(plan);
    loads[least] += plan.pairs;
  }
  return shares;
}

// Measured against the skip-gram kernel on WebAssembly.
const COST = { context: 0.012, pair: 0.03, sparse: 9e-5, dense: 1.5e-4 };

/** The work of all threads while the busiest does its share. */
export function workOf(
  plans: MatrixPlan[],
  threads: number,
  cost: (plan: MatrixPlan) => number,
): number {
  return threads * Math.max(...shareOut(plans, threads).map((own) => sum(own.map(cost))));
}

export function countingCost({ window }: Settings): (plan: MatrixPlan) => number {
  return ({ tokens, pairs }) => COST.context * 2 * window * tokens + COST.pair * pairs;
}

/** An iteration for each matrix. */
export function countingWork(
  plans: MatrixPlan[],
  settings: Settings,
  threads: number,
): IterationCost[] {
  const costs = plans.map(countingCost(settings));
  const scale = workOf(plans, threads, countingCost(settings)) / sum(costs);
  return costs.map((cost) => ({ stage: "count", words: scale * cost }));
}

/** Of a step of the SVD or a sweep, each of which has two sparse products and a few dense ones. */
export function stepCost({ dimensions }: Settings): (plan: MatrixPlan) => number {
  const width = basisWidth(dimensions);
  return ({ rows, pairs }) =>
    2 * width * (COST.sparse * pairs + COST.dense * width * (rows + 10 * width));
}

/** What a worker keeps of a matrix whose pairs take so many bytes, with the basis of its SVD. */
export function heldBytes(
  { rows, pairs }: MatrixPlan,
  pairBytes: number,
  dimensions: number,
): number {
  return pairs * pairBytes + 4 * rows * basisWidth(dimensions);
}

/** Of workers that hold these matrices together. */
export function matrixFootprint(
  plans: MatrixPlan[],
  pairBytes: number,
  { dimensions }: Settings,
  threads: number,
): Omit<Footprint, "storageBytes"> {
  const workers = shareOut(plans, threads).map((own) => {
    const [{ rows, tokens, pairs }] = own;
    const held = sum(own.map((plan) => heldBytes(plan, pairBytes, dimensions)));
    return {
      kernel: held + Math.max(4 * pairs, 3 * 4 * rows * basisWidth(dimensions)),
      // A batch and its index; the counts, and the columns and values that are made of them.
      counting: 8 * Math.min(tokens, BATCH) + 20 * pairs,
    };
  });
  return {
    memoryBytes: sum(workers.map(({ kernel, counting }) => kernel + counting)),
    workerBytes: Math.max(0, ...workers.map(({ kernel, counting }) => Math.max(kernel, counting))),
  };
}

export function vectorBytes({ rows }: TrainingSet, { dimensions }: Settings): number {
  return 4 * strideFor(dimensions) * sum(rows.map(({ words }) => words.length));
}
