// Matrices that the kernels stream through are 16-bit fixed point: eight products an instruction,
// and half the cache misses. Values run from -4 to 4 in steps of 1 / 8192, and saturate.

import { ROUNDER, sums } from "./simd";

export const ONE: f32 = 8192;

/** Rounds each lane to an integer, which it leaves in the low 16 bits. */
function rounded(x: v128): v128 {
  return f32x4.add(x, v128.load32_splat(ROUNDER));
}

/** Eight floats, already scaled and within range, as 16-bit integers. */
export function narrow(low: v128, high: v128): v128 {
  const bias = v128.load32_splat(ROUNDER);
  return i16x8.narrow_i32x4_s(
    i32x4.sub(f32x4.add(low, bias), bias),
    i32x4.sub(f32x4.add(high, bias), bias),
  );
}

export function widenLow(x: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(x));
}

export function widenHigh(x: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(x));
}

/** Four floats under 1 in size as factors for `scaled`, each twice over to fill its lane. */
export function factors(x: v128): v128 {
  const whole = rounded(f32x4.mul(x, f32x4.splat(32768)));
  return i8x16.shuffle(whole, whole, 0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13);
}

/** The builds differ only for -1 × -1, and no factor is -1. */
export function scaled(factor: v128, x: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD
    ? i16x8.relaxed_q15mulr_s(factor, x)
    : i16x8.q15mulr_sat_s(factor, x);
}

export function addScaled(total: v128, factor: v128, x: v128): v128 {
  return i16x8.add_sat_s(total, scaled(factor, x));
}

/** Quicker, for a sum that cannot overflow. */
export function addSmall(total: v128, factor: v128, x: v128): v128 {
  return i16x8.add(total, scaled(factor, x));
}

export function addProducts(total: v128, a: v128, b: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(a, b));
}

/** The same for 64 bytes of two rows. Constant offsets save working out an address for each load. */
export function addFourProducts(total: v128, a: usize, b: usize): v128 {
  const low = i32x4.dot_i16x8_s(v128.load(a), v128.load(b));
  const high = i32x4.dot_i16x8_s(v128.load(a, 32), v128.load(b, 32));
  return i32x4.add(
    i32x4.add(total, addProducts(low, v128.load(a, 16), v128.load(b, 16))),
    addProducts(high, v128.load(a, 48), v128.load(b, 48)),
  );
}

/** And for 64 bytes that are already loaded, since they meet several rows. */
export function addHeldProducts(total: v128, a: v128, b: v128, c: v128, d: v128, row: usize): v128 {
  const low = addProducts(i32x4.dot_i16x8_s(a, v128.load(row)), b, v128.load(row, 16));
  const high = addProducts(i32x4.dot_i16x8_s(c, v128.load(row, 32)), d, v128.load(row, 48));
  return i32x4.add(total, i32x4.add(low, high));
}

/** Four dot products from the lanes of `addProducts`. Each lane holds up to ±32. */
export function dots(a: v128, b: v128, c: v128, d: v128): v128 {
  const total = sums(
    f32x4.convert_i32x4_s(a),
    f32x4.convert_i32x4_s(b),
    f32x4.convert_i32x4_s(c),
    f32x4.convert_i32x4_s(d),
  );
  return f32x4.mul(total, f32x4.splat(1 / (ONE * ONE)));
}

export function toFixed(floats: usize, fixed: usize, values: u32): void {
  const one = f32x4.splat(ONE);
  for (let i: usize = 0; i < values; i += 8) {
    v128.store(
      fixed + i * 2,
      narrow(
        f32x4.mul(v128.load(floats + i * 4), one),
        f32x4.mul(v128.load(floats + i * 4, 16), one),
      ),
    );
  }
}

export function toFloats(fixed: usize, floats: usize, values: u32): void {
  const step = f32x4.splat(1 / ONE);
  for (let i: usize = 0; i < values; i += 8) {
    v128.store(floats + i * 4, f32x4.mul(widenLow(v128.load(fixed + i * 2)), step));
    v128.store(floats + i * 4, f32x4.mul(widenHigh(v128.load(fixed + i * 2)), step), 16);
  }
}
