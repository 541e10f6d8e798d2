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

/** The mean of the first rows, one for each weight. */
export function meanRow(
  matrix: Float32Array,
  stride: number,
  weights: ArrayLike<number>,
): Float32Array {
  const total = new Float64Array(stride);
  let weight = 0;
  for (let row = 0; row < weights.length; row++) {
    const own = weights[row];
    weight += own;
    if (own !== 0)
      for (let i = 0, at = row * stride; i < stride; i++) total[i] += own * matrix[at++];
  }
  return Float32Array.from(total, (sum) => sum / weight);
}

/** The rows less `centre`, without their padding. `into` may be the matrix itself. */
export function centred(
  matrix: Float32Array,
  centre: Float32Array,
  dimensions: number,
  into: Float32Array = new Float32Array((matrix.length / centre.length) * dimensions),
): Float32Array {
  let at = 0;
  for (let start = 0; start < matrix.length; start += centre.length)
    for (let i = 0; i < dimensions; i++) into[at++] = matrix[start + i] - centre[i];
  return into.subarray(0, at);
}

/** Every row's cosine with one of them, once `centre` is taken from all. */
export function cosinesWith(matrix: Float32Array, centre: Float32Array, row: number): Float32Array {
  const stride = centre.length;
  const own = centre.map((value, i) => matrix[row * stride + i] - value);
  const ownSquares = own.reduce((sum, value) => sum + value * value, 0);
  const cosines = new Float32Array(matrix.length / stride);
  for (let other = 0, at = 0; other < cosines.length; other++) {
    let product = 0;
    let squares = 0;
    for (let i = 0; i < stride; i++) {
      const value = matrix[at++] - centre[i];
      product += value * own[i];
      squares += value * value;
    }
    cosines[other] = product / Math.sqrt(squares * ownSquares) || 0;
  }
  return cosines;
}
