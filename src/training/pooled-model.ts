import { rowsOf } from "../model/stored-rows";
import { meanRow, pickRows } from "../numeric/padded-rows";
import { keyOf } from "../ports/keys";
import { getRecord, type Store } from "../ports/store";
import type { Weights } from "./backend";
import { fitSkipGram, skipGramWork } from "./fit-skip-gram";
import type { TrainingAlgorithm } from "./methods/method";
import type { TrainingRun } from "./run";
import type { TrainingSet } from "./training-set";

/** The model of all periods together, by model word and with padded rows. */
export interface PooledModel extends Weights {
  /** By row: the word's id in the corpus. */
  vocabulary: Int32Array;
}

export async function loadPooled(store: Store, model: string): Promise<PooledModel> {
  const matrix = async (part: string): Promise<Float32Array> =>
    rowsOf(await store.get(keyOf("pooled", model, part)));
  return {
    words: await matrix("words"),
    contexts: await matrix("contexts"),
    vocabulary: await getRecord<Int32Array>(store, keyOf("pooled", model, "vocabulary")),
  };
}

export async function fitPooled(run: TrainingRun): Promise<PooledModel> {
  const { text, vocabulary } = run.data;
  const { dimensions, seed } = run.settings;
  const weights = await fitSkipGram(run, {
    stage: "pooled",
    text,
    vocabulary,
    after: 0,
    start: () => ({ rows: vocabulary.words.length, dimensions, seed }),
    glimpse: (pooled) => ({ pooled }),
  });
  return { ...weights, vocabulary: vocabulary.words };
}

export const pooledWork: TrainingAlgorithm["work"] = (data, settings, threads) =>
  skipGramWork({ stage: "pooled", ...data }, settings, threads);

/** Skip-gram vectors all lean one way. Taking their mean from every period alike sharpens cosines. */
export function centreOf(
  { rows }: Pick<TrainingSet, "rows">,
  pooled: Weights,
  stride: number,
): Float32Array {
  const periodsWith = new Uint32Array(pooled.words.length / stride);
  for (const { words } of rows) for (const word of words) periodsWith[word]++;
  return meanRow(pooled.words, stride, periodsWith);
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
