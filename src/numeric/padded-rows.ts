/** Matrices have rows of `stride` floats: the dimensions, padded with zeros to a multiple of eight. */
export function strideFor(dimensions: number): number {
  return Math.ceil(dimensions / 8) * 8;
}

/** The rows cut, or padded with zeros, from one width to another. */
export function resized(matrix: Float32Array, from: number, to: number): Float32Array {
  const rows = matrix.length / from;
  const result = new Float32Array(rows * to);
  const kept = Math.min(from, to);
  for (let row = 0; row < rows; row++)
    result.set(matrix.subarray(row * from, row * from + kept), row * to);
  return result;
}

/** The chosen rows of a matrix, in their order. */
export function pickRows(
  matrix: Float32Array,
  stride: number,
  rows: ArrayLike<number>,
): Float32Array {
  const picked = new Float32Array(rows.length * stride);
  for (let i = 0; i < rows.length; i++)
    picked.set(matrix.subarray(rows[i] * stride, (rows[i] + 1) * stride), i * stride);
  return picked;
}

/** The mean of the chosen rows. */
export function meanRow(
  matrix: Float32Array,
  stride: number,
  rows: readonly number[],
): Float32Array {
  const total = new Float64Array(stride);
  for (const row of rows) for (let i = 0; i < stride; i++) total[i] += matrix[row * stride + i];
  return Float32Array.from(total, (sum) => sum / rows.length);
}

/** The rows less `centre`, without their padding. */
export function centred(
  matrix: Float32Array,
  centre: Float32Array,
  dimensions: number,
): Float32Array {
  const rows = matrix.length / centre.length;
  const result = new Float32Array(rows * dimensions);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < dimensions; i++)
      result[row * dimensions + i] = matrix[row * centre.length + i] - centre[i];
  }
  return result;
}
