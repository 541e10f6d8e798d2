// Skip-gram with negative sampling. The words of a window are scored against the centre word and
// one shared set of negatives, four or six at a time, which makes each step three small matrix products.
import { addHeldProducts, addProducts, addScaled, addSmall, dots, factors, scaled } from "./fixed";
import { hash, sigmoid } from "./simd";

const BREAK: u32 = 0xffffffff;
const LOSS_EVERY: u32 = 64;
/** Errors are summed at this share of their size, which leaves room, and only the sum is scaled by the rate. */
const HEADROOM: f32 = 0.25;

const inputs = memory.data(32 * 4, 16);
const outputs = memory.data(8 * 4, 16);
const labels = memory.data(8 * 4, 16);
const weights = memory.data(8 * 4, 16);
/** For each input, eight lanes: first its scores, then its steps. */
const errors = memory.data(32 * 32, 16);
/** Each row's learning rate, as a factor. The inputs' lie at a fixed distance from `inputs`. */
const inputRates = memory.data(32 * 4, 16);
const outputRates = memory.data(8 * 4, 16);
/** Fills the unused places of a group of six. */
const spare = memory.data(512 * 2, 16);

let loss: f64 = 0;
let pairs: f64 = 0;

function score(count: usize, bytes: usize, six: bool): void {
  const c0 = load<u32>(outputs, 0),
    c1 = load<u32>(outputs, 4),
    c2 = load<u32>(outputs, 8);
  const c3 = load<u32>(outputs, 12),
    c4 = load<u32>(outputs, 16),
    c5 = load<u32>(outputs, 20);
  for (let i: usize = 0; i < count; i++) {
    const input = load<u32>(inputs + i * 4);
    let s0 = f32x4.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0,
      s4 = s0,
      s5 = s0;
    let at: usize = 0;
    for (; at + 64 <= bytes; at += 64) {
      const a = v128.load(input + at),
        b = v128.load(input + at, 16),
        c = v128.load(input + at, 32),
        d = v128.load(input + at, 48);
      s0 = addHeldProducts(s0, a, b, c, d, c0 + at);
      s1 = addHeldProducts(s1, a, b, c, d, c1 + at);
      s2 = addHeldProducts(s2, a, b, c, d, c2 + at);
      s3 = addHeldProducts(s3, a, b, c, d, c3 + at);
      if (!six) continue;
      s4 = addHeldProducts(s4, a, b, c, d, c4 + at);
      s5 = addHeldProducts(s5, a, b, c, d, c5 + at);
    }
    for (; at < bytes; at += 16) {
      const x = v128.load(input + at);
      s0 = addProducts(s0, x, v128.load(c0 + at));
      s1 = addProducts(s1, x, v128.load(c1 + at));
      s2 = addProducts(s2, x, v128.load(c2 + at));
      s3 = addProducts(s3, x, v128.load(c3 + at));
      if (!six) continue;
      s4 = addProducts(s4, x, v128.load(c4 + at));
      s5 = addProducts(s5, x, v128.load(c5 + at));
    }
    v128.store(errors + i * 32, dots(s0, s1, s2, s3));
    if (six) v128.store(errors + i * 32, dots(s4, s5, s4, s5), 16);
  }
}

function addLoss(count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    for (let k: usize = 0; k < 6; k++) {
      const weight = load<f32>(weights + k * 4) / HEADROOM;
      if (weight == 0) continue;
      const positive = load<f32>(labels + k * 4) == 1;
      const value = load<f32>(errors + i * 32 + k * 4);
      loss += weight * Mathf.log1p(Mathf.exp(min<f32>(positive ? -value : value, 12)));
      if (positive) pairs += 1;
    }
  }
}

function errorsOf(scores: v128, half: usize): v128 {
  return factors(
    f32x4.mul(f32x4.sub(v128.load(labels + half), sigmoid(scores)), v128.load(weights + half)),
  );
}

function descend(count: usize, bytes: usize, six: bool): void {
  const end = errors + count * 32;
  for (let error = errors; error < end; error += 32) {
    v128.store(error, errorsOf(v128.load(error), 0));
    if (six) v128.store(error, errorsOf(v128.load(error, 16), 16), 16);
  }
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
    let error = errors;
    do {
      const place = load<u32>(input) + at;
      const x = v128.load(place);
      let factor = v128.load32_splat(error, 0);
      d0 = addScaled(d0, factor, x);
      let change = scaled(factor, y0);
      factor = v128.load32_splat(error, 4);
      d1 = addScaled(d1, factor, x);
      change = addSmall(change, factor, y1);
      factor = v128.load32_splat(error, 8);
      d2 = addScaled(d2, factor, x);
      change = addSmall(change, factor, y2);
      factor = v128.load32_splat(error, 12);
      d3 = addScaled(d3, factor, x);
      change = addSmall(change, factor, y3);
      if (six) {
        factor = v128.load32_splat(error, 16);
        d4 = addScaled(d4, factor, x);
        change = addScaled(change, factor, y4);
        factor = v128.load32_splat(error, 20);
        d5 = addScaled(d5, factor, x);
        change = addScaled(change, factor, y5);
      }
      v128.store(place, addScaled(x, v128.load32_splat(input, inputRates - inputs), change));
      input += 4;
      error += 32;
    } while (error < end);
    // Loaded afresh, since a negative may be drawn twice.
    v128.store(c0 + at, addScaled(v128.load(c0 + at), v128.load32_splat(outputRates, 0), d0));
    v128.store(c1 + at, addScaled(v128.load(c1 + at), v128.load32_splat(outputRates, 4), d1));
    v128.store(c2 + at, addScaled(v128.load(c2 + at), v128.load32_splat(outputRates, 8), d2));
    v128.store(c3 + at, addScaled(v128.load(c3 + at), v128.load32_splat(outputRates, 12), d3));
    if (!six) continue;
    v128.store(c4 + at, addScaled(v128.load(c4 + at), v128.load32_splat(outputRates, 16), d4));
    v128.store(c5 + at, addScaled(v128.load(c5 + at), v128.load32_splat(outputRates, 20), d5));
  }
}

/** `factor` times a pace, which is in 64ths, twice over to fill a lane. */
function rateOf(paces: usize, word: u32, factor: u32): u32 {
  return min<u32>(32767, (factor * load<u8>(paces + word) + 32) >> 6) * 0x10001;
}

// Each width is compiled on its own, with no test of it left in the loops.
function stepFour(count: usize, bytes: usize, measured: bool): void {
  inline.always(score(count, bytes, false));
  if (measured) addLoss(count);
  inline.always(descend(count, bytes, false));
}

function stepSix(count: usize, bytes: usize, measured: bool): void {
  inline.always(score(count, bytes, true));
  if (measured) addLoss(count);
  inline.always(descend(count, bytes, true));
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
): f64 {
  loss = 0;
  pairs = 0;
  let draw = hash(seed);
  for (let position: u32 = 0; position < length; position++, draw += draws) {
    const here = text + position * 4;
    const centre = load<u32>(here);
    if (centre == BREAK) continue;
    const rate = rateFrom + ((rateTo - rateFrom) * <f32>position) / <f32>length;
    const factor = <u32>((rate / HEADROOM) * 32768);
    const reach = (1 + (((hash(seed + position) >> 16) * window) >> 16)) * 4;
    let count: usize = 0;
    for (let at = here - 4; at + reach >= here && load<u32>(at) != BREAK; at -= 4) {
      store<u32>(inputRates + count * 4, rateOf(wordPaces, load<u32>(at), factor));
      store<u32>(inputs + count++ * 4, words + load<u32>(at) * bytes);
    }
    for (let at = here + 4; at <= here + reach && load<u32>(at) != BREAK; at += 4) {
      store<u32>(inputRates + count * 4, rateOf(wordPaces, load<u32>(at), factor));
      store<u32>(inputs + count++ * 4, words + load<u32>(at) * bytes);
    }
    if (count == 0) continue;

    for (let first: u32 = 0; first <= draws; first += 6) {
      const width: u32 = draws - first < 4 ? 4 : 6;
      for (let k: u32 = 0; k < width; k++) {
        const sample = first + k;
        const word =
          sample == 0 ? centre : load<u32>(noise + ((draw + sample) & (noiseSize - 1)) * 4);
        const used = sample == 0 || (sample <= draws && word != centre);
        store<u32>(outputs + k * 4, used ? contexts + word * bytes : spare);
        store<u32>(outputRates + k * 4, rateOf(contextPaces, word, factor));
        store<f32>(weights + k * 4, used ? HEADROOM * (sample == 0 ? 1 : drawWeight) : 0);
      }
      store<f32>(labels, first == 0 ? 1 : 0);
      if (width == 6) stepSix(count, bytes, position % LOSS_EVERY == 1);
      else {
        store<u64>(weights, 0, 16);
        stepFour(count, bytes, position % LOSS_EVERY == 1);
      }
    }
  }
  return pairs > 0 ? loss / pairs : 0;
}
