import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, type RowTask, strideFor } from "./backend";
import { bagPlanFor } from "./bag-plan";
import { discover } from "./discovery";
import type { Ending } from "./iteration";
import { asCopy, type Glimpse, Interrupted, type TrainingRun } from "./run";
import { hasConverged, rateScalesOf, rowSchedule, TIE_WEIGHT } from "./schedule";
import { findStableWords, RELATED } from "./stable-words";
import { TurnTrainer } from "./turn-trainer";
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

function rowTask(
  { settings, data }: TrainingRun,
  { contexts, centre }: RowFit,
  usesKept: number,
): RowTask {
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
    usesKept,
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
  const { turns, usesKept } = bagPlanFor(rows, settings.window, run.threads);
  const schedule = rowSchedule(settings, turns);
  const done = history.length - fit.after;
  const searched = schedule.slice(0, done).findLastIndex(({ search }) => search === "exact") + 1;
  const vectorsAfter = (iterations: number): Promise<Float32Array[]> =>
    checkpoints!.load(fit.after + iterations, rows.length);
  const task = rowTask(run, fit, usesKept);
  const start = done > 0 ? await vectorsAfter(searched || done) : fit.start;
  const trainer =
    turns.length > 0
      ? new TurnTrainer(run.backend, task, start)
      : await run.backend.rows(task, start);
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
      const { stage, number, budget, turn, search: kind } = schedule[index];
      if (hasConverged(history)) {
        ending = "converged";
        break;
      }
      const { loss, movement } = await trainer.train(
        {
          seed: deriveSeed(settings.seed, history.length),
          budget,
          rateScales,
          constraint: fit.constrained && stage !== "unconstrained" ? stage : "none",
          tieWeight: TIE_WEIGHT,
          stable: stage === "hard" ? related : (stable ?? []),
        },
        turn,
      );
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
