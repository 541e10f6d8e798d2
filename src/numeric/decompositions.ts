import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { addRow, dotRows, rowCount, type Rows, scaleRow, zeroRows } from "./rows";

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
  const { width } = a;
  const [factor, inverse] = [zeroRows(width, width), zeroRows(width, width)];
  for (let i = 0, row = 0; i < width; i++, row += width) {
    inverse.values[row + i] = 1;
    for (let j = 0; j < i; j++) {
      const entry =
        (a.values[row + j] - dotRows(factor, i, factor, j)) * inverse.values[j * width + j];
      factor.values[row + j] = entry;
      addRow(inverse, i, inverse, j, -entry);
    }
    const pivot = damp(a.values[row + i]) - dotRows(factor, i, factor, i);
    scaleRow(inverse, i, pivot > 0 ? 1 / Math.sqrt(pivot) : 0);
  }
  return inverse;
}
