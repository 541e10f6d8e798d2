// A small text and its tasks, for the back ends' tests.
import { BREAK } from "../corpus/corpus";
import { seededRandom } from "../numeric/random";
import { memoryStore } from "../ports/memory-store";
import { inlinePool, type Pool } from "../ports/pool";
import { bytesOf } from "../ports/store";
import {
  ROW_NOISE,
  type RowTask,
  type SkipGramTask,
  type SkipGramTrainer,
  type Weights,
} from "./backend";
import { trainingJobs, type TrainingJobs } from "./jobs";
import type { TextSlice } from "./text";
import { frequentWords, noiseTable, subsamplerFor } from "./vocabulary";

export const WORDS = 24;
const PERIODS = 3;
const PERIOD_TOKENS = 150;
const KEY = "tokens";

const random = seededRandom(1);
/** The first words are far the commonest, and each period lacks some of the last. */
const tokens = Uint32Array.from({ length: PERIODS * PERIOD_TOKENS }, () =>
  random() < 0.03 ? BREAK : Math.floor(WORDS * random() ** 3),
);

export const text: TextSlice[] = [
  {
    key: KEY,
    ranges: Uint32Array.from(
      Array.from({ length: PERIODS }, (_, period) => [
        period * PERIOD_TOKENS,
        (period + 1) * PERIOD_TOKENS,
        period,
      ]).flat(),
    ),
    tokens: tokens.length,
  },
];

function countsIn(part: Uint32Array): Uint32Array {
  return Uint32Array.from(
    { length: WORDS },
    (_, word) => part.filter((token) => token === word).length,
  );
}

const counts = countsIn(tokens);
const subsampler = subsamplerFor({ words: Int32Array.from(counts.keys()), counts }, 0.1);

export function randomMatrix(rows: number, stride: number, seed: number): Float32Array {
  const draw = seededRandom(seed);
  return Float32Array.from({ length: rows * stride }, () => (4 * draw() - 2) / Math.sqrt(stride));
}

export function largestGap(a: Float32Array, b: Float32Array): number {
  return a.length === b.length
    ? a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)
    : Infinity;
}

export function skipGramTask(stride: number, negatives: number, draws = negatives): SkipGramTask {
  const paces = Float32Array.from(
    { length: 2 * WORDS },
    (_, row) => [0.5, 1, 1.25, 1, 0.75][row % 5],
  );
  return {
    stride,
    window: 3,
    negatives,
    draws,
    paces,
    counts,
    subsampler,
    noise: noiseTable(counts, 1024, 1),
  };
}

export function rowTask(stride: number): RowTask {
  const periods = Array.from({ length: PERIODS }, (_, period) =>
    frequentWords(
      countsIn(tokens.subarray(period * PERIOD_TOKENS, (period + 1) * PERIOD_TOKENS)),
      4,
    ),
  );
  const draw = seededRandom(2);
  return {
    bags: { text, subsampler, window: 3, seed: 1, periods, usesKept: 10 },
    stride,
    negatives: 5,
    contexts: randomMatrix(WORDS, stride, 3),
    noise: Uint32Array.from({ length: PERIODS * ROW_NOISE }, () => draw() * WORDS),
    centre: randomMatrix(1, stride, 4),
  };
}

export async function testPool(threads = 1): Promise<Pool<TrainingJobs>> {
  const store = memoryStore();
  await store.put(KEY, bytesOf(tokens));
  return inlinePool(() => trainingJobs(store), threads);
}

export async function weightsIn(trainer: SkipGramTrainer): Promise<Weights> {
  return { words: await trainer.read("words"), contexts: await trainer.read("contexts") };
}
