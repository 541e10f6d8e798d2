function sumOf(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The cosine of a unit vector with each row of floats, or of signed bytes. A row of zeros gives 0. */
export function cosines(
  unit: usize,
  rows: usize,
  count: i32,
  width: i32,
  size: i32,
  to: usize,
): void {
  for (let row = 0; row < count; row++, rows += width * size) {
    let products = f32x4.splat(0);
    let squares = f32x4.splat(0);
    let at = 0;
    for (; at + 4 <= width; at += 4) {
      const values =
        size == 1
          ? f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(v128.load8x8_s(rows + at)))
          : v128.load(rows + at * 4);
      products = f32x4.add(products, f32x4.mul(values, v128.load(unit + at * 4)));
      squares = f32x4.add(squares, f32x4.mul(values, values));
    }
    let product = sumOf(products);
    let square = sumOf(squares);
    for (; at < width; at++) {
      const value = size == 1 ? <f32>load<i8>(rows + at) : load<f32>(rows + at * 4);
      product += value * load<f32>(unit + at * 4);
      square += value * value;
    }
    store<f32>(to + row * 4, square > 0 ? product / sqrt(square) : 0);
  }
}
