import { inverseFactor } from "./decompositions";
import { groupBy } from "./indices";
import type { MatrixMemory, Sparse } from "./matrix-memory";
import { pickRows } from "./padded-rows";
import { dot, dotRow } from "./vectors";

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
    const factor = new Float32Array(pull.length);
    for (const [ridge, rows] of groupBy(ridges.keys(), (row) => ridges[row]))
      memory.briefly(() => {
        const root = memory.place(inverseFactor(gram, (diagonal) => diagonal + ridge));
        const own = memory.place({ values: pickRows(memory.view(sides), width, rows), width });
        const solved = memory.view(memory.times(own, memory.cross(root, root)));
        rows.forEach((row, at) =>
          factor.set(solved.subarray(at * width, (at + 1) * width), row * width),
        );
      });

    // 2 u·yW − u WᵀW u, with the second term from the equation that u solves.
    let explained = dot(factor, memory.view(sides)) - 2 * dot(factor, pull);
    for (let row = 0, at = 0; row < y.rows; row++, at += width)
      explained += ridges[row] * dotRow(factor.subarray(at, at + width), factor, at);
    return { factor, explained };
  });
}
