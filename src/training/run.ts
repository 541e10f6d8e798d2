import type { Period } from "../corpus/periods";
import type { Embedding } from "../model/embedding";
import { keyOf, prefixOf } from "../ports/keys";
import { bytesOf, type Store } from "../ports/store";
import type { Backend } from "./backend";
import type { Discovery } from "./discovery";
import type { Iteration } from "./iteration";
import type { Settings } from "./settings";
import type { TrainingSet } from "./training-set";

export interface IterationEnd {
  iteration: Iteration;
  /** Whether the run could now be resumed from this iteration. */
  checkpoint: boolean;
  /** Present once stopping would leave a usable model. */
  discovery?: Discovery;
}

export interface TrainingRun {
  settings: Settings;
  /** The corpus's words, by id. */
  spellings: readonly string[];
  periods: readonly Period[];
  data: TrainingSet;
  backend: Backend;
  /** The threads that the run began with. They fix its rounds, whichever back end ends it. */
  threads: number;
  /** Absent for a run that will never be resumed. */
  checkpoints?: Checkpoints;
  /** The iterations so far, which start as those up to the last checkpoint. `finish` adds to them. */
  history: Iteration[];
  /** Settles when the run may go on, or with "stop". */
  finish(step: IterationEnd): Promise<"go" | "stop">;
}

/** The run was stopped before it had a usable model. */
export class Interrupted extends Error {
  override name = "Interrupted";
}

/** Matrices stored under the number of iterations that led to them. */
export class Checkpoints {
  private last?: string;
  private readonly spent: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly model: string,
  ) {}

  /** A `lasting` checkpoint ends a stage that later ones build on. */
  async save(iterations: number, matrices: Float32Array[], lasting = false): Promise<void> {
    for (const [index, matrix] of matrices.entries()) {
      await this.store.put(keyOf("checkpoint", this.model, iterations, index), bytesOf(matrix));
    }
    if (this.last) this.spent.push(this.last);
    this.last = lasting ? undefined : prefixOf("checkpoint", this.model, iterations);
  }

  /** Removes those that a later one replaces. Call it once the manifest names the later one. */
  async sweep(): Promise<void> {
    for (const prefix of this.spent.splice(0)) await this.store.remove(prefix);
  }

  async load(iterations: number, count: number): Promise<Float32Array[]> {
    const keys = Array.from({ length: count }, (_, index) =>
      keyOf("checkpoint", this.model, iterations, index),
    );
    return Promise.all(
      keys.map(async (key) => new Float32Array((await this.store.get(key)).buffer)),
    );
  }
}

/** A run's result. For each period, `vectors` has rows × dimensions, and `stable` a flag a row. */
export function embeddingOf(
  { settings, spellings, periods, data }: TrainingRun,
  vectors: Float32Array[],
  stable: Uint8Array[],
): Embedding {
  return {
    dimensions: settings.dimensions,
    words: Array.from(data.vocabulary.words, (word) => spellings[word]),
    aligned: true,
    periods: periods.map((period, index) => ({
      ...period,
      ...data.rows[index],
      stable: stable[index],
      vectors: vectors[index],
    })),
  };
}
