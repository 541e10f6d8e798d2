import { eigen, inverseFactor } from "./decompositions";
import type { Dense, MatrixMemory, Sparse } from "./matrix-memory";
import { strideFor } from "./padded-rows";
import { hash } from "./random";
import { diagonalOf, transpose, zeroRows } from "./rows";
import { addStretch, dot } from "./vectors";

/** Directions that are followed beyond those wanted, so that the last of these settle too. */
const SPARE = 8;
/** Above the rounding error of a Gram matrix of floats, so that a matrix of low rank still has a basis. */
const DAMPING = 1 + 2e-5;

export function basisWidth(rank: number): number {
  return strideFor(rank + SPARE);
}

/** The largest singular vectors of a sparse matrix, by subspace iteration from a fixed start. */
export class TruncatedSvd {
  /** Its columns are orthonormal after the first step, and tend to span the right singular vectors. */
  private readonly basis: Dense;
  /** Taken from MᵀM, it centres the unwanted eigenvalues on zero, so that they fade twice as fast. */
  private shift = 0;
  private steps = 0;

  constructor(
    private readonly memory: MatrixMemory,
    private readonly matrix: Sparse,
    private readonly transposed: Sparse,
    private readonly rank: number,
  ) {
    this.basis = memory.zeros(transposed.rows, basisWidth(rank));
    const values = memory.view(this.basis);
    for (let i = 0; i < values.length; i++) values[i] = (hash(i) | 0) / 2 ** 31;
  }

  /** Gives the part of the matrix's sum of squares that lay within the basis before the step. */
  step(): number {
    const { memory, basis, shift } = this;
    return memory.briefly(() => {
      const image = memory.times(this.matrix, basis);
      const captured = this.steps > 0 ? dot(memory.view(image), memory.view(image)) : 0;
      const next = memory.zeros(basis.rows, basis.width);
      addStretch(memory.view(next), 0, memory.view(basis), 0, basis.rows * basis.width, -shift);
      memory.times(this.transposed, image, next);

      const whitening = inverseFactor(memory.read(memory.cross(next, next)), (d) => d * DAMPING);
      memory.view(basis).fill(0);
      memory.times(next, memory.place(transpose(whitening)), basis);
      const scales = diagonalOf(whitening);
      if (this.steps++ > 0 && !scales.includes(0))
        this.shift = (shift + 1 / Math.max(...scales)) / 2;
      return captured;
    });
  }

  /** M ≈ left × rightᵀ, where each has the square roots of the singular values. Rows are padded. */
  factor(side: "left" | "right"): Float32Array<ArrayBuffer> {
    const { memory, basis, rank } = this;
    return memory.briefly(() => {
      const image = memory.times(this.matrix, basis);
      const { values: squares, vectors } = eigen(memory.read(memory.cross(image, image)));
      const turn = zeroRows(basis.width, strideFor(rank));
      // Smaller squares are rounding error.
      for (let k = 0; k < rank && squares[k] > 1e-6 * squares[0]; k++) {
        const scale = squares[k] ** (side === "left" ? -0.25 : 0.25);
        for (let i = 0; i < basis.width; i++)
          turn.values[i * turn.width + k] = scale * vectors.values[k * basis.width + i];
      }
      return memory.view(memory.times(side === "left" ? image : basis, memory.place(turn))).slice();
    });
  }
}
