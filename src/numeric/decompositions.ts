import {
  CholeskyDecomposition,
  EigenvalueDecomposition,
  Matrix,
  SingularValueDecomposition,
} from "ml-matrix";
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

/** The orthogonal matrix nearest to a square one. */
export function nearestRotation(a: Rows): Rows {
  const svd = new SingularValueDecomposition(matrixOf(a));
  return rowsOf(svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose()));
}
