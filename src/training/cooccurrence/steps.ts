import { resized, strideFor } from "../../numeric/padded-rows";
import type { Embedding } from "../../model/embedding";
import { discoverAfresh } from "../discovery";
import { embeddingOf, Interrupted, type IterationEnd, type TrainingRun } from "../run";

type Report = Partial<Omit<IterationEnd, "iteration">> & { loss?: number };

/**
 * Numbers and reports a run's iterations. The matrices are never stored, so a resumed run counts them
 * again, and passes in silence over the iterations that its history has.
 */
export class Steps {
  private readonly stages: string[] = [];

  constructor(private readonly run: TrainingRun) {}

  get taken(): number {
    return this.stages.length;
  }

  /** Passes over the history up to so many iterations. */
  skipTo(iterations: number): void {
    this.stages.push(...this.run.history.slice(this.taken, iterations).map(({ stage }) => stage));
  }

  async finish(stage: string, { loss, ...report }: Report = {}): Promise<void> {
    if (this.stages.push(stage) <= this.run.history.length) return;
    const iteration = { stage, number: this.stages.filter((each) => each === stage).length, loss };
    const step = { iteration, state: async () => [], lasting: false, ...report };
    if ((await this.run.finish(step)) === "stop") throw new Interrupted();
  }

  /** The last iteration, which finds the stable words, only to show them. `vectors` are padded. */
  async compare(vectors: Float32Array[]): Promise<Embedding> {
    const { run } = this;
    const { dimensions } = run.settings;
    const stride = strideFor(dimensions);
    const stable =
      vectors.length > 1
        ? (await discoverAfresh(run.backend, run.data.rows, vectors, stride)).stable
        : [new Uint8Array(run.data.rows[0].words.length)];
    // It is too late to stop: the model is whole.
    if (this.taken >= run.history.length)
      await run.finish({
        iteration: { stage: "compare", number: 1 },
        state: async () => [],
        lasting: false,
      });
    const rows = vectors.map((matrix) => resized(matrix, stride, dimensions));
    return embeddingOf(run, rows, stable);
  }
}
