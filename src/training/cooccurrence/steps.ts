import { resized, strideFor } from "../../numeric/padded-rows";
import type { Embedding } from "../../model/embedding";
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
}

/** Of padded vectors. Stable words play no part here, and a search for them would double the time. */
export function paddedEmbedding(run: TrainingRun, vectors: Float32Array[]): Embedding {
  const { dimensions } = run.settings;
  return embeddingOf(
    run,
    vectors.map((matrix) => resized(matrix, strideFor(dimensions), dimensions)),
    run.data.rows.map(({ words }) => new Uint8Array(words.length)),
  );
}
