// A sparse matrix times a dense one, in 16-bit integers. The cost is in fetching the dense rows, so they
// are packed 32 columns at a time, a cache line to a row. Each sparse row and each dense column is scaled
// to a length of 32,000, so no entry overflows 16 bits and, by Cauchy-Schwarz, no sum overflows 32.

const LENGTH: f32 = 32000;
/** For each column of the panel, what one unit stands for. */
const units = memory.data(128, 16);
const sums = memory.data(128, 16);

function whole(x: v128): v128 {
  // Adding 1.5 × 2²³ rounds to an integer and leaves it in the low bits.
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(x, magic), magic);
}

/** Writes each row's values as integers, and what one unit of them stands for. */
export function packRows(
  rows: usize,
  starts: usize,
  floats: usize,
  values: usize,
  scales: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const first: usize = load<u32>(starts + 4 * row),
      end: usize = load<u32>(starts + 4 * row, 4);
    let squares = f32x4.splat(0);
    for (let at = first; at < end; at += 2) {
      const pair = v128.load64_zero(floats + 4 * at);
      squares = f32x4.add(squares, f32x4.mul(pair, pair));
    }
    const length = sqrt<f32>(f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1));
    const unit = max<f32>(length, 1e-20) / LENGTH;
    store<f32>(scales + 4 * row, unit);
    for (let at = first; at < end; at += 2) {
      const pair = whole(f32x4.div(v128.load64_zero(floats + 4 * at), f32x4.splat(unit)));
      v128.store32_lane(values + 2 * at, i16x8.narrow_i32x4_s(pair, pair), 0);
    }
  }
}

/** Packs `size` bytes, at most 128, from each of some rows that are `bytes` apart. */
export function packPanel(x: usize, rows: usize, bytes: usize, size: usize, panel: usize): void {
  const end = x + rows * bytes;
  memory.fill(sums, 0, 128);
  for (let row = x; row < end; row += bytes)
    for (let at: usize = 0; at < size; at += 16) {
      const part = v128.load(row + at);
      v128.store(sums + at, f32x4.add(v128.load(sums + at), f32x4.mul(part, part)));
    }
  for (let at: usize = 0; at < size; at += 16) {
    const length = f32x4.pmax(f32x4.sqrt(v128.load(sums + at)), f32x4.splat(1e-20));
    v128.store(units + at, f32x4.div(length, f32x4.splat(LENGTH)));
  }
  for (let row = x; row < end; row += bytes, panel += 64)
    for (let at: usize = 0; at < size; at += 32) {
      const low = whole(f32x4.div(v128.load(row + at), v128.load(units + at)));
      const high = whole(f32x4.div(v128.load(row + at, 16), v128.load(units + at, 16)));
      v128.store(panel + at / 2, i16x8.narrow_i32x4_s(low, high));
    }
}

function addLow(total: v128, weights: v128, p: v128, q: v128): v128 {
  return i32x4.add(
    total,
    i32x4.dot_i16x8_s(weights, i16x8.shuffle(p, q, 0, 8, 1, 9, 2, 10, 3, 11)),
  );
}

function addHigh(total: v128, weights: v128, p: v128, q: v128): v128 {
  return i32x4.add(
    total,
    i32x4.dot_i16x8_s(weights, i16x8.shuffle(p, q, 4, 12, 5, 13, 6, 14, 7, 15)),
  );
}

function keep(at: usize, low: v128, high: v128): void {
  v128.store(sums + at, low);
  v128.store(sums + at, high, 16);
}

/** Adds some rows of A times the last panel that was packed to `size` bytes of the result's rows. */
export function addSparse(
  result: usize,
  bytes: usize,
  size: usize,
  rows: usize,
  starts: usize,
  scales: usize,
  columns: usize,
  values: usize,
  panel: usize,
): void {
  for (let row: usize = 0; row < rows; row++, result += bytes) {
    let a = i32x4.splat(0),
      b = a,
      c = a,
      d = a,
      e = a,
      f = a,
      g = a,
      h = a;
    const first: usize = load<u32>(starts + 4 * row),
      end = columns + 4 * load<u32>(starts + 4 * row, 4);
    for (
      let column = columns + 4 * first, value = values + 2 * first;
      column < end;
      column += 8, value += 4
    ) {
      const one = panel + 64 * load<u32>(column),
        other = panel + 64 * load<u32>(column, 4);
      const weights = v128.load32_splat(value);
      let p = v128.load(one),
        q = v128.load(other);
      a = addLow(a, weights, p, q);
      b = addHigh(b, weights, p, q);
      p = v128.load(one, 16);
      q = v128.load(other, 16);
      c = addLow(c, weights, p, q);
      d = addHigh(d, weights, p, q);
      if (size <= 64) continue;
      p = v128.load(one, 32);
      q = v128.load(other, 32);
      e = addLow(e, weights, p, q);
      f = addHigh(f, weights, p, q);
      p = v128.load(one, 48);
      q = v128.load(other, 48);
      g = addLow(g, weights, p, q);
      h = addHigh(h, weights, p, q);
    }
    keep(0, a, b);
    keep(32, c, d);
    keep(64, e, f);
    keep(96, g, h);
    const scale = v128.load32_splat(scales + 4 * row);
    for (let at: usize = 0; at < size; at += 16) {
      const sum = f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums + at)), v128.load(units + at));
      v128.store(result + at, f32x4.add(v128.load(result + at), f32x4.mul(sum, scale)));
    }
  }
}
