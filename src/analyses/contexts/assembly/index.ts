// Pointers are byte offsets, and nothing here allocates.

export const heapBase: usize = __heap_base;

function add(sum: v128, row: v128, weight: v128): v128 {
  return f32x4.add(sum, f32x4.mul(row, weight));
}

/**
 * For each use: `start` plus the weighted rows of the words in its context, scaled to length 1 if
 * `normalised`, as 64-bit floats. A term is three numbers: the byte at which a use holds the word,
 * the table to look it up in, and its weight. Words from `rows` on add nothing. A row's `bytes` are
 * a multiple of 96, and `sum` has room for one.
 */
export function sumContexts(
  contexts: usize,
  uses: usize,
  useBytes: usize,
  terms: usize,
  termsEnd: usize,
  rows: usize,
  bytes: usize,
  start: usize,
  sum: usize,
  normalised: bool,
  points: usize,
): void {
  for (; uses > 0; uses--, contexts += useBytes) {
    let squares = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 96) {
      let a = v128.load(start + at);
      let b = v128.load(start + at, 16);
      let c = v128.load(start + at, 32);
      let d = v128.load(start + at, 48);
      let e = v128.load(start + at, 64);
      let f = v128.load(start + at, 80);
      for (let term = terms; term < termsEnd; term += 12) {
        const word = <usize>load<u16>(contexts + load<usize>(term));
        if (word >= rows) continue;
        const row = load<usize>(term, 4) + word * bytes + at;
        const weight = v128.load32_splat(term, 8);
        a = add(a, v128.load(row), weight);
        b = add(b, v128.load(row, 16), weight);
        c = add(c, v128.load(row, 32), weight);
        d = add(d, v128.load(row, 48), weight);
        e = add(e, v128.load(row, 64), weight);
        f = add(f, v128.load(row, 80), weight);
      }
      v128.store(sum + at, a);
      v128.store(sum + at, b, 16);
      v128.store(sum + at, c, 32);
      v128.store(sum + at, d, 48);
      v128.store(sum + at, e, 64);
      v128.store(sum + at, f, 80);
      squares = add(add(add(add(add(add(squares, a, a), b, b), c, c), d, d), e, e), f, f);
    }
    squares = f32x4.add(squares, f32x4.shuffle(squares, squares, 2, 3, 0, 1));
    squares = f32x4.add(squares, f32x4.shuffle(squares, squares, 1, 0, 3, 2));
    const length = f32x4.sqrt(f32x4.pmax(squares, f32x4.splat(1e-12)));
    const scale = normalised ? f32x4.div(f32x4.splat(1), length) : f32x4.splat(1);
    for (let at = sum; at < sum + bytes; at += 8, points += 16)
      v128.store(points, f64x2.promote_low_f32x4(f32x4.mul(v128.load64_zero(at), scale)));
  }
}
