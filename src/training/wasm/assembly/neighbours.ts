// Nearest neighbours by cosine, on unit vectors held as 16-bit integers. A product of two such vectors
// is at most 2³⁰, so sums do not overflow. A search first sifts all pairs in 7 bits, twice as fast.
import { addFourProducts, addProducts, narrow } from "./fixed";
import { madd, sum } from "./simd";

const SCALE: f32 = 32767;
const NEIGHBOURS: u32 = 10;
const CANDIDATES: u32 = 32;
const LIST: u32 = CANDIDATES * 8;
/** Rows sifted at a time. */
const BLOCK: u32 = 16;
/** The square of a coarse vector's length must fit 16 bits, and each of its values 7. */
const LONGEST: f32 = 170;
const LARGEST: f32 = 63;
/** In lengths of a coarse vector: five standard deviations of a product's rounding error. */
const MARGIN: f32 = 2.1;

const ranking = memory.data(NEIGHBOURS * 8, 16);
/** A block's rows as queries: by fours, then by pairs of dimensions, each pair twice over. */
const askers = memory.data(BLOCK * 512 * 2, 16);
/** What the coarse rows' offset adds to each query's products, negated. */
const offsets = memory.data(BLOCK * 2, 16);
const passed = memory.data(4 * 4, 16);

let units: usize = 0;
let bytes: usize = 0;
/** By row: the coarse product that another row must exceed to be looked at exactly. */
let floors: usize = 0;
let coarseLength: f32 = 0;

/** Writes `vector` less `centre`, at unit length. `size` is that of the float vector. */
export function quantise(vector: usize, centre: usize, size: usize, target: usize): void {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < size; at += 16) {
    const x = f32x4.sub(v128.load(vector + at), v128.load(centre + at));
    squares = madd(x, x, squares);
  }
  const scale = f32x4.splat(SCALE / sqrt<f32>(max<f32>(sum(squares), 1e-30)));
  for (let at: usize = 0; at < size; at += 32) {
    const low = f32x4.sub(v128.load(vector + at), v128.load(centre + at));
    const high = f32x4.sub(v128.load(vector + at, 16), v128.load(centre + at, 16));
    v128.store(target + at / 2, narrow(f32x4.mul(low, scale), f32x4.mul(high, scale)));
  }
}

function similarity(row: u32, other: u32): i32 {
  const a = units + row * bytes,
    b = units + other * bytes;
  let total = i32x4.splat(0);
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) total = addFourProducts(total, a + at, b + at);
  for (; at < bytes; at += 16) total = addProducts(total, v128.load(a + at), v128.load(b + at));
  total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
  return i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1);
}

/** A list's entry. The greater is the nearer or, of equals, the earlier. Zero holds row -1. */
function entryOf(product: i32, row: u32): i64 {
  return ((<i64>product) << 32) | (<i64>~row);
}

function rowIn(list: usize, place: u32): i32 {
  return ~load<i32>(list + place * 8);
}

function clear(list: usize, size: u32, floor: i32): void {
  for (let i: u32 = 0; i < size; i++) store<i64>(list + i * 8, (<i64>floor) << 32);
}

/** Puts an entry in its place in a list that is sorted best first, if it has one. */
function insert(list: usize, size: u32, entry: i64): void {
  let at = list + (size - 1) * 8;
  if (entry <= load<i64>(at)) return;
  for (; at > list && load<i64>(at - 8) < entry; at -= 8) store<i64>(at, load<i64>(at - 8));
  store<i64>(at, entry);
}

function raiseFloor(row: u32, list: usize): void {
  const cosine = max<f32>(-1, <f32>load<i32>(list, LIST - 4) / (SCALE * SCALE));
  store<i16>(floors + row * 2, <i32>((cosine * coarseLength - MARGIN) * coarseLength));
}

/** Empties a row's list. Its old candidates show how near the new ones will be at least. */
function restart(row: u32, list: usize): void {
  let floor = i32.MIN_VALUE;
  if (rowIn(list, CANDIDATES - 1) >= 0) {
    floor = i32.MAX_VALUE;
    for (let k: u32 = 0; k < CANDIDATES; k++) floor = min(floor, similarity(row, rowIn(list, k)));
  }
  clear(list, CANDIDATES, floor);
  raiseFloor(row, list);
}

/** Fills `coarse` by blocks, then by pairs of dimensions, then by rows. Values are offset by 64. */
function coarsen(coarse: usize, rows: u32): void {
  let peaks = i16x8.splat(1);
  for (let at: usize = 0; at < rows * bytes; at += 16)
    peaks = i16x8.max_s(peaks, i16x8.abs(v128.load(units + at)));
  v128.store(passed, peaks);
  let peak: i32 = 0;
  for (let lane: usize = 0; lane < 8; lane++) peak = max(peak, <i32>load<i16>(passed + lane * 2));
  const factor = <i32>min<f32>(LONGEST, (LARGEST * SCALE) / <f32>peak);
  coarseLength = <f32>factor;
  for (let row: u32 = 0; row < rows; row++) {
    const target = coarse + (row & ~(BLOCK - 1)) * (bytes / 2) + (row % BLOCK) * 2;
    for (let i: usize = 0; i < bytes / 2; i++) {
      const value = (<i32>load<i16>(units + row * bytes + i * 2) * factor + 0x4000) >> 15;
      store<u8>(target + (i & ~1) * BLOCK + (i & 1), value + 64);
    }
  }
}

function takeAskers(block: usize): void {
  for (let row: u32 = 0; row < BLOCK; row++) {
    let total: i32 = 0;
    for (let at: usize = 0; at < bytes; at += 4) {
      const low = <i32>load<u8>(block + at * 8 + row * 2) - 64,
        high = <i32>load<u8>(block + at * 8 + row * 2, 1) - 64;
      const pair = (low & 255) | ((high & 255) << 8);
      store<u32>(askers + (row & ~3) * bytes + at * 4 + (row & 3) * 4, pair * 0x10001);
      total += low + high;
    }
    store<i16>(offsets + row * 2, -64 * total);
  }
}

/** Each lane adds two products of a signed byte and a 7-bit one. Sums may wrap on their way. */
function addCoarse(total: v128, signed: v128, small: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD)
    return i16x8.add(total, i16x8.relaxed_dot_i8x16_i7x16_s(signed, small));
  const even = i16x8.mul(i16x8.shr_s(i16x8.shl(signed, 8), 8), v128.and(small, i16x8.splat(255)));
  return i16x8.add(
    i16x8.add(total, even),
    i16x8.mul(i16x8.shr_s(signed, 8), i16x8.shr_u(small, 8)),
  );
}

/** A bit for each of a block's rows whose product passes its own floor or the query's. */
function passing(low: v128, high: v128, query: u32, base: u32): u32 {
  const own = v128.load16_splat(floors + query * 2);
  return i8x16.bitmask(
    i8x16.narrow_i16x8_s(
      i16x8.gt_s(low, i16x8.min_s(own, v128.load(floors + base * 2))),
      i16x8.gt_s(high, i16x8.min_s(own, v128.load(floors + base * 2, 16))),
    ),
  );
}

/** Four queries against a block: sixteen bits for each, as `passing` gives them. */
function sift(query: u32, base: u32, block: usize): u64 {
  const offset = offsets + (query % BLOCK) * 2;
  let a0 = v128.load16_splat(offset),
    b0 = v128.load16_splat(offset, 2),
    c0 = v128.load16_splat(offset, 4),
    d0 = v128.load16_splat(offset, 6);
  let a1 = a0,
    b1 = b0,
    c1 = c0,
    d1 = d0;
  let asker = askers + (query % BLOCK) * bytes;
  const end = asker + 4 * bytes;
  do {
    const low = v128.load(block),
      high = v128.load(block, 16);
    let x = v128.load32_splat(asker);
    a0 = addCoarse(a0, x, low);
    a1 = addCoarse(a1, x, high);
    x = v128.load32_splat(asker, 4);
    b0 = addCoarse(b0, x, low);
    b1 = addCoarse(b1, x, high);
    x = v128.load32_splat(asker, 8);
    c0 = addCoarse(c0, x, low);
    c1 = addCoarse(c1, x, high);
    x = v128.load32_splat(asker, 12);
    d0 = addCoarse(d0, x, low);
    d1 = addCoarse(d1, x, high);
    block += 32;
    asker += 16;
  } while (asker < end);
  const low = passing(a0, a1, query, base) | (passing(b0, b1, query + 1, base) << 16);
  const high = passing(c0, c1, query + 2, base) | (passing(d0, d1, query + 3, base) << 16);
  return (<u64>low) | ((<u64>high) << 32);
}

function offer(row: u32, list: usize, entry: i64): void {
  insert(list, CANDIDATES, entry);
  raiseFloor(row, list);
}

/** Readies a search of `rows` rows. `coarse` and `floorsAt` have room for whole blocks of them. */
export function prepareSearch(
  unitsAt: usize,
  rowBytes: usize,
  rows: u32,
  first: u32,
  queries: u32,
  lists: usize,
  coarse: usize,
  floorsAt: usize,
): void {
  units = unitsAt;
  bytes = rowBytes;
  floors = floorsAt;
  coarsen(coarse, rows);
  for (let row: u32 = 0; row < rows + BLOCK; row++) store<i16>(floors + row * 2, i16.MAX_VALUE);
  for (let query: u32 = 0; query < queries; query++) restart(first + query, lists + query * LIST);
}

/**
 * Searches for the block of queries at row `start`. `lists` are those of rows `first` to `end`, whose
 * blocks must come in order: a product of two of them is worked out once, for both.
 */
export function searchBlock(
  start: u32,
  rows: u32,
  first: u32,
  end: u32,
  lists: usize,
  coarse: usize,
): void {
  takeAskers(coarse + start * (bytes / 2));
  for (let base: u32 = 0; base < rows; base += BLOCK) {
    if (base == first) base = start;
    for (let query = start; query < start + BLOCK; query += 4) {
      for (let bits = sift(query, base, coarse + base * (bytes / 2)); bits; bits &= bits - 1) {
        const row = query + <u32>ctz(bits) / BLOCK,
          other = base + (<u32>ctz(bits) % BLOCK);
        if (row >= end || other >= rows || row == other) continue;
        const product = similarity(row, other);
        offer(row, lists + (row - first) * LIST, entryOf(product, other));
        if (base > start && other < end)
          offer(other, lists + (other - first) * LIST, entryOf(product, row));
      }
    }
  }
}

/** Ranks each query's candidates by the present vectors, and writes the best ten rows to `nearest`. */
export function rank(
  unitsAt: usize,
  rowBytes: usize,
  first: u32,
  queries: u32,
  lists: usize,
  nearest: usize,
): void {
  units = unitsAt;
  bytes = rowBytes;
  for (let query: u32 = 0; query < queries; query++) {
    clear(ranking, NEIGHBOURS, i32.MIN_VALUE);
    for (let k: u32 = 0; k < CANDIDATES; k++) {
      const row = rowIn(lists + query * LIST, k);
      if (row < 0) break;
      insert(ranking, NEIGHBOURS, entryOf(similarity(first + query, row), row));
    }
    for (let k: u32 = 0; k < NEIGHBOURS; k++)
      store<i32>(nearest + (query * NEIGHBOURS + k) * 4, rowIn(ranking, k));
  }
}
