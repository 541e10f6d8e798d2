import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { rowCount, type Rows } from "./rows";

function matrixOf(rows: Rows): Matrix {
  return Matrix.from1DArray(rowCount(rows), rows.width, rows.values);
}

function rowsOf(matrix: Matrix): Rows {
  return { width: matrix.columns, values: Float64Array.from(matrix.to1DArray()) };
}

/** The X for which (A + ridge × I) X = B, or that matrix's inverse. A is symmetric and not negative. */
export function solve(a: Rows, ridge: number, b?: Rows): Rows {
  const identity = Matrix.eye(a.width);
  const damped = matrixOf(a).add(Matrix.mul(identity, ridge));
  return rowsOf(new CholeskyDecomposition(damped).solve(b ? matrixOf(b) : identity));
}

/** Of a symmetric matrix, largest first, with a vector a row. */
export function eigen(a: Rows): { values: number[]; vectors: Rows } {
  const found = new EigenvalueDecomposition(matrixOf(a), { assumeSymmetric: true });
  return {
    values: found.realEigenvalues.toReversed(),
    vectors: rowsOf(found.eigenvectorMatrix.transpose().flipColumns()),
  };
}

/**
 * The inverse of the lower Cholesky factor of A, after `damp` has raised each entry of its diagonal.
 * It is written out since a factorisation needs thousands, and the library takes ten times as long.
 */
export function inverseFactor(a: Rows, damp: (diagonal: number) => number): Rows {
  const { width, values } = a;
  const factor = new Float64Array(width * width);
  const inverse = new Float64Array(width * width);
  for (let i = 0, row = 0; i < width; i++, row += width) {
    let pivot = damp(values[row + i]);
    inverse[row + i] = 1;
    for (let j = 0, above = 0; j < i; j++, above += width) {
      let entry = values[row + j];
      for (let k = 0; k < j; k++) entry -= factor[row + k] * factor[above + k];
      factor[row + j] = entry *= inverse[above + j];
      pivot -= entry * entry;
      for (let k = 0; k <= j; k++) inverse[row + k] -= entry * inverse[above + k];
    }
    const scale = pivot > 0 ? 1 / Math.sqrt(pivot) : 0;
    for (let k = 0; k <= i; k++) inverse[row + k] *= scale;
  }
  return { width, values: inverse };
}
