// Passes over a text that need no tokens.
import { LEMMA, NEWLINE } from "./codes";
import { byteAt, MIX, REMIX, skipBlanks, TEXT } from "./read";

function equal(bytes: v128, byte: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>byte));
}

/** Whether a line is blank, or may open with "Q.", "THE", "The P", "MR" or "MS". */
function isNotable(line: i32): bool {
  const at = skipBlanks(line);
  const first = byteAt(at);
  const second = byteAt(at + 1);
  if (first == 81) return second == 46;
  if (first == 84) return second == 72 || byteAt(at + 4) == 80;
  return first == NEWLINE || (first == 77 && <u32>((second | 32) - 114) <= 1);
}

/** Lists the colons, the opening brackets, and the newlines before notable lines. Gives their number. */
export function findMarks(length: i32, marks: usize): i32 {
  let count = 0;
  for (let group = 0; group < length; group += 16) {
    const bytes = v128.load(group, TEXT);
    const wide = v128.and(equal(bytes, 0xef), equal(v128.load(group, TEXT + 2), 0x88));
    const brackets = v128.or(v128.or(equal(bytes, 40), equal(bytes, 91)), wide);
    const found = v128.or(brackets, v128.or(equal(bytes, 58), equal(bytes, <u8>NEWLINE)));
    for (let bits = i8x16.bitmask(found); bits; bits &= bits - 1) {
      const at = group + ctz(bits);
      if (byteAt(at) != NEWLINE || isNotable(at + 1)) store<i32>(marks + count++ * 4, at);
    }
  }
  return count;
}

/** Whether the text can be stored as it is: valid UTF-8 of common characters, with no carriage return. */
export function isClean(length: i32): bool {
  for (let at = 0; at < length;) {
    const bytes = v128.load(at, TEXT);
    const odd = i8x16.bitmask(
      v128.or(bytes, v128.or(equal(bytes, 13), v128.or(equal(bytes, 0), equal(bytes, <u8>LEMMA)))),
    );
    at += odd ? ctz(odd) : 16;
    if (!odd || at >= length) continue;
    // Leads with rules of their own (E0, ED, and those of four bytes) are left to the decoder.
    const lead = byteAt(at++);
    if (lead < 0xc2 || lead == 0xe0 || lead == 0xed || lead > 0xef) return false;
    if ((byteAt(at++) & 0xc0) != 0x80 || (lead > 0xe0 && (byteAt(at++) & 0xc0) != 0x80))
      return false;
  }
  return true;
}

/** 53 bits of a stretch of the text, by which duplicates are told. */
export function hash(from: i32, to: i32): f64 {
  let state = <u64>(to - from);
  for (let at = from; at < to; at += 8) {
    const next = load<u64>(at, TEXT) << (<u64>max(0, at + 8 - to) * 8);
    state = (state ^ next) * MIX;
    state ^= state >> 29;
  }
  return <f64>((state * REMIX) >> 11);
}
