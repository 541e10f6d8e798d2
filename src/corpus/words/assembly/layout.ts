// Packs each entry's place and marks into 16 bits, as layout.ts describes them.
import { CAPITAL, ESCAPE, LONGEST, MARK_OPENING, MARK_PAUSE, OPENER, PAUSE, STOP } from "./codes";

function marked(traits: v128, trait: i32, mark: i32): v128 {
  const lacks = i32x4.eq(v128.and(traits, i32x4.splat(trait)), i32x4.splat(0));
  return v128.andnot(i32x4.splat(mark), lacks);
}

/** `end` is that of the entry before the first. Lists the entries that fit no code, and gives their number. */
export function encodeLayout(
  count: i32,
  end: i32,
  starts: usize,
  ends: usize,
  traits: usize,
  codes: usize,
  escaped: usize,
): i32 {
  let escapes = 0;
  let earlier = i32x4.splat(end);
  for (let at = 0; at < count; at += 4) {
    const from = v128.load(starts + at * 4);
    const to = v128.load(ends + at * 4);
    const gap = i32x4.sub(from, i32x4.shuffle(earlier, to, 3, 4, 5, 6));
    const length = i32x4.sub(to, from);
    earlier = to;
    const fits = v128.and(
      i32x4.lt_u(gap, i32x4.splat(ESCAPE)),
      i32x4.le_s(length, i32x4.splat(LONGEST)),
    );
    const place = v128.bitselect(
      v128.or(i32x4.shl(gap, 3), i32x4.shl(length, 9)),
      i32x4.splat(ESCAPE << 3),
      fits,
    );
    const own = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(traits + at)));
    const marks = v128.or(
      v128.and(own, i32x4.splat(CAPITAL)),
      v128.or(marked(own, STOP | OPENER, MARK_OPENING), marked(own, PAUSE, MARK_PAUSE)),
    );
    const code = v128.or(place, marks);
    v128.store64_lane(codes + at * 2, i16x8.narrow_i32x4_u(code, code), 0);
    for (let bits = i32x4.bitmask(fits) ^ 15; bits; bits &= bits - 1)
      if (at + ctz(bits) < count) store<i32>(escaped + escapes++ * 4, at + ctz(bits));
  }
  return escapes;
}
