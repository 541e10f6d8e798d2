import type { BackendName } from "./settings";
import type { Subsampler, TextSlice } from "./text";
import type { WordCounts } from "./vocabulary";

export { strideFor } from "../numeric/padded-rows";

export interface Weights {
  words: Float32Array;
  contexts: Float32Array;
}

/** Stands for random weights, which are made where they are needed and so never sent. */
export interface RandomStart {
  rows: number;
  dimensions: number;
  seed: number;
}

export const PACE_STEPS = 64;

export interface SkipGramTask {
  stride: number;
  window: number;
  negatives: number;
  /** The negatives that a window draws. Together they weigh as much as `negatives`. */
  draws: number;
  /** By row, most frequent first. */
  counts: Uint32Array;
  /** For word rows and then context rows, a factor on the learning rate: whole `PACE_STEPS`ths, under 4. */
  paces: Float32Array;
  /** Where weights are in fixed point, no row learns slower than this. */
  leastRate?: number;
  subsampler: Subsampler;
  /** See `noiseTable`. */
  noise: Uint32Array;
}

/** A stretch of training, over which the learning rate falls in a line. */
export interface Round {
  text: TextSlice[];
  seed: number;
  rateFrom: number;
  rateTo: number;
  /** Whether its loss is wanted even if that means waiting for a GPU. */
  measured?: boolean;
}

/** Trains word and context vectors together. Between rounds its weights are its whole state. */
export interface SkipGramTrainer {
  /** Gives the mean loss for a word and one context. A short round's work may be left queued, without. */
  train(round: Round): Promise<number | undefined>;
  read(matrix: keyof Weights): Promise<Float32Array>;
  release(): Promise<void>;
}

/** The size of each period's noise table in a `RowTask`. */
export const ROW_NOISE = 1 << 16;
export const NEIGHBOURS = 10;
/** How many neighbours an exact search keeps, for later searches to choose from. */
export const CANDIDATES = 32;

/** What it takes to gather each row's contexts from the text. */
export interface BagTask {
  text: TextSlice[];
  subsampler: Subsampler;
  window: number;
  seed: number;
  /** Each period's rows. */
  periods: WordCounts[];
  /** The most uses of a row that are gathered. */
  usesKept: number;
}

export interface RowTask {
  bags: BagTask;
  stride: number;
  negatives: number;
  /** Frozen. */
  contexts: Float32Array;
  /** `ROW_NOISE` context rows for each period in turn. */
  noise: Uint32Array;
  /** Taken from every vector before neighbours are found. */
  centre: Float32Array;
}

/** How hard an iteration works on a row; see `stepPlansFor`. */
export interface StepBudget {
  /** Passes over a row's gathered contexts. */
  passes: number;
  leastSteps: number;
  /** The learning rate of a row that takes the least steps. */
  rate: number;
}

export const CONSTRAINTS = ["none", "hard", "soft"] as const;

export interface RowIteration {
  seed: number;
  budget: StepBudget;
  /** For each period, by row: the share of the learning rate that it gets; see `rateScalesOf`. */
  rateScales: Float32Array[];
  constraint: (typeof CONSTRAINTS)[number];
  /** How far the hard constraint may move a vector in the iteration. */
  tieWeight: number;
  /** For each period, by row: 1 if the word is stable between it and the next. Unused with no constraint. */
  stable: Uint8Array[];
}

/** Each period's rows × stride. A function is asked for them while the workers read the text. */
export type RowStart = Float32Array[] | ((period: number) => Float32Array);

export function matrixOf(start: RowStart, period: number): Float32Array {
  return Array.isArray(start) ? start[period] : start(period);
}

/** Trains a vector for each (word, period) against frozen context vectors. */
export interface RowTrainer {
  /** Gives the mean loss for a word and one context, and the mean cosine distance that rows moved. */
  train(iteration: RowIteration): Promise<{ loss: number; movement: number }>;
  /**
   * For each period, the `NEIGHBOURS` nearest rows of each row by cosine, best first, padded with -1.
   * Unless `exact`, they are the best of the `CANDIDATES` that the last exact search kept.
   */
  neighbours(exact: boolean): Promise<Int32Array[]>;
  /** For each period, rows × stride. */
  read(): Promise<Float32Array[]>;
  /** Replaces the vectors, and keeps the candidates. */
  write(vectors: Float32Array[]): Promise<void>;
  release(): Promise<void>;
}

/** No result of a back end depends on how its work is scheduled. */
export interface Backend {
  name: BackendName;
  /** For people: the GPU's name, or the number of threads. */
  description: string;
  /** The most copies of a skip-gram model that train apart in a round, and are merged at its end. */
  replicas: number;
  /** With that many replicas, unless fewer are asked for. */
  skipGram(
    task: SkipGramTask,
    start: Weights | RandomStart,
    replicas?: number,
  ): Promise<SkipGramTrainer>;
  rows(task: RowTask, start: RowStart): Promise<RowTrainer>;
}

/** The GPU was lost or ran out of memory. The run can go on elsewhere from its last checkpoint. */
export class DeviceError extends Error {
  override name = "DeviceError";
}
