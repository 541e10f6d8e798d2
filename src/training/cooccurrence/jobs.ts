import { transfer } from "comlink";
import { MatrixMemory } from "../../numeric/matrix-memory";
import { type RidgeFit, type RidgeTask, solveRidge } from "../../numeric/ridge-factor";
import { TruncatedSvd } from "../../numeric/truncated-svd";
import type { ReadTokens } from "../text";
import { countCooccurrences, type CountTask } from "./count";
import { placePpmi, type PpmiMatrix } from "./ppmi";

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
  const held = new Map<number, PpmiMatrix & { svd?: TruncatedSvd }>();
  return {
    async holdMatrix(id, task, smoothing) {
      const pairs = await countCooccurrences(read, task);
      held.set(id, placePpmi((memory ??= new MatrixMemory()), pairs, smoothing));
      return held.get(id)!.energy;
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
      memory = undefined;
      held.clear();
    },
  };
}
