// Arithmetic that the kernels share. Pointers are byte offsets, and nothing here allocates.

/** a × b + c, fused in the relaxed build. */
export function madd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, c) : f32x4.add(f32x4.mul(a, b), c);
}

/** The sums of four vectors' lanes, one in each lane. */
export function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

export function sum(a: v128): f32 {
  return f32x4.extract_lane(sums(a, a, a, a), 0);
}

// V8 builds a vector constant anew at each use, in three instructions. From memory it takes one.
const LIMITS = memory.data<f32>([12, -12]);
const TO_POWER = memory.data<f32>([-1.442695]);
/** Of 2 to a power from -0.5 to 0.5, highest term first. */
const SERIES = memory.data<f32>([0.00961813, 0.05550411, 0.24022651, 0.69314718, 1]);
/** Adding 1.5 × 2²³ rounds to an integer and leaves it in the low bits. */
export const ROUNDER = memory.data<f32>([12582912]);

/** The logistic function, within 2e-5. Arguments are clamped to ±12, so it is never 0 or 1. */
export function sigmoid(x: v128): v128 {
  const clamped = f32x4.pmax(
    f32x4.pmin(x, v128.load32_splat(LIMITS)),
    v128.load32_splat(LIMITS + 4),
  );
  const power = f32x4.mul(clamped, v128.load32_splat(TO_POWER));
  const rounder = v128.load32_splat(ROUNDER);
  const one = v128.load32_splat(SERIES + 16);
  const shifted = f32x4.add(power, rounder);
  const rest = f32x4.sub(power, f32x4.sub(shifted, rounder));
  let series = madd(rest, v128.load32_splat(SERIES), v128.load32_splat(SERIES + 4));
  series = madd(rest, series, v128.load32_splat(SERIES + 8));
  series = madd(rest, series, v128.load32_splat(SERIES + 12));
  const exponential = i32x4.add(madd(rest, series, one), i32x4.shl(shifted, 23));
  return f32x4.div(one, f32x4.add(exponential, one));
}

/** The same as `hash` in numeric/random.ts. */
export function hash(value: u32): u32 {
  let x = (value ^ (value >> 16)) * 0x7feb352d;
  x = (x ^ (x >> 15)) * 0x846ca68b;
  return x ^ (x >> 16);
}

export function dot(a: usize, b: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16)
    total = madd(v128.load(a + at), v128.load(b + at), total);
  return sum(total);
}
