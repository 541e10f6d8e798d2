import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, type RowTask, strideFor } from "./backend";
import { discover } from "./discovery";
import { Interrupted, type Run } from "./run";
import { hasConverged, paceOf, PULL, rowSchedule, usesKeptFor } from "./schedule";
import { findStableWords, RELATED } from "./stable-words";
import { noiseTable, subsamplerFor } from "./vocabulary";

export interface RowFit extends Pick<RowTask, "contexts" | "centre"> {
  contextOf?: Int32Array[];
  /** Without constraints the schedule is the same, and stable words are only reported. */
  constrained: boolean;
  /** How many of the run's iterations come before these. */
  after: number;
  start(): Float32Array[];
}

export interface FittedRows {
  /** For each period, rows × stride. */
  vectors: Float32Array[];
  stable: Uint8Array[];
  ending: "converged" | "completed" | "stopped";
}

function rowTask({ settings, material }: Run, { contexts, centre, contextOf }: RowFit): RowTask {
  const noise = new Uint32Array(material.rows.length * ROW_NOISE);
  material.counts.forEach((counts, period) => {
    const rowOf = contextOf?.[period];
    const table = noiseTable(
      rowOf ? counts.map((count, word) => (rowOf[word] < 0 ? 0 : count)) : counts,
      ROW_NOISE,
      deriveSeed(settings.seed, period),
    );
    noise.set(rowOf ? table.map((word) => Math.max(0, rowOf[word])) : table, period * ROW_NOISE);
  });
  const bags = {
    text: material.text,
    subsampler: subsamplerFor(material.vocabulary, settings.subsampling),
    window: settings.window,
    seed: settings.seed,
    periods: material.rows,
    usesKept: usesKeptFor(material.rows, settings.window),
    contextOf,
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
 * Algorithm 1, from its unconstrained models on. Checkpoints fall on the exact searches,
 * where the vectors are the whole state: the candidates follow from them.
 */
export async function fitRows(run: Run, fit: RowFit): Promise<FittedRows> {
  const { settings, history, checkpoints } = run;
  const pace = run.material.rows.map((rows) => paceOf(rows, run.material.vocabulary));
  const done = history.length - fit.after;
  const trainer = await run.backend.rows(
    rowTask(run, fit),
    done > 0 ? await checkpoints!.load(history.length, run.material.rows.length) : fit.start(),
  );
  try {
    let discovery = done > 0 ? await discover(trainer, run.material.rows, true) : undefined;
    let ending: FittedRows["ending"] = "completed";
    for (const { stage, number, budget, search } of rowSchedule(settings).slice(done)) {
      if (hasConverged(history)) {
        ending = "converged";
        break;
      }
      const { loss, movement } = await trainer.train({
        seed: deriveSeed(settings.seed, history.length),
        budget,
        pace,
        constraint: fit.constrained && stage !== "unconstrained" ? stage : "none",
        pull: PULL,
        stable:
          stage === "hard"
            ? findStableWords(run.material.rows, discovery!.neighbours, RELATED)
            : (discovery?.stable ?? []),
      });
      if (search) discovery = await discover(trainer, run.material.rows, search === "exact");
      if (search === "exact") await checkpoints?.save(history.length + 1, await trainer.read());
      const stable = discovery?.stable
        .slice(0, -1)
        .map((flags) => flags.reduce((sum, flag) => sum + flag, 0));
      const iteration = { stage, number, loss, movement, stable };
      if ((await run.finish({ iteration, checkpoint: search === "exact", discovery })) === "go")
        continue;
      if (!discovery) throw new Interrupted();
      ending = "stopped";
      break;
    }
    return { vectors: await trainer.read(), stable: discovery!.stable, ending };
  } finally {
    await trainer.release();
  }
}
