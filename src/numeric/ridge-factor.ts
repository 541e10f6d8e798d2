import { inverseFactor } from "./decompositions";
import type { Dense, MatrixMemory, Sparse } from "./matrix-memory";
import { dot } from "./vectors";

export interface RidgeTask {
  stride: number;
  /** W, the factor that is held still. */
  other: Float32Array;
  /** By row: the sum of the vectors that it is drawn to, each times its weight. */
  pull: Float32Array;
  /** By row: the sum of those weights, zero's included. They should take few values. */
  ridges: Float32Array;
}

export interface RidgeFit {
  factor: Float32Array<ArrayBuffer>;
  /** ‖Y‖² − ‖Y − U Wᵀ‖². */
  explained: number;
}

/** Half a sweep of alternating least squares: each row u of U solves u (WᵀW + ridge × I) = y W + pull. */
export function solveRidge(memory: MatrixMemory, y: Sparse, task: RidgeTask): RidgeFit {
  const { stride: width, pull, ridges } = task;
  return memory.briefly(() => {
    const other = memory.place({ values: task.other, width });
    const sides = memory.times(y, other, memory.place({ values: pull, width }));
    const gram = memory.read(memory.cross(other, other));
    const inverses = new Map<number, Dense>();
    for (const ridge of new Set(ridges)) {
      const root = memory.place(inverseFactor(gram, (diagonal) => diagonal + ridge));
      inverses.set(ridge, memory.cross(root, root));
    }
    const solved = memory.zeros(y.rows, width);
    const rowOf = ({ at }: Dense, row: number): Dense => ({
      at: at + 4 * width * row,
      rows: 1,
      width,
    });
    ridges.forEach((ridge, row) =>
      memory.times(rowOf(sides, row), inverses.get(ridge)!, rowOf(solved, row)),
    );

    // 2 u·yW − u WᵀW u, with the second term from the equation that u solves.
    const factor = memory.view(solved).slice();
    let explained = dot(factor, memory.view(sides)) - 2 * dot(factor, pull);
    for (let row = 0, at = 0; row < y.rows; row++)
      for (const end = at + width; at < end; at++) explained += ridges[row] * factor[at] ** 2;
    return { factor, explained };
  });
}
