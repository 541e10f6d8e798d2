// Skip-gram with negative sampling. The words of a window are scored against the centre word and
// one shared set of negatives, four or six at a time, which makes each step three small matrix products.
import { addHeldProducts, addProducts, addScaled, addSmall, dots, factors, scaled } from "./fixed";
import { hash, sigmoid } from "./simd";

const BREAK: u32 = 0xffffffff;
const LOSS_EVERY: u32 = 64;
/** Errors are summed at this share of their size, which leaves room, and only the sum is scaled by the rate. */
const HEADROOM: f32 = 0.25;

// An input's record: its six errors and its learning rate, each filling a vector; its row; its scores.
const RATE: usize = 96;
const ROW: usize = 112;
const SCORES: usize = 128;
const INPUT: usize = 160;

const inputs = memory.data(30 * <i32>INPUT, 32);
const outputs = memory.data(8 * 4, 16);
const labels = memory.data(8 * 4, 16);
const weights = memory.data(8 * 4, 16);
const outputRates = memory.data(6 * 16, 16);
/** Fills the unused places of a group of six. */
const spare = memory.data(512 * 2, 16);

let loss: f64 = 0;
let pairs: f64 = 0;

function errorsOf(scores: v128, labels: v128, weights: v128): v128 {
  return factors(f32x4.mul(f32x4.sub(labels, inline.always(sigmoid(scores))), weights));
}

/** Fills two vectors, each with one of the errors in the low half of `errors`. */
function spreadLow(to: usize, errors: v128): void {
  v128.store(to, i32x4.shuffle(errors, errors, 0, 0, 0, 0));
  v128.store(to, i32x4.shuffle(errors, errors, 1, 1, 1, 1), 16);
}

function spreadHigh(to: usize, errors: v128): void {
  v128.store(to, i32x4.shuffle(errors, errors, 2, 2, 2, 2));
  v128.store(to, i32x4.shuffle(errors, errors, 3, 3, 3, 3), 16);
}

function score(end: usize, bytes: usize, six: bool): void {
  const c0 = load<u32>(outputs, 0),
    c1 = load<u32>(outputs, 4),
    c2 = load<u32>(outputs, 8);
  const c3 = load<u32>(outputs, 12),
    c4 = load<u32>(outputs, 16),
    c5 = load<u32>(outputs, 20);
  for (let input = inputs; input < end; input += INPUT) {
    const row = load<u32>(input, ROW);
    let s0 = f32x4.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0,
      s4 = s0,
      s5 = s0;
    let at: usize = 0;
    for (; at + 64 <= bytes; at += 64) {
      const a = v128.load(row + at),
        b = v128.load(row + at, 16),
        c = v128.load(row + at, 32),
        d = v128.load(row + at, 48);
      s0 = addHeldProducts(s0, a, b, c, d, c0 + at);
      s1 = addHeldProducts(s1, a, b, c, d, c1 + at);
      s2 = addHeldProducts(s2, a, b, c, d, c2 + at);
      s3 = addHeldProducts(s3, a, b, c, d, c3 + at);
      if (!six) continue;
      s4 = addHeldProducts(s4, a, b, c, d, c4 + at);
      s5 = addHeldProducts(s5, a, b, c, d, c5 + at);
    }
    for (; at < bytes; at += 16) {
      const x = v128.load(row + at);
      s0 = addProducts(s0, x, v128.load(c0 + at));
      s1 = addProducts(s1, x, v128.load(c1 + at));
      s2 = addProducts(s2, x, v128.load(c2 + at));
      s3 = addProducts(s3, x, v128.load(c3 + at));
      if (!six) continue;
      s4 = addProducts(s4, x, v128.load(c4 + at));
      s5 = addProducts(s5, x, v128.load(c5 + at));
    }
    v128.store(input, dots(s0, s1, s2, s3), SCORES);
    if (six) v128.store(input, dots(s4, s5, s4, s5), SCORES + 16);
  }
}

/** In a loop of its own, since its long chain of steps would hold up the products. */
function findErrors(end: usize, six: bool): void {
  for (let input = inputs; input < end; input += INPUT) {
    const errors = inline.always(
      errorsOf(v128.load(input, SCORES), v128.load(labels), v128.load(weights)),
    );
    spreadLow(input, errors);
    spreadHigh(input + 32, errors);
  }
  if (!six) return;
  // Two inputs' last two scores fill a vector. An odd input's partner is a record that nothing reads.
  for (let input = inputs; input < end; input += 2 * INPUT) {
    const scores = i64x2.shuffle(
      v128.load(input, SCORES + 16),
      v128.load(input, INPUT + SCORES + 16),
      0,
      2,
    );
    const errors = inline.always(errorsOf(scores, f32x4.splat(0), v128.load64_splat(weights + 16)));
    spreadLow(input + 64, errors);
    spreadHigh(input + INPUT + 64, errors);
  }
}

function addLoss(end: usize): void {
  for (let input = inputs; input < end; input += INPUT) {
    for (let k: usize = 0; k < 6; k++) {
      const weight = load<f32>(weights + k * 4) / HEADROOM;
      if (weight == 0) continue;
      const positive = load<f32>(labels + k * 4) == 1;
      const value = load<f32>(input + k * 4, SCORES);
      loss += weight * Mathf.log1p(Mathf.exp(min<f32>(positive ? -value : value, 12)));
      if (positive) pairs += 1;
    }
  }
}

function descend(end: usize, bytes: usize, six: bool): void {
  const c0 = load<u32>(outputs, 0),
    c1 = load<u32>(outputs, 4),
    c2 = load<u32>(outputs, 8);
  const c3 = load<u32>(outputs, 12),
    c4 = load<u32>(outputs, 16),
    c5 = load<u32>(outputs, 20);
  for (let at: usize = 0; at < bytes; at += 16) {
    const y0 = v128.load(c0 + at),
      y1 = v128.load(c1 + at),
      y2 = v128.load(c2 + at);
    const y3 = v128.load(c3 + at),
      y4 = six ? v128.load(c4 + at) : y3,
      y5 = six ? v128.load(c5 + at) : y3;
    let d0 = i16x8.splat(0),
      d1 = d0,
      d2 = d0,
      d3 = d0,
      d4 = d0,
      d5 = d0;
    let input = inputs;
    do {
      const place = load<u32>(input, ROW) + at;
      const x = v128.load(place);
      let error = v128.load(input);
      let change = scaled(error, y0);
      d0 = addScaled(d0, error, x);
      error = v128.load(input, 16);
      change = addSmall(change, error, y1);
      d1 = addScaled(d1, error, x);
      error = v128.load(input, 32);
      change = addSmall(change, error, y2);
      d2 = addScaled(d2, error, x);
      error = v128.load(input, 48);
      change = addSmall(change, error, y3);
      d3 = addScaled(d3, error, x);
      if (six) {
        error = v128.load(input, 64);
        change = addScaled(change, error, y4);
        d4 = addScaled(d4, error, x);
        error = v128.load(input, 80);
        change = addScaled(change, error, y5);
        d5 = addScaled(d5, error, x);
      }
      v128.store(place, addScaled(x, v128.load(input, RATE), change));
      input += INPUT;
    } while (input < end);
    // Loaded afresh, since a negative may be drawn twice.
    v128.store(c0 + at, addScaled(v128.load(c0 + at), v128.load(outputRates), d0));
    v128.store(c1 + at, addScaled(v128.load(c1 + at), v128.load(outputRates + 16), d1));
    v128.store(c2 + at, addScaled(v128.load(c2 + at), v128.load(outputRates + 32), d2));
    v128.store(c3 + at, addScaled(v128.load(c3 + at), v128.load(outputRates + 48), d3));
    if (!six) continue;
    v128.store(c4 + at, addScaled(v128.load(c4 + at), v128.load(outputRates + 64), d4));
    v128.store(c5 + at, addScaled(v128.load(c5 + at), v128.load(outputRates + 80), d5));
  }
}

/** `factor` times a pace, which is in 64ths, but no lower than `least`. */
function rateOf(paces: usize, word: u32, factor: u32, least: u32): v128 {
  const rate = (factor * load<u8>(paces + word) + 32) >> 6;
  return i16x8.splat(<i16>min<u32>(32767, max(least, rate)));
}

// Each width is compiled on its own, with no test of it left in the loops.
function stepFour(end: usize, bytes: usize): void {
  inline.always(score(end, bytes, false));
  inline.always(findErrors(end, false));
  inline.always(descend(end, bytes, false));
}

function stepSix(end: usize, bytes: usize): void {
  inline.always(score(end, bytes, true));
  inline.always(findErrors(end, true));
  inline.always(descend(end, bytes, true));
}

/** Trains on `length` tokens, of which the first and last are BREAK. Returns the mean loss. */
export function skipGram(
  text: usize,
  length: u32,
  words: usize,
  contexts: usize,
  bytes: usize,
  noise: usize,
  noiseSize: u32,
  wordPaces: usize,
  contextPaces: usize,
  window: u32,
  draws: u32,
  drawWeight: f32,
  seed: u32,
  rateFrom: f32,
  rateTo: f32,
  leastRate: f32,
): f64 {
  loss = 0;
  pairs = 0;
  const least = <u32>((leastRate / HEADROOM) * 32768);
  let draw = hash(seed);
  // The first and last positions between two BREAKs.
  let opening: u32 = 0,
    closing: u32 = 0;
  for (let position: u32 = 0; position < length; position++, draw += draws) {
    const centre = load<u32>(text + position * 4);
    if (centre == BREAK) continue;
    if (position > closing) {
      opening = closing = position;
      while (load<u32>(text + closing * 4, 4) != BREAK) closing++;
    }
    const rate = rateFrom + ((rateTo - rateFrom) * <f32>position) / <f32>length;
    const factor = <u32>((rate / HEADROOM) * 32768);
    const reach: u32 = 1 + (((hash(seed + position) >> 16) * window) >> 16);
    const before = min(reach, position - opening);
    const count = before + min(reach, closing - position);
    if (count == 0) continue;
    let end = inputs;
    for (let i: u32 = 1; i <= count; i++, end += INPUT) {
      const word = load<u32>(text + select(position - i, position + i - before, i <= before) * 4);
      v128.store(end, rateOf(wordPaces, word, factor, least), RATE);
      store<u32>(end, words + word * bytes, ROW);
    }

    for (let first: u32 = 0; first <= draws; first += 6) {
      const width: u32 = draws - first < 4 ? 4 : 6;
      for (let k: u32 = 0; k < width; k++) {
        const sample = first + k;
        const word =
          sample == 0 ? centre : load<u32>(noise + ((draw + sample) & (noiseSize - 1)) * 4);
        const used = sample == 0 || (sample <= draws && word != centre);
        store<u32>(outputs + k * 4, used ? contexts + word * bytes : spare);
        v128.store(outputRates + k * 16, rateOf(contextPaces, word, factor, least));
        store<f32>(weights + k * 4, used ? HEADROOM * (sample == 0 ? 1 : drawWeight) : 0);
      }
      store<f32>(labels, first == 0 ? 1 : 0);
      if (width == 6) stepSix(end, bytes);
      else {
        store<u64>(weights, 0, 16);
        stepFour(end, bytes);
      }
      if (position % LOSS_EVERY == 1) addLoss(end);
    }
  }
  return pairs > 0 ? loss / pairs : 0;
}
