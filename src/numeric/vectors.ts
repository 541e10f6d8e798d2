export function dot(a: Float32Array, b: Float32Array): number {
  return dotRow(a, b, 0);
}

/** Zero if either vector is. */
export function cosine(a: Float32Array, b: Float32Array): number {
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

/** The weighted sum of the vectors, scaled to length 1. */
export function direction(vectors: Float32Array[], weights?: number[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  vectors.forEach((vector, index) => {
    const weight = weights?.[index] ?? 1;
    for (let i = 0; i < sum.length; i++) sum[i] += weight * vector[i];
  });
  const length = Math.sqrt(dot(sum, sum)) || 1;
  return sum.map((value) => value / length);
}

// Four sums, because a single one makes every addition wait for the last.
export function dotRow(query: Float32Array, rows: Float32Array, offset: number): number {
  const size = query.length;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let i = 0;
  for (; i + 3 < size; i += 4) {
    const at = offset + i;
    a += query[i] * rows[at];
    b += query[i + 1] * rows[at + 1];
    c += query[i + 2] * rows[at + 2];
    d += query[i + 3] * rows[at + 3];
  }
  for (; i < size; i++) a += query[i] * rows[offset + i];
  return a + b + c + d;
}

/** Adds `factor` times a stretch of `from`, which starts at `q`, to that of `to` at `p`. */
export function addStretch(
  to: Float32Array,
  p: number,
  from: Float32Array,
  q: number,
  length: number,
  factor = 1,
): void {
  for (const end = p + length; p < end; p++, q++) to[p] += factor * from[q];
}

/** The squared distance between two stretches. */
export function squaredGap(
  a: Float32Array,
  p: number,
  b: Float32Array,
  q: number,
  length: number,
): number {
  let total = 0;
  for (const end = p + length; p < end; p++, q++) total += (a[p] - b[q]) * (a[p] - b[q]);
  return total;
}
