import { transfer } from "comlink";
import { MatrixMemory, type Sparse } from "../../numeric/matrix-memory";
import { type RidgeFit, type RidgeTask, solveRidge } from "../../numeric/ridge-factor";
import { TruncatedSvd } from "../../numeric/truncated-svd";
import { dot } from "../../numeric/vectors";
import type { ReadTokens } from "../text";
import { type CountTask, PairCounter } from "./count";

/** A worker holds any number of PPMI matrices, each by its `id`, until `releaseMatrices`. */
export interface MatrixJobs {
  /** Gives the matrix's sum of squares. */
  holdMatrix(id: number, task: CountTask, smoothing: number): Promise<number>;
  /** See `TruncatedSvd`. */
  stepSvd(id: number, rank: number): number;
  readSvd(id: number, side: "left" | "right"): Float32Array;
  solveFactor(id: number, task: RidgeTask): RidgeFit;
  releaseMatrices(): void;
}

export function matrixJobs(read: ReadTokens): MatrixJobs {
  let memory: MatrixMemory | undefined;
  let counter: PairCounter | undefined;
  const held = new Map<number, { matrix: Sparse; transposed: Sparse; svd?: TruncatedSvd }>();
  return {
    async holdMatrix(id, task, smoothing) {
      await (counter ??= new PairCounter(read)).count(task);
      const { values, mirrored, ...pattern } = counter.ppmi(smoothing);
      const lists = smoothing === 1 ? [values] : [values, mirrored];
      const [matrix, transposed = matrix] = (memory ??= new MatrixMemory()).placeSparse(
        pattern,
        lists,
      );
      held.set(id, { matrix, transposed });
      return dot(values, values);
    },
    stepSvd(id, rank) {
      const own = held.get(id)!;
      return (own.svd ??= new TruncatedSvd(memory!, own.matrix, own.transposed, rank)).step();
    },
    readSvd(id, side) {
      const factor = held.get(id)!.svd!.factor(side);
      return transfer(factor, [factor.buffer]);
    },
    solveFactor(id, task) {
      const fit = solveRidge(memory!, held.get(id)!.matrix, task);
      return transfer(fit, [fit.factor.buffer]);
    },
    releaseMatrices() {
      memory = counter = undefined;
      held.clear();
    },
  };
}
