import { sum } from "simple-statistics";
import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, type RowTask, type StepBudget, strideFor } from "./backend";
import type { IterationCost } from "./cost";
import { discover } from "./discovery";
import { widthCost } from "./fit-skip-gram";
import type { Ending } from "./iteration";
import { asCopy, type Glimpse, Interrupted, type TrainingRun } from "./run";
import {
  contextsGathered,
  hasConverged,
  rateScalesOf,
  rowSchedule,
  TIE_WEIGHT,
  usesKeptFor,
} from "./schedule";
import type { Settings } from "./settings";
import { STEP } from "./shard";
import { findStableWords, RELATED } from "./stable-words";
import { tokensIn } from "./text";
import type { TrainingSet } from "./training-set";
import { noiseTable, subsamplerFor, wordsWith } from "./vocabulary";

export interface RowFit extends Pick<RowTask, "contexts" | "centre"> {
  /** Without constraints the schedule is the same, and stable words are only reported. */
  constrained: boolean;
  /** How many of the run's iterations come before these. */
  after: number;
  start(period: number): Float32Array;
}

export interface FittedRows {
  /** For each period, rows × stride. */
  vectors: Float32Array[];
  stable: Uint8Array[];
  ending: Ending;
}

function rowTask({ settings, data }: TrainingRun, { contexts, centre }: RowFit): RowTask {
  const noise = new Uint32Array(data.rows.length * ROW_NOISE);
  data.counts.forEach((counts, period) =>
    noise.set(noiseTable(counts, ROW_NOISE, deriveSeed(settings.seed, period)), period * ROW_NOISE),
  );
  const bags = {
    text: data.text,
    subsampler: subsamplerFor(data.vocabulary, settings.subsampling),
    window: settings.window,
    seed: settings.seed,
    periods: data.rows,
    usesKept: usesKeptFor(data.rows, settings.window),
  };
  return {
    bags,
    stride: strideFor(settings.dimensions),
    negatives: settings.negatives,
    contexts,
    noise,
    centre,
  };
}

/**
 * Algorithm 1, from its unconstrained models on. Its state is the vectors, and the candidate
 * neighbours that follow from the vectors at the last exact search.
 */
export async function fitRows(run: TrainingRun, fit: RowFit): Promise<FittedRows> {
  const { settings, history, checkpoints } = run;
  const { rows, vocabulary } = run.data;
  const rateScales = rows.map((own) => rateScalesOf(own, vocabulary));
  const schedule = rowSchedule(settings);
  const done = history.length - fit.after;
  const searched = schedule.slice(0, done).findLastIndex(({ search }) => search === "exact") + 1;
  const vectorsAfter = (iterations: number): Promise<Float32Array[]> =>
    checkpoints!.load(fit.after + iterations, rows.length);
  const trainer = await run.backend.rows(
    rowTask(run, fit),
    done > 0 ? await vectorsAfter(searched || done) : fit.start,
  );
  try {
    let stable: Uint8Array[] | undefined;
    let related: Uint8Array[] = [];
    const search = async (exact: boolean, next: number): Promise<Uint8Array[]> => {
      const neighbours = await trainer.neighbours(exact);
      if (schedule[next]?.stage === "hard") related = findStableWords(rows, neighbours, RELATED);
      return discover(run, rows, neighbours);
    };
    if (searched) stable = await search(true, searched);
    if (searched && searched < done) {
      await trainer.write(await vectorsAfter(done));
      stable = await search(false, done);
    }
    let ending: Ending = "completed";
    for (let index = done; index < schedule.length; index++) {
      const { stage, number, budget, search: kind } = schedule[index];
      if (hasConverged(history)) {
        ending = "converged";
        break;
      }
      const { loss, movement } = await trainer.train({
        seed: deriveSeed(settings.seed, history.length),
        budget,
        rateScales,
        constraint: fit.constrained && stage !== "unconstrained" ? stage : "none",
        tieWeight: TIE_WEIGHT,
        stable: stage === "hard" ? related : (stable ?? []),
      });
      if (kind) stable = await search(kind === "exact", index + 1);
      const counts = stable?.slice(0, -1).map((flags) => wordsWith(flags, 1));
      const iteration = { stage, number, loss, movement, stable: counts };
      const state = async (): Promise<Float32Array[]> => (await trainer.read()).map(asCopy);
      const glimpse = async (): Promise<Glimpse> => ({
        stride: fit.centre.length,
        periods: await state(),
        centre: fit.centre,
      });
      const step = { iteration, stable, state, glimpse, lasting: stage === "hard" };
      if ((await run.finish(step)) === "go") continue;
      if (!stable) throw new Interrupted();
      ending = "stopped";
      break;
    }
    return { vectors: await trainer.read(), stable: stable!, ending };
  } finally {
    await trainer.release();
  }
}

// Measured against the skip-gram kernel on WebAssembly.
const COST = { step: 0.5, product: 0.002, ranking: 2.5, token: 0.03, context: 0.04 };
const USUAL_SOFT_ITERATIONS = 10;

export function rowWork(
  { text, vocabulary, rows }: TrainingSet,
  settings: Settings,
  threads: number,
): IterationCost[] {
  const { window } = settings;
  const kept = usesKeptFor(rows, window);
  const sizes = rows.map(({ words }) => words.length);
  const gathering =
    COST.token * tokensIn(text) * threads + COST.context * contextsGathered(rows, window, kept);
  const rateScales = rows.map((own) => rateScalesOf(own, vocabulary));
  // Most iterations differ only in their rate.
  const known = new Map<string, number>();
  const stepsFor = ({ passes, leastSteps }: StepBudget): number => {
    let steps = known.get(`${passes} ${leastSteps}`);
    if (steps !== undefined) return steps;
    steps = 0;
    for (const [period, { counts }] of rows.entries())
      for (let row = 0; row < counts.length; row++)
        steps += Math.max(
          leastSteps * Math.sqrt(rateScales[period][row]),
          (passes * Math.min(counts[row], kept) * 2 * window) / STEP,
        );
    known.set(`${passes} ${leastSteps}`, steps);
    return steps;
  };
  return rowSchedule(settings).map(({ stage, number, budget, search }, index) => {
    const products = search === "exact" ? sum(sizes.map((size) => size * size)) : 0;
    const words =
      COST.step * stepsFor(budget) +
      COST.product * products +
      (search ? COST.ranking * sum(sizes) : 0);
    return {
      stage,
      words: widthCost(settings) * words + (index === 0 ? gathering : 0),
      seldom: number > USUAL_SOFT_ITERATIONS,
    };
  });
}
