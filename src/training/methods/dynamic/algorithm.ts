import { transfer } from "comlink";
import { sum } from "simple-statistics";
import { range } from "../../../numeric/indices";
import { pickRows, strideFor } from "../../../numeric/padded-rows";
import { type HeldMatrices, withMatrices } from "../../cooccurrence/held-matrices";
import {
  countingCost,
  countingWork,
  matrixFootprint,
  periodPlans,
  pooledPlan,
  stepCost,
  vectorBytes,
  workOf,
} from "../../cooccurrence/plan";
import { paddedEmbedding, Steps } from "../../cooccurrence/steps";
import type { TrainingRun } from "../../run";
import type { TrainingAlgorithm } from "../method";
import { type Factor, Objective } from "./objective";

const START_STEPS = 3;
const SWEEPS = 8;
/** A column and a value. Without smoothing a matrix is its own transpose, as the method needs. */
const PAIR_BYTES = 6;
const NO_SMOOTHING = 1;

export interface Factors {
  words: Factor;
  contexts: Factor;
}

/** Every period starts from the SVD of all of them pooled. */
function pooledFactors(run: TrainingRun, steps: Steps): Promise<Factors> {
  const { data, settings } = run;
  const stride = strideFor(settings.dimensions);
  return withMatrices(run, [pooledPlan(data, settings)], async (pooled) => {
    const read = async (side: "left" | "right"): Promise<Float32Array> =>
      (await pooled.each((lane, { period }) => lane.readSvd(period, side)))[0];
    await pooled.count(NO_SMOOTHING, () => steps.finish("start"));
    for (let step = 0; step < START_STEPS; step++)
      await steps.finish("start", {
        loss: await pooled.stepSvd(settings.dimensions),
        glimpse: async () => ({ stride, pooled: await read("left") }),
      });
    const [words, contexts] = [await read("left"), await read("right")].map((all) =>
      data.rows.map((rows) => pickRows(all, stride, rows.words)),
    );
    return { words, contexts };
  });
}

/** Fits the words and then the contexts. `loss` is the objective, as a share of its value at zero. */
export async function sweep(
  matrices: HeldMatrices,
  objective: Objective,
  factors: Factors,
): Promise<Factors & { loss: number }> {
  const refit = async (own: Factor, other: Factor): Promise<[Factor, number]> => {
    const fits = await matrices.each((lane, { period }) => {
      const task = objective.stepOf(period, own, other);
      return lane.solveFactor(period, transfer(task, [task.pull.buffer]));
    });
    const next = [...own];
    matrices.plans.forEach(({ period }, at) => (next[period] = fits[at].factor));
    return [next, sum(fits.map(({ explained }) => explained))];
  };
  const [words] = await refit(factors.words, factors.contexts);
  const [contexts, explained] = await refit(factors.contexts, words);
  const loss = 1 - (explained - objective.penalty(words, contexts)) / (matrices.energy || 1);
  return { words, contexts, loss };
}

/** Each period's padded vectors. A sweep's state is both factors. */
async function fit(run: TrainingRun): Promise<Factor> {
  const steps = new Steps(run);
  const { data, settings, history } = run;
  const stride = strideFor(settings.dimensions);
  const plans = periodPlans(data, settings);
  const periods = data.rows.length;
  const swept = history.filter(({ stage }) => stage === "sweep").length;
  const stored = history.length;
  let factors: Factors;
  if (swept > 0) {
    const both = await run.checkpoints!.load(stored, 2 * periods);
    factors = { words: both.slice(0, periods), contexts: both.slice(periods) };
    steps.skipTo(stored - swept - plans.length);
  } else factors = await pooledFactors(run, steps);

  await withMatrices(run, plans, async (matrices) => {
    await matrices.count(NO_SMOOTHING, () => steps.finish("count"));
    if (swept > 0) steps.skipTo(stored);
    const years = run.periods.map(({ from, to }) => (from + to) / 2);
    const objective = new Objective(
      data.rows,
      years,
      stride,
      Math.sqrt(matrices.energy / plans.length),
    );
    for (let done = swept; done < SWEEPS; done++) {
      const { loss, words, contexts } = await sweep(matrices, objective, factors);
      factors = { words, contexts };
      await steps.finish("sweep", {
        loss,
        state: async () => [...words, ...contexts],
        glimpse: async () => ({ stride, periods: words }),
      });
    }
  });
  return factors.words;
}

export const dynamicEmbeddings: TrainingAlgorithm = {
  work(data, settings, threads) {
    const [pooled, plans] = [pooledPlan(data, settings), periodPlans(data, settings)];
    const start = [countingCost(settings), ...range(0, START_STEPS).map(() => stepCost(settings))];
    return [
      ...start.map((cost) => ({ stage: "start", words: workOf([pooled], threads, cost) })),
      ...countingWork(plans, settings, threads),
      ...range(0, SWEEPS).map(() => ({
        stage: "sweep",
        words: 2 * workOf(plans, threads, stepCost(settings)),
      })),
    ];
  },
  footprint(data, settings, threads) {
    const [start, tied] = [[pooledPlan(data, settings)], periodPlans(data, settings)].map((plans) =>
      matrixFootprint(plans, PAIR_BYTES, settings, threads),
    );
    const vectors = vectorBytes(data, settings);
    return {
      memoryBytes: Math.max(start.memoryBytes, tied.memoryBytes) + 6 * vectors,
      workerBytes: Math.max(start.workerBytes, tied.workerBytes),
      storageBytes: 4 * vectors,
    };
  },
  async train(run) {
    return { embedding: paddedEmbedding(run, await fit(run)), ending: "completed" };
  },
};
