/** The logarithm, within 1e-5, of numbers that are raised to 1 if they are less. */
function positiveLog(ratio: v128): v128 {
  const one = f32x4.splat(1);
  const x = f32x4.pmax(ratio, one);
  const power = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shr_u(x, 23), i32x4.splat(127)));
  const rest = v128.or(v128.and(x, i32x4.splat(0x7fffff)), one);
  // log(rest) = 2 artanh(s)
  const s = f32x4.div(f32x4.sub(rest, one), f32x4.add(rest, one));
  const square = f32x4.mul(s, s);
  let series = f32x4.add(f32x4.mul(square, f32x4.splat(2.0 / 9)), f32x4.splat(2.0 / 7));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2.0 / 5));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2.0 / 3));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2));
  return f32x4.add(f32x4.mul(s, series), f32x4.mul(power, f32x4.splat(0.69314718)));
}

export function totalOf(pair: usize, end: usize): f64 {
  let total: f64 = 0;
  for (; pair < end; pair += 8) total += load<f32>(pair, 4);
  return total;
}

/**
 * Writes a row's PPMI and that of the transpose from entry `first` on, for an even number of columns
 * that holds all where either is positive. Gives the next entry. `margins` has, for each word, its total
 * and its chance as a context.
 */
export function weighRow(
  row: usize,
  pair: usize,
  end: usize,
  margins: usize,
  prior: f32,
  first: usize,
  columns: usize,
  values: usize,
  mirrored: usize,
): usize {
  const total = load<f32>(margins + 8 * row),
    chance = load<f32>(margins + 8 * row, 4);
  let to = 4 * first;
  for (; pair < end; pair += 8) {
    const column = load<u32>(pair),
      count = load<f32>(pair, 4) + prior;
    const expected = total * load<f32>(margins + 8 * column, 4) + prior;
    const mirror = chance * load<f32>(margins + 8 * column) + prior;
    store<u32>(columns + to, column);
    store<f32>(values + to, count / expected);
    store<f32>(mirrored + to, count / mirror);
    to += 4 * ((<usize>(count > expected)) | (<usize>(count > mirror)));
  }
  store<u32>(columns + to, 0);
  v128.store(values + to, f32x4.splat(0));
  v128.store(mirrored + to, f32x4.splat(0));
  for (let at = 4 * first; at < to; at += 16) {
    v128.store(values + at, positiveLog(v128.load(values + at)));
    v128.store(mirrored + at, positiveLog(v128.load(mirrored + at)));
  }
  return (to / 4 + 1) & ~1;
}
