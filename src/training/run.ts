import type { Corpus } from "../corpus/corpus";
import type { Period } from "../corpus/periods";
import { wordAt } from "../corpus/words/word-ids";
import type { Embedding } from "../model/embedding";
import { releaseReceived } from "../ports/release";
import type { Pool } from "../ports/pool";
import type { Backend } from "./backend";
import type { MatrixJobs } from "./cooccurrence/jobs";
import type { Iteration } from "./iteration";
import type { TrainingJobs } from "./jobs";
import type { Settings } from "./settings";
import type { TrainingSet } from "./training-set";

/** The vectors as they stand, for the live picture. Periods need not share a space. */
export interface Glimpse {
  /** The floats in a row of any of its matrices. */
  stride: number;
  /** By model word. It stands in for the periods that have no vectors yet. */
  pooled?: Float32Array;
  /** For each period that has vectors by now, its rows. */
  periods?: (Float32Array | undefined)[];
  /** Taken from every vector before cosines are. */
  centre?: Float32Array;
}

const copies = new WeakSet<Float32Array>();

/** Marks a matrix that was read for one checkpoint or glimpse alone. */
export function asCopy(matrix: Float32Array): Float32Array {
  copies.add(matrix);
  return matrix;
}

/** For whoever is done with a state or a glimpse. */
export function releaseCopies(matrices: Float32Array[]): void {
  releaseReceived(...matrices.filter((matrix) => copies.has(matrix)));
}

export interface IterationEnd {
  iteration: Iteration;
  /** The matrices from which the run could go on. They must not change afterwards. */
  state(): Promise<Float32Array[]>;
  /** Whether later checkpoints build on this state, so that it is stored and stays. */
  lasting: boolean;
  /** See `findStableWords`. Present once stopping would leave a usable model. */
  stable?: Uint8Array[];
  /** Called only if someone watches, and not for every iteration. Its matrices must not change afterwards. */
  glimpse?(): Promise<Glimpse>;
}

export interface TrainingRun {
  settings: Settings;
  corpus: Corpus;
  periods: readonly Period[];
  data: TrainingSet;
  backend: Backend;
  /** For the jobs that are no back end's. */
  pool: Pool<MatrixJobs & TrainingJobs>;
  /** The threads that the run began with. They fix its rounds, whichever back end ends it. */
  threads: number;
  /** Gives the state after so many iterations. Absent for a run that will never be resumed. */
  checkpoints?: { load(iterations: number, matrices: number): Promise<Float32Array[]> };
  /** The iterations so far, which start as those up to the last checkpoint. `finish` adds to them. */
  history: Iteration[];
  /** Settles when the run may go on, or with "stop". */
  finish(step: IterationEnd): Promise<"go" | "stop">;
}

/** The run was stopped before it had a usable model. */
export class Interrupted extends Error {
  override name = "Interrupted";
}

/** A run's result. For each period, `vectors` has rows × dimensions, and `stable` a flag a row. */
export function embeddingOf(
  { settings, corpus, periods, data }: TrainingRun,
  vectors: Float32Array[],
  stable: Uint8Array[],
): Embedding {
  return {
    dimensions: settings.dimensions,
    words: Array.from(data.vocabulary.words, (word) => wordAt(corpus, word)),
    aligned: true,
    periods: periods.map((period, index) => ({
      ...period,
      ...data.rows[index],
      stable: stable[index],
      vectors: vectors[index],
    })),
  };
}
