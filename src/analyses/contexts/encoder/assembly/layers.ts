// The steps of a transformer layer other than its matrix products, in 32-bit floats.
import { dot, madd, sigmoid, sum, sums } from "../../../../training/wasm/assembly/simd";

export function add(to: usize, from: usize, values: usize): void {
  for (let at: usize = 0; at < values * 4; at += 16)
    v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(from + at)));
}

/** By the usual approximation, which is within 0.001. */
export function gelu(floats: usize, values: usize): void {
  for (let at = floats; at < floats + values * 4; at += 16) {
    const x = v128.load(at);
    const slope = madd(f32x4.mul(x, x), f32x4.splat(0.07135481), f32x4.splat(1.59576912));
    v128.store(at, f32x4.mul(x, sigmoid(f32x4.mul(x, slope))));
  }
}

/** Layer normalisation, in place. */
export function normalise(
  floats: usize,
  rows: usize,
  width: usize,
  gains: usize,
  biases: usize,
  epsilon: f32,
): void {
  const bytes = width * 4;
  for (let row = floats; row < floats + rows * bytes; row += bytes) {
    let total = f32x4.splat(0);
    for (let at = row; at < row + bytes; at += 16) total = f32x4.add(total, v128.load(at));
    const mean = f32x4.splat(sum(total) / f32(width));
    for (let at = row; at < row + bytes; at += 16) v128.store(at, f32x4.sub(v128.load(at), mean));
    const scale = f32x4.splat(1 / sqrt<f32>(dot(row, row, bytes) / f32(width) + epsilon));
    for (let at: usize = 0; at < bytes; at += 16) {
      const scaled = f32x4.mul(v128.load(row + at), scale);
      v128.store(row + at, madd(scaled, v128.load(gains + at), v128.load(biases + at)));
    }
  }
}

/** One head's weights for one query, not yet divided by their sum, which it gives. */
function weigh(
  query: usize,
  keys: usize,
  tokens: usize,
  bytes: usize,
  headBytes: usize,
  weights: usize,
): f32 {
  const end = weights + tokens * 4;
  for (let to = weights, key = keys; to < end; to += 16, key += 4 * bytes) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < headBytes; at += 16) {
      const x = v128.load(query + at);
      a = madd(x, v128.load(key + at), a);
      b = madd(x, v128.load(key + at + bytes), b);
      c = madd(x, v128.load(key + at + 2 * bytes), c);
      d = madd(x, v128.load(key + at + 3 * bytes), d);
    }
    v128.store(to, sums(a, b, c, d));
  }
  // Keys are read in fours, so the last few are of no token.
  v128.store(end, f32x4.splat(-Infinity));
  let most = f32x4.splat(-Infinity);
  for (let at = weights; at < end; at += 16) most = f32x4.pmax(most, v128.load(at));
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1));
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 1, 0, 3, 2));
  const scale = f32x4.splat(1 / sqrt<f32>(f32(headBytes / 4)));
  let total = f32x4.splat(0);
  for (let at = weights; at < end; at += 16) {
    // The odds of the logistic function are the exponential.
    const chance = sigmoid(f32x4.mul(f32x4.sub(v128.load(at), most), scale));
    const weight = f32x4.div(chance, f32x4.sub(f32x4.splat(1), chance));
    v128.store(at, weight);
    total = f32x4.add(total, weight);
  }
  return sum(total);
}

/** Some queries attend to one passage's keys and values. A head's width is a multiple of 16. */
export function attend(
  queries: usize,
  count: usize,
  keys: usize,
  values: usize,
  tokens: usize,
  width: usize,
  heads: usize,
  weights: usize,
  result: usize,
): void {
  const bytes = width * 4;
  const headBytes = bytes / heads;
  for (let head: usize = 0; head < bytes; head += headBytes)
    for (let row = head; row < count * bytes; row += bytes) {
      const total = weigh(queries + row, keys + head, tokens, bytes, headBytes, weights);
      const share = f32x4.splat(1 / total);
      for (let part: usize = 0; part < headBytes; part += 64) {
        let a = f32x4.splat(0);
        let b = a;
        let c = a;
        let d = a;
        let value = values + head + part;
        for (let at = weights; at < weights + tokens * 4; at += 4, value += bytes) {
          const weight = v128.load32_splat(at);
          a = madd(weight, v128.load(value), a);
          b = madd(weight, v128.load(value, 16), b);
          c = madd(weight, v128.load(value, 32), c);
          d = madd(weight, v128.load(value, 48), d);
        }
        v128.store(result + row + part, f32x4.mul(a, share));
        v128.store(result + row + part, f32x4.mul(b, share), 16);
        v128.store(result + row + part, f32x4.mul(c, share), 32);
        v128.store(result + row + part, f32x4.mul(d, share), 48);
      }
    }
}
