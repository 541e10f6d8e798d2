// Trains (word, period) rows against frozen context vectors: equations 6, 7 and 8.
// The layouts are those of training/shard.ts, and training/reference.ts says the same in plain code.
import {
  addHeldProducts,
  addProducts,
  addScaled,
  dots,
  factors,
  narrow,
  ONE,
  scaled,
  toFixed,
  widenHigh,
  widenLow,
} from "./fixed";
import { dot, hash, madd, sigmoid, sum } from "./simd";

const HARD: u32 = 1;
const SOFT: u32 = 2;
const HARD_ROUNDS: u32 = 8;
const NOISE_SIZE: u32 = 1 << 16;
const LOSS_EVERY: u32 = 16;

@unmanaged
class Row {
  key: u32;
  period: u32;
  bagStart: u32;
  bagLength: u32;
}

@unmanaged
class StepPlan {
  steps: u32;
  rate: f32;
  tied: u32;
}

const scores = memory.data(32, 16);
// These two lie in memory, or Node 20 works them out again in every turn of a loop.
const errors = memory.data(32, 16);
const speed = memory.data(16, 16);
/** The vector in training, in fixed point. */
const fixed = memory.data(512 * 2, 16);
/** The same before rounding, since its steps can be tiny. */
const exact = memory.data(512 * 4, 16);

let contexts: usize = 0;
let bags: usize = 0;
let noise: usize = 0;
let bytes: usize = 0;
let window: f32 = 0;
let negatives: f32 = 0;
export let rowLoss: f64 = 0;
export let rowPairs: f64 = 0;
export let rowMovement: f64 = 0;

export function prepareRows(
  contextsAt: usize,
  bagsAt: usize,
  noiseAt: usize,
  rowBytes: usize,
  reach: f32,
  samples: f32,
): void {
  contexts = contextsAt;
  bags = bagsAt;
  noise = noiseAt;
  bytes = rowBytes;
  window = reach;
  negatives = samples;
}

function softplus(x: f32): f32 {
  return Mathf.log1p(Mathf.exp(min<f32>(x, 12)));
}

function move(at: usize, change: v128): void {
  const low = madd(v128.load(speed), widenLow(change), v128.load(at * 2, exact));
  const high = madd(v128.load(speed), widenHigh(change), v128.load(at * 2, exact + 16));
  v128.store(at * 2, low, exact);
  v128.store(at * 2, high, exact + 16);
  v128.store(at, narrow(low, high), fixed);
}

function rescale(from: usize, to: usize, factor: f32): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(to + at, f32x4.mul(v128.load(from + at), f32x4.splat(factor)));
}

/** Where a row's steps have got to in its bag, and in its period's negatives. */
@unmanaged
class Cursor {
  bag: usize;
  entries: usize;
  bagEnd: usize;
  noise: usize;
  drawn: u32;
}

const own = changetype<Cursor>(memory.data(20, 4));
const borrowed = changetype<Cursor>(memory.data(20, 4));

function seek(cursor: Cursor, source: Row, draw: u32, index: u32): void {
  const steps = source.bagLength >> 2;
  cursor.bag = bags + source.bagStart * 4;
  cursor.entries = cursor.bag + (((draw % steps) + index) % steps) * 16;
  cursor.bagEnd = cursor.bag + steps * 16;
  cursor.noise = noise + source.period * NOISE_SIZE * 4;
  cursor.drawn = hash(draw) + index;
}

/** One step on four contexts from the row's bag and four negatives from its period. */
function step(cursor: Cursor, rate: f32, measure: bool): void {
  const size = bytes / 2;
  const entries = v128.load(cursor.entries);
  const drawn = v128.load(cursor.noise + ((cursor.drawn++ * 4) & (NOISE_SIZE - 1)) * 4);
  cursor.entries = select(cursor.bag, cursor.entries + 16, cursor.entries + 16 == cursor.bagEnd);
  const nearness = v128.and(entries, i32x4.splat(15));
  const weights = f32x4.div(f32x4.convert_i32x4_s(nearness), f32x4.splat(window));
  const negativeWeight = (sum(weights) * negatives) / 4;
  const positives = i32x4.add(
    i32x4.mul(i32x4.shr_u(entries, 4), i32x4.splat(size)),
    i32x4.splat(contexts),
  );
  const others = i32x4.add(i32x4.mul(drawn, i32x4.splat(size)), i32x4.splat(contexts));
  const p0: usize = i32x4.extract_lane(positives, 0),
    p1: usize = i32x4.extract_lane(positives, 1);
  const p2: usize = i32x4.extract_lane(positives, 2),
    p3: usize = i32x4.extract_lane(positives, 3);
  const n0: usize = i32x4.extract_lane(others, 0),
    n1: usize = i32x4.extract_lane(others, 1);
  const n2: usize = i32x4.extract_lane(others, 2),
    n3: usize = i32x4.extract_lane(others, 3);

  let s0 = f32x4.splat(0),
    s1 = s0,
    s2 = s0,
    s3 = s0,
    s4 = s0,
    s5 = s0,
    s6 = s0,
    s7 = s0;
  let at: usize = 0;
  for (; at + 64 <= size; at += 64) {
    const a = v128.load(at, fixed),
      b = v128.load(at, fixed + 16),
      c = v128.load(at, fixed + 32),
      d = v128.load(at, fixed + 48);
    s0 = addHeldProducts(s0, a, b, c, d, p0 + at);
    s1 = addHeldProducts(s1, a, b, c, d, p1 + at);
    s2 = addHeldProducts(s2, a, b, c, d, p2 + at);
    s3 = addHeldProducts(s3, a, b, c, d, p3 + at);
    s4 = addHeldProducts(s4, a, b, c, d, n0 + at);
    s5 = addHeldProducts(s5, a, b, c, d, n1 + at);
    s6 = addHeldProducts(s6, a, b, c, d, n2 + at);
    s7 = addHeldProducts(s7, a, b, c, d, n3 + at);
  }
  for (; at < size; at += 16) {
    const x = v128.load(at, fixed);
    s0 = addProducts(s0, x, v128.load(p0 + at));
    s1 = addProducts(s1, x, v128.load(p1 + at));
    s2 = addProducts(s2, x, v128.load(p2 + at));
    s3 = addProducts(s3, x, v128.load(p3 + at));
    s4 = addProducts(s4, x, v128.load(n0 + at));
    s5 = addProducts(s5, x, v128.load(n1 + at));
    s6 = addProducts(s6, x, v128.load(n2 + at));
    s7 = addProducts(s7, x, v128.load(n3 + at));
  }
  const positiveScores = dots(s0, s1, s2, s3);
  const negativeScores = dots(s4, s5, s6, s7);
  // Shrunk so that the eight errors sum to little more than one.
  const shrink = <f32>0.25 / negatives;
  v128.store(
    errors,
    factors(f32x4.mul(f32x4.mul(sigmoid(f32x4.neg(positiveScores)), weights), f32x4.splat(shrink))),
  );
  v128.store(
    errors + 16,
    factors(f32x4.mul(sigmoid(negativeScores), f32x4.splat(-shrink * negativeWeight))),
  );
  v128.store(speed, f32x4.splat(rate * negatives * 4));

  s0 = v128.load32_splat(errors);
  s1 = v128.load32_splat(errors + 4);
  s2 = v128.load32_splat(errors + 8);
  s3 = v128.load32_splat(errors + 12);
  s4 = v128.load32_splat(errors + 16);
  s5 = v128.load32_splat(errors + 20);
  s6 = v128.load32_splat(errors + 24);
  s7 = v128.load32_splat(errors + 28);
  // Two columns at a time. Of an odd number, one too many is read and dropped.
  for (at = 0; at < size; at += 32) {
    let x = scaled(s0, v128.load(p0 + at));
    let y = scaled(s0, v128.load(p0 + at, 16));
    x = addScaled(x, s1, v128.load(p1 + at));
    y = addScaled(y, s1, v128.load(p1 + at, 16));
    x = addScaled(x, s2, v128.load(p2 + at));
    y = addScaled(y, s2, v128.load(p2 + at, 16));
    x = addScaled(x, s3, v128.load(p3 + at));
    y = addScaled(y, s3, v128.load(p3 + at, 16));
    x = addScaled(x, s4, v128.load(n0 + at));
    y = addScaled(y, s4, v128.load(n0 + at, 16));
    x = addScaled(x, s5, v128.load(n1 + at));
    y = addScaled(y, s5, v128.load(n1 + at, 16));
    x = addScaled(x, s6, v128.load(n2 + at));
    y = addScaled(y, s6, v128.load(n2 + at, 16));
    x = addScaled(x, s7, v128.load(n3 + at));
    y = addScaled(y, s7, v128.load(n3 + at, 16));
    move(at, x);
    if (at + 16 < size) move(at + 16, y);
  }

  if (!measure) return;
  v128.store(scores, positiveScores);
  v128.store(scores, negativeScores, 16);
  for (let k: usize = 0; k < 4; k++)
    rowLoss += negativeWeight * softplus(load<f32>(scores + k * 4, 16));
  v128.store(scores, weights, 16);
  for (let k: usize = 0; k < 4; k++)
    rowLoss += load<f32>(scores + k * 4, 16) * softplus(-load<f32>(scores + k * 4));
  rowPairs += sum(weights);
}

/** The proximal step of equation 7: each vector moves `distance` towards the other, at most halfway. */
function draw(a: usize, b: usize, distance: f32): void {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const gap = f32x4.sub(v128.load(a + at), v128.load(b + at));
    squares = madd(gap, gap, squares);
  }
  if (sum(squares) == 0) return;
  const share = f32x4.splat(min<f32>(distance / sqrt<f32>(sum(squares)), 0.5));
  for (let at: usize = 0; at < bytes; at += 16) {
    const shift = f32x4.mul(share, f32x4.sub(v128.load(b + at), v128.load(a + at)));
    v128.store(a + at, f32x4.add(v128.load(a + at), shift));
    v128.store(b + at, f32x4.sub(v128.load(b + at), shift));
  }
}

/** Trains rows `first` to `end`, which ties join. `before` has room for that many vectors. */
function trainChain(
  vectors: usize,
  rows: usize,
  stepPlans: usize,
  before: usize,
  first: u32,
  end: u32,
  constraint: u32,
  tieWeight: f32,
  seed: u32,
): void {
  memory.copy(before, vectors + first * bytes, (end - first) * bytes);
  const rounds = constraint == HARD ? HARD_ROUNDS : 1;
  for (let round: u32 = 0; round < rounds; round++) {
    for (let r = first; r < end; r++) {
      const row = changetype<Row>(rows + r * 16);
      const stepPlan = changetype<StepPlan>(stepPlans + r * 12);
      const vector = vectors + r * bytes;
      const draws = hash(seed ^ hash(row.key));
      const lent =
        constraint == SOFT && stepPlan.tied
          ? changetype<StepPlan>(stepPlans + (r - 1) * 12).steps
          : 0;
      let s = (stepPlan.steps * round) / rounds;
      seek(own, row, draws, s);
      if (lent > 0) seek(borrowed, changetype<Row>(rows + (r - 1) * 16), ~draws, 0);
      toFixed(vector, fixed, bytes / 4);
      rescale(vector, exact, ONE);
      for (let taken: u32 = 0, last = (stepPlan.steps * (round + 1)) / rounds; s < last; s++) {
        step(own, stepPlan.rate, (s + draws) % LOSS_EVERY == 0);
        for (; taken * stepPlan.steps < (s + 1) * lent; taken++)
          step(borrowed, stepPlan.rate, false);
      }
      rescale(exact, vector, 1 / ONE);
    }
    if (constraint != HARD) break;
    for (let r = first + 1; r < end; r++)
      draw(vectors + (r - 1) * bytes, vectors + r * bytes, tieWeight / <f32>rounds);
  }
  for (let r = first; r < end; r++) {
    const now = vectors + r * bytes;
    const then = before + (r - first) * bytes;
    rowMovement +=
      1 -
      <f64>dot(now, then, bytes) / sqrt<f64>(<f64>dot(now, now, bytes) * dot(then, then, bytes));
  }
}

export function trainRows(
  vectors: usize,
  rows: usize,
  stepPlans: usize,
  before: usize,
  count: u32,
  constraint: u32,
  tieWeight: f32,
  seed: u32,
): void {
  rowLoss = rowPairs = rowMovement = 0;
  for (let first: u32 = 0, end: u32 = 1; first < count; first = end++) {
    while (end < count && changetype<StepPlan>(stepPlans + end * 12).tied) end++;
    trainChain(vectors, rows, stepPlans, before, first, end, constraint, tieWeight, seed);
  }
}
