// Products with a tall matrix of floats, whose rows are a multiple of 32 bytes long. Each row of a result
// is a weighted sum of that matrix's rows, and is gathered in registers, a panel of 32 columns at a time.

const PANEL: usize = 128;
/** The rows of a dense sum that are read at a time, which then stay in the first-level cache. */
const TERMS: usize = 128;

function step(total: v128, weight: v128, row: v128): v128 {
  return f32x4.add(total, f32x4.mul(weight, row));
}

/** Adds to the `size` bytes at `to` the rows of `x` that `columns` name or, without those, its first. */
function addRows(
  to: usize,
  size: usize,
  x: usize,
  bytes: usize,
  columns: usize,
  weights: usize,
  spacing: usize,
  terms: usize,
): void {
  let a = f32x4.splat(0),
    b = a,
    c = a,
    d = a,
    e = a,
    f = a,
    g = a,
    h = a;
  for (let term: usize = 0; term < terms; term++, weights += spacing) {
    const row = x + bytes * (columns ? load<u32>(columns + 4 * term) : term);
    const weight = v128.load32_splat(weights);
    a = step(a, weight, v128.load(row));
    b = step(b, weight, v128.load(row, 16));
    if (size <= 32) continue;
    c = step(c, weight, v128.load(row, 32));
    d = step(d, weight, v128.load(row, 48));
    if (size <= 64) continue;
    e = step(e, weight, v128.load(row, 64));
    f = step(f, weight, v128.load(row, 80));
    if (size <= 96) continue;
    g = step(g, weight, v128.load(row, 96));
    h = step(h, weight, v128.load(row, 112));
  }
  addPair(to, a, b);
  if (size > 32) addPair(to + 32, c, d);
  if (size > 64) addPair(to + 64, e, f);
  if (size > 96) addPair(to + 96, g, h);
}

function addPair(to: usize, low: v128, high: v128): void {
  v128.store(to, f32x4.add(v128.load(to), low));
  v128.store(to, f32x4.add(v128.load(to, 16), high), 16);
}

/** result += A x, where A is in compressed sparse rows. */
export function addSparse(
  result: usize,
  rows: usize,
  starts: usize,
  columns: usize,
  values: usize,
  x: usize,
  bytes: usize,
): void {
  for (let panel: usize = 0; panel < bytes; panel += PANEL)
    for (let row: usize = 0; row < rows; row++) {
      const first: usize = load<u32>(starts + 4 * row);
      const terms = load<u32>(starts + 4 * row, 4) - first;
      const to = result + row * bytes + panel;
      addRows(
        to,
        bytes - panel,
        x + panel,
        bytes,
        columns + 4 * first,
        values + 4 * first,
        4,
        terms,
      );
    }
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
  for (let first: usize = 0; first < terms; first += TERMS)
    for (let panel: usize = 0; panel < bytes; panel += PANEL)
      for (let row: usize = 0; row < rows; row++) {
        const to = result + row * bytes + panel;
        const from = x + first * bytes + panel;
        const weights = a + row * down + first * across;
        addRows(to, bytes - panel, from, bytes, 0, weights, across, min(TERMS, terms - first));
      }
}

export const heapBase: usize = __heap_base;
