import { centred } from "../numeric/padded-rows";
import { CANDIDATES, ROW_NOISE, strideFor } from "./backend";
import { bagPlanFor } from "./bag-plan";
import type { Footprint } from "./cost";
import { fitRows } from "./fit-rows";
import type { TrainingAlgorithm } from "./methods/method";
import { centreOf, fitPooled, pooledStart, pooledWork } from "./pooled-model";
import { rowWork } from "./row-work";
import { embeddingOf } from "./run";
import { rateScalesOf, roundsFor } from "./schedule";
import type { Settings } from "./settings";
import { tokensIn } from "./text";
import type { TrainingSet } from "./training-set";

const NONE_STABLE =
  "No word was stable between any two periods. They share a space through the pooled start alone.";

/** Every period starts from the pooled model, and shares its context vectors. */
export function fromPooledStart({ constrained }: { constrained: boolean }): TrainingAlgorithm {
  return {
    work: (...job) => [...pooledWork(...job), ...rowWork(...job)],
    footprint,
    async train(run) {
      const { settings, data, history } = run;
      const pooled = await fitPooled(run);
      const centre = centreOf(data, pooled, strideFor(settings.dimensions));
      const { vectors, stable, ending } = await fitRows(run, {
        contexts: pooled.contexts,
        centre,
        constrained,
        after: roundsFor(tokensIn(data.text), settings.passes, run.threads),
        start(period) {
          const rows = data.rows[period];
          return pooledStart(pooled, centre, rows.words, rateScalesOf(rows, data.vocabulary));
        },
      });
      const counts = history.at(-1)?.stable ?? [];
      const untied = constrained && counts.length > 0 && counts.every((count) => count === 0);
      const rows = vectors.map((matrix) => centred(matrix, centre, settings.dimensions, matrix));
      const embedding = embeddingOf(run, rows, stable);
      return { embedding, pooled, ending, notices: untied ? [NONE_STABLE] : [] };
    },
  };
}

function footprint(
  { vocabulary, rows }: TrainingSet,
  { dimensions, window }: Settings,
  threads: number,
): Footprint {
  const count = rows.reduce((sum, { words }) => sum + words.length, 0);
  const vectors = count * strideFor(dimensions) * 4;
  const weights = 2 * vocabulary.words.length * strideFor(dimensions) * 4;
  const bags = 4 * bagPlanFor(rows, window, threads).contexts;
  const shard =
    weights / 2 +
    4 * rows.length * (ROW_NOISE + vocabulary.words.length) +
    (bags + vectors + count * CANDIDATES * 8) / threads;
  // A replica has its weights, and as much again to exchange. The coordinator copies all to store it.
  const workers = Math.max(threads * 2 * weights, threads * shard + vectors);
  return {
    memoryBytes: workers + 2 * (weights + vectors),
    workerBytes: Math.max(2 * weights, shard),
    storageBytes: 2 * weights + 3 * vectors,
  };
}
