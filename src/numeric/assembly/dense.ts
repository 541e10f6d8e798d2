// Products of floats, in rows a multiple of 32 bytes long. A row of the result is a weighted sum of the
// right-hand matrix's rows, gathered in registers.

/** The rows that are summed at a time, which then stay in the first-level cache. */
const TERMS: usize = 128;

function step(total: v128, weight: v128, row: v128): v128 {
  return f32x4.add(total, f32x4.mul(weight, row));
}

/** Sums sixteen columns for two rows of the result. `weights` advance by `across`. */
function addBlock(
  to: usize,
  x: usize,
  end: usize,
  bytes: usize,
  weights: usize,
  down: usize,
  across: usize,
): void {
  let a = v128.load(to),
    b = v128.load(to, 16),
    c = v128.load(to, 32),
    d = v128.load(to, 48);
  const next = to + bytes;
  let e = v128.load(next),
    f = v128.load(next, 16),
    g = v128.load(next, 32),
    h = v128.load(next, 48);
  for (; x < end; x += bytes, weights += across) {
    const upper = v128.load32_splat(weights),
      lower = v128.load32_splat(weights + down);
    let part = v128.load(x);
    a = step(a, upper, part);
    e = step(e, lower, part);
    part = v128.load(x, 16);
    b = step(b, upper, part);
    f = step(f, lower, part);
    part = v128.load(x, 32);
    c = step(c, upper, part);
    g = step(g, lower, part);
    part = v128.load(x, 48);
    d = step(d, upper, part);
    h = step(h, lower, part);
  }
  storeFour(to, a, b, c, d);
  storeFour(next, e, f, g, h);
}

function storeFour(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

/** Sums eight columns for one row, where a block does not fit. */
function addEdge(
  to: usize,
  x: usize,
  end: usize,
  bytes: usize,
  weights: usize,
  across: usize,
): void {
  let a = v128.load(to),
    b = v128.load(to, 16);
  for (; x < end; x += bytes, weights += across) {
    a = step(a, v128.load32_splat(weights), v128.load(x));
    b = step(b, v128.load32_splat(weights), v128.load(x, 16));
  }
  v128.store(to, a);
  v128.store(to, b, 16);
}

/** result += A x, where A's entries are `down` bytes apart in a column and `across` in a row. */
export function addDense(
  result: usize,
  rows: usize,
  a: usize,
  down: usize,
  across: usize,
  terms: usize,
  x: usize,
  bytes: usize,
): void {
  for (let first: usize = 0; first < terms; first += TERMS) {
    const from = x + first * bytes,
      end = x + min(first + TERMS, terms) * bytes;
    for (let row: usize = 0; row < rows; row += 2) {
      const to = result + row * bytes,
        weights = a + row * down + first * across;
      const isPair = row + 1 < rows;
      let at: usize = 0;
      for (; isPair && at + 64 <= bytes; at += 64)
        addBlock(to + at, from + at, end, bytes, weights, down, across);
      for (; at < bytes; at += 32) {
        addEdge(to + at, from + at, end, bytes, weights, across);
        if (isPair) addEdge(to + bytes + at, from + at, end, bytes, weights + down, across);
      }
    }
  }
}
