import type { Embedding } from "../../model/embedding";
import type { Footprint, IterationCost } from "../cost";
import type { Ending, Iteration } from "../iteration";
import type { PooledModel } from "../pooled-model";
import type { TrainingRun } from "../run";
import type { NumericSetting, Settings } from "../settings";
import type { TrainingSet } from "../training-set";

/** All that the product knows of one way to make vectors by period. */
export interface Method {
  label: string;
  /** What a user needs to choose it. */
  summary: string;
  /** Each stage's label, in order. Stages with one label are shown as one. */
  stages: Record<string, string>;
  /** Those that bear on it. */
  settings: NumericSetting[];
  /** Whether every period starts from the pooled model, so that one word can be refitted alone. */
  pooledStart: boolean;
  /** Whether it runs on WebAssembly whatever back end is asked for. */
  processorOnly?: boolean;
  citation: Citation;
  /** On demand, since the page wants only the fields above. */
  load(): Promise<TrainingAlgorithm>;
}

/** A method's part of the methods paragraph. */
export interface Citation {
  /** Follows "Word vectors were trained by". */
  estimator: string;
  /** How the periods were made comparable. */
  sentence: string;
  /** The sentence on how a run ended, if there is more to say than that it was stopped. */
  ending?(history: readonly Iteration[], ending: Ending): string;
  /** Each reference, by its citation as it stands in the text. */
  works: Record<string, string>;
}

export interface TrainingAlgorithm {
  /** Every iteration that a run may take, in order. */
  work(data: TrainingSet, settings: Settings, threads: number): IterationCost[];
  footprint(data: TrainingSet, settings: Settings, threads: number): Footprint;
  /** Calls `run.finish` after each iteration, and goes on from `run.history`. */
  train(run: TrainingRun): Promise<Trained>;
}

export interface Trained {
  embedding: Embedding;
  /** Present if the method has a `pooledStart`. */
  pooled?: PooledModel;
  ending: Ending;
  /** What the user should know of the result. */
  notices?: string[];
}
