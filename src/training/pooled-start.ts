import { centred, meanRow, pickRows } from "../numeric/padded-rows";
import { CANDIDATES, ROW_NOISE, strideFor, type Weights } from "./backend";
import type { Footprint } from "./cost";
import { fitRows, rowWork } from "./fit-rows";
import type { TrainingAlgorithm } from "./methods/method";
import { fitPooled, pooledWork } from "./pooled-model";
import { embeddingOf } from "./run";
import { contextsGathered, rateScalesOf, roundsFor, usesKeptFor } from "./schedule";
import type { Settings } from "./settings";
import { tokensIn } from "./text";
import type { TrainingSet } from "./training-set";

/** Skip-gram vectors all lean one way. Taking their mean from every period alike sharpens cosines. */
export function centreOf(
  { rows }: Pick<TrainingSet, "rows">,
  pooled: Weights,
  stride: number,
): Float32Array {
  return meanRow(
    pooled.words,
    stride,
    rows.flatMap(({ words }) => [...words]),
  );
}

const MOST_FORGOTTEN = 0.5;

/**
 * The words' pooled vectors, each drawn towards the centre by its rate scale. Training undoes only what
 * a period's contexts contradict; this weakens the rest of what other periods put there.
 */
export function pooledStart(
  pooled: Weights,
  centre: Float32Array,
  words: Int32Array,
  rateScales: Float32Array,
): Float32Array {
  const stride = centre.length;
  const start = pickRows(pooled.words, stride, words);
  rateScales.forEach((share, row) => {
    const forgotten = Math.min(share, MOST_FORGOTTEN);
    for (let i = 0, at = row * stride; i < stride; i++, at++)
      start[at] += forgotten * (centre[i] - start[at]);
  });
  return start;
}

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
        start: () =>
          data.rows.map((rows) =>
            pooledStart(pooled, centre, rows.words, rateScalesOf(rows, data.vocabulary)),
          ),
      });
      const counts = history.at(-1)?.stable ?? [];
      const untied = constrained && counts.length > 0 && counts.every((count) => count === 0);
      const rows = vectors.map((matrix) => centred(matrix, centre, settings.dimensions));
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
  const bags = 4 * contextsGathered(rows, window, usesKeptFor(rows, window));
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
