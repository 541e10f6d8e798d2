/** A matrix, row after row. */
export interface Rows {
  width: number;
  values: Float64Array;
}

export function zeroRows(count: number, width: number): Rows {
  return { width, values: new Float64Array(count * width) };
}

export function rowCount({ width, values }: Rows): number {
  return values.length / width;
}

export function rowOf({ width, values }: Rows, row: number): Float64Array {
  return values.subarray(row * width, (row + 1) * width);
}

/** Row `i` of `a` times row `j` of `b`. Indices rather than views: this is the innermost loop. */
export function dotRows(a: Rows, i: number, b: Rows, j: number): number {
  const { width, values: x } = a;
  const y = b.values;
  const end = (i + 1) * width;
  let p = i * width;
  let q = j * width;
  let even = 0;
  let odd = 0;
  for (; p + 3 < end; p += 4, q += 4) {
    even += x[p] * y[q] + x[p + 2] * y[q + 2];
    odd += x[p + 1] * y[q + 1] + x[p + 3] * y[q + 3];
  }
  while (p < end) even += x[p++] * y[q++];
  return even + odd;
}

/** Adds `factor` times row `j` of `from` to row `i` of `to`. */
export function addRow(to: Rows, i: number, from: Rows, j: number, factor = 1): void {
  const { width, values: x } = to;
  const y = from.values;
  const end = (i + 1) * width;
  let p = i * width;
  let q = j * width;
  for (; p + 3 < end; p += 4, q += 4) {
    x[p] += factor * y[q];
    x[p + 1] += factor * y[q + 1];
    x[p + 2] += factor * y[q + 2];
    x[p + 3] += factor * y[q + 3];
  }
  while (p < end) x[p++] += factor * y[q++];
}

/** Sets row `i` of `to` to the mean of the first `count` of some rows of `from`. */
export function meanOfRows(to: Rows, i: number, from: Rows, rows: Int32Array, count: number): void {
  const { width, values: x } = to;
  const y = from.values;
  const share = 1 / count;
  let column = 0;
  // Four sums stay in registers, where adding row after row would store each of them every time.
  for (let p = i * width; column + 3 < width; column += 4, p += 4) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let k = 0; k < count; k++) {
      const q = rows[k] * width + column;
      first += y[q];
      second += y[q + 1];
      third += y[q + 2];
      fourth += y[q + 3];
    }
    x[p] = share * first;
    x[p + 1] = share * second;
    x[p + 2] = share * third;
    x[p + 3] = share * fourth;
  }
  for (; column < width; column++) {
    let sum = 0;
    for (let k = 0; k < count; k++) sum += y[rows[k] * width + column];
    x[i * width + column] = share * sum;
  }
}

export function scaleRow({ width, values }: Rows, row: number, factor: number): void {
  for (let p = row * width, end = p + width; p < end; p++) values[p] *= factor;
}

/** Scales a row to a length. One that holds only rounding error becomes zero. */
export function normaliseRow(rows: Rows, row: number, length = 1): void {
  const squared = dotRows(rows, row, rows, row);
  scaleRow(rows, row, squared > 1e-12 ? length / Math.sqrt(squared) : 0);
}

/** Takes the rows' mean, weighted or plain, from each of them, and gives it. */
export function centreRows(rows: Rows, weights?: ArrayLike<number>): Rows {
  const count = rowCount(rows);
  const mean = zeroRows(1, rows.width);
  let total = 0;
  for (let row = 0; row < count; row++) {
    const weight = weights ? weights[row] : 1;
    addRow(mean, 0, rows, row, weight);
    total += weight;
  }
  scaleRow(mean, 0, 1 / total);
  for (let row = 0; row < count; row++) addRow(rows, row, mean, 0, -1);
  return mean;
}

export function transpose(rows: Rows): Rows {
  const count = rowCount(rows);
  const result = zeroRows(rows.width, count);
  for (let row = 0; row < count; row++)
    for (let i = 0; i < rows.width; i++)
      result.values[i * count + row] = rows.values[row * rows.width + i];
  return result;
}

/** Every row of `a` times every row of `b`. */
export function products(a: Rows, b: Rows): Rows {
  const result = zeroRows(rowCount(a), rowCount(b));
  for (let i = 0, at = 0; at < result.values.length; i++)
    for (let j = 0; j < result.width; j++) result.values[at++] = dotRows(a, i, b, j);
  return result;
}

export function stack(vectors: ArrayLike<number>[]): Rows {
  const rows = zeroRows(vectors.length, vectors[0].length);
  vectors.forEach((vector, row) => rows.values.set(vector, row * rows.width));
  return rows;
}

/** Every row times every row. */
export function gram(rows: Rows): Rows {
  const count = rowCount(rows);
  const result = zeroRows(count, count);
  for (let i = 0; i < count; i++)
    for (let j = 0; j <= i; j++)
      result.values[i * count + j] = result.values[j * count + i] = dotRows(rows, i, rows, j);
  return result;
}

export function diagonalOf({ width, values }: Rows): number[] {
  return Array.from({ length: width }, (_, i) => values[i * width + i]);
}
