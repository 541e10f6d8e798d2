import { sum } from "simple-statistics";
import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, type RowTask, type StepBudget, strideFor } from "./backend";
import type { IterationCost } from "./cost";
import { discover } from "./discovery";
import { widthCost } from "./fit-skip-gram";
import type { Ending } from "./iteration";
import { type Glimpse, Interrupted, type TrainingRun } from "./run";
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
import { noiseTable, subsamplerFor } from "./vocabulary";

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
  const rateScales = run.data.rows.map((rows) => rateScalesOf(rows, run.data.vocabulary));
  const schedule = rowSchedule(settings);
  const done = history.length - fit.after;
  const searched = schedule.slice(0, done).findLastIndex(({ search }) => search === "exact") + 1;
  const vectorsAfter = (iterations: number): Promise<Float32Array[]> =>
    checkpoints!.load(fit.after + iterations, run.data.rows.length);
  const trainer = await run.backend.rows(
    rowTask(run, fit),
    done > 0 ? await vectorsAfter(searched || done) : fit.start,
  );
  try {
    let discovery = searched ? await discover(trainer, run.data.rows, true) : undefined;
    if (searched && searched < done) {
      await trainer.write(await vectorsAfter(done));
      discovery = await discover(trainer, run.data.rows, false);
    }
    let ending: Ending = "completed";
    for (const { stage, number, budget, search } of schedule.slice(done)) {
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
        stable:
          stage === "hard"
            ? findStableWords(run.data.rows, discovery!.neighbours, RELATED)
            : (discovery?.stable ?? []),
      });
      if (search) discovery = await discover(trainer, run.data.rows, search === "exact");
      const stable = discovery?.stable
        .slice(0, -1)
        .map((flags) => flags.reduce((sum, flag) => sum + flag, 0));
      const iteration = { stage, number, loss, movement, stable };
      let vectors: Promise<Float32Array[]> | undefined;
      const state = (): Promise<Float32Array[]> => (vectors ??= trainer.read());
      const glimpse = async (): Promise<Glimpse> => ({
        stride: fit.centre.length,
        periods: await state(),
        centre: fit.centre,
      });
      const step = { iteration, discovery, state, glimpse, lasting: stage === "hard" };
      if ((await run.finish(step)) === "go") continue;
      if (!discovery) throw new Interrupted();
      ending = "stopped";
      break;
    }
    return { vectors: await trainer.read(), stable: discovery!.stable, ending };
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
  const stepsFor = ({ passes, leastSteps }: StepBudget): number =>
    rows.reduce(
      (total, { counts }, period) =>
        counts.reduce(
          (steps, count, row) =>
            steps +
            Math.max(
              leastSteps * Math.sqrt(rateScales[period][row]),
              (passes * Math.min(count, kept) * 2 * window) / STEP,
            ),
          total,
        ),
      0,
    );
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
