import { keyOf, prefixOf } from "../../ports/keys";
import { bytesOf, type Store } from "../../ports/store";
import { type IterationEnd, releaseCopies } from "../../training/run";
import type { Training } from "../model";

/** Between checkpoints, a run trains for at least this many times as long as one took to store. */
const SPACING = 15;
/** Assumed for the first. */
const BYTES_A_MILLISECOND = 2e5;

/**
 * A run's matrices, stored under the number of iterations that led to them. They are written while
 * training goes on, one checkpoint at a time.
 */
export class Checkpoints {
  private writing: Promise<void> = Promise.resolve();
  private nextAt: number;
  /** The prefix of the one that the next replaces. */
  private passing?: string;

  /** `note` puts a checkpoint's record in the manifest, which is what makes it count. `bytes` is about its size. */
  constructor(
    private readonly store: Store,
    private readonly model: string,
    private readonly note: (training: Training) => Promise<void>,
    bytes: number,
  ) {
    this.nextAt = performance.now() + (SPACING * bytes) / BYTES_A_MILLISECOND;
  }

  /** Whether one can be taken without holding the run up. It is also so after a failure. */
  get due(): boolean {
    return performance.now() >= this.nextAt;
  }

  /** Settles once the run may change its matrices again. Throws the last checkpoint's failure. */
  async take(training: Training, { state, lasting }: IterationEnd): Promise<void> {
    await this.writing;
    const started = performance.now();
    const matrices = await state();
    this.nextAt = Infinity;
    this.writing = this.write(structuredClone(training), matrices, lasting);
    this.writing.then(
      () => (this.nextAt = started + SPACING * (performance.now() - started)),
      () => (this.nextAt = 0),
    );
  }

  /** Settles once all that were taken are stored. */
  stored(): Promise<void> {
    return this.writing;
  }

  load(iterations: number, count: number): Promise<Float32Array[]> {
    const keys = Array.from({ length: count }, (_, index) =>
      keyOf("checkpoint", this.model, iterations, index),
    );
    return Promise.all(
      keys.map(async (key) => new Float32Array((await this.store.get(key)).buffer)),
    );
  }

  private async write(
    training: Training,
    matrices: Float32Array[],
    lasting: boolean,
  ): Promise<void> {
    const iterations = training.history.length;
    // One at a time, since a browser holds a copy of each until it is stored.
    for (const [index, matrix] of matrices.entries())
      await this.store.put(keyOf("checkpoint", this.model, iterations, index), bytesOf(matrix));
    releaseCopies(matrices);
    await this.note(training);
    if (this.passing) await this.store.remove(this.passing);
    this.passing = lasting ? undefined : prefixOf("checkpoint", this.model, iterations);
  }
}
