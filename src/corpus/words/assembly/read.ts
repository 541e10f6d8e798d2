// Finds a text's tokens and their words in one pass. Memory holds a table of the characters' kinds,
// a cache of the tokens' meanings, the text, and then the arrays that the host places.
import {
  AFTER_ABBREVIATION,
  CAPITAL,
  HYPHEN,
  JOINER,
  LEMMA,
  LETTER,
  LONGEST_FORM,
  NEWLINE,
  NUMBER,
  OPENER,
  PAUSE,
  STOP,
  UNSPACED,
} from "./codes";
import { continuation, isElision, kindOf, meaningOf, unspacedEnd } from "./host";

/** `KEY` bytes of ones and then zeros, from which a mask of any length is loaded. */
const PREFIXES: usize = 1 << 15;
const KINDS: usize = 1 << 16;
const KNOWN = 128;
/** A slot is a token of up to 28 bytes, padded with zeros, and then its meaning. */
const CACHE: usize = KINDS + 0x110000;
const CACHE_BITS = 16;
const SLOT = 32;
const KEY = 28;
export const TEXT: usize = CACHE + (SLOT << CACHE_BITS);
const FORM_FEED = 12;
const FULL_STOP = 46;
const EQUALS = 61;
const AT = 64;
/** The first byte of its letters. */
const HEBREW = 0xd7;
/** Odd multipliers for hashing. */
export const MIX: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
export const REMIX: u64 = ((<u64>0xc2b2ae3d) << 32) | 0x27d4eb4f;

export function textStart(): usize {
  return TEXT;
}

/** Empties the cache, for a reader whose words have other numbers. */
export function forget(): void {
  memory.fill(CACHE, 0, SLOT << CACHE_BITS);
  memory.fill(PREFIXES, 255, KEY);
}

export function byteAt(at: i32): i32 {
  return load<u8>(at, TEXT);
}

function isSpace(byte: i32): bool {
  return byte == 32 || <u32>(byte - 9) <= 4;
}

function widthAt(at: i32): i32 {
  const lead = byteAt(at);
  return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

function kindAt(at: i32): i32 {
  let point = byteAt(at);
  if (point >= 0xc0) {
    const width = widthAt(at);
    point &= 0x7f >> width;
    for (let next = 1; next < width; next++) point = (point << 6) | (byteAt(at + next) & 63);
    point = min(point, 0x10ffff);
  }
  if (!load<u8>(point, KINDS)) store<u8>(point, kindOf(point) | KNOWN, KINDS);
  return load<u8>(point, KINDS) & ~KNOWN;
}

export function skipBlanks(at: i32): i32 {
  while (byteAt(at) == 32 || byteAt(at) == 9) at++;
  return at;
}

/** Whether an elided word may stand before this byte: a vowel, "h", "y", or one outside ASCII. */
function followsElision(byte: i32): bool {
  return byte >= 0x80 || (byte > 64 && ((0x2208322 >> (byte & 31)) & 1) != 0);
}

/** Goes on with a word that has reached `at`, through joiners and letters of any script. */
function wordEnd(start: i32, at: i32): i32 {
  while (true) {
    const kind = kindAt(at);
    let next = at + widthAt(at);
    if (kind & JOINER && kindAt(next) == LETTER) {
      const isShort = (kind & OPENER) != 0 && at - start <= 7 && followsElision(byteAt(next));
      if (isShort && isElision(start, next + widthAt(next))) break;
    } else if (kind & HYPHEN) {
      next = skipBlanks(next);
      const endsLine = byteAt(next) == NEWLINE || byteAt(next) == FORM_FEED;
      // Neither half of a broken word is a number.
      if (byteAt(at - 1) <= 57 || (!endsLine && byteAt(at) != 0xc2)) break;
      if (endsLine) next = skipBlanks(next + 1);
      const isPlain =
        endsLine && byteAt(at) != EQUALS && kindAt(next) == LETTER && byteAt(next) > 57;
      if (!isPlain && !(next = continuation(at))) break;
    } else if (kind == OPENER && at > 1 && byteAt(at - 2) == HEBREW) {
      if (!(next = continuation(at))) break;
    } else if (kind != LETTER) break;
    at = next;
  }
  return at;
}

/** A bit for each of the next 16 bytes that is an ASCII letter or digit. */
function plainBits(at: i32): i32 {
  const bytes = v128.load(at, TEXT);
  const folded = v128.or(bytes, i8x16.splat(32));
  const letters = i8x16.lt_u(i8x16.sub(folded, i8x16.splat(97)), i8x16.splat(26));
  const digits = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(48)), i8x16.splat(10));
  return i8x16.bitmask(v128.or(letters, digits));
}

function spaceBits(at: i32): i32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at, TEXT), i8x16.splat(32)));
}

function joined(a: i32, b: i32, c: i32, d: i32): u64 {
  return (<u64>(<u32>(a | (b << 16)))) | ((<u64>(<u32>(c | (d << 16)))) << 32);
}

function holds(slot: usize, head: v128, tail: v128): bool {
  const held = i32x4.replace_lane(v128.load(slot, CACHE + 16), 3, 0);
  return !v128.any_true(v128.or(v128.xor(head, v128.load(slot, CACHE)), v128.xor(tail, held)));
}

function meaning(start: i32, end: i32): i32 {
  const length = end - start;
  if (length > KEY) return meaningOf(start, end);
  const head = v128.and(v128.load(start, TEXT), v128.load(KEY - length, PREFIXES));
  const tail = v128.and(v128.load(start, TEXT + 16), v128.load(KEY - length, PREFIXES + 16));
  const both = v128.xor(head, tail);
  const mixed = <u64>i64x2.extract_lane(both, 0) * MIX + <u64>i64x2.extract_lane(both, 1) * REMIX;
  const slot = <usize>(mixed >> (65 - CACHE_BITS)) * 2 * SLOT;
  if (holds(slot, head, tail)) return load<i32>(slot, CACHE + KEY);
  // A token enters the second slot of a pair, so one that never recurs displaces no common one.
  if (!holds(slot + SLOT, head, tail)) {
    const found = meaningOf(start, end);
    v128.store(slot, head, CACHE + SLOT);
    v128.store(slot, i32x4.replace_lane(tail, 3, found), CACHE + SLOT + 16);
    return found;
  }
  const found = load<i32>(slot, CACHE + SLOT + KEY);
  v128.store(slot, v128.load(slot, CACHE), CACHE + SLOT);
  v128.store(slot, v128.load(slot, CACHE + 16), CACHE + SLOT + 16);
  v128.store(slot, head, CACHE);
  v128.store(slot, i32x4.replace_lane(tail, 3, found), CACHE + 16);
  return found;
}

/** What a stop between an entry and the next amounts to. In "u.s" and "Mr. Holt" it ends nothing. */
function afterStop(start: i32, end: i32, traits: i32, next: i32): i32 {
  if (byteAt(end) != FULL_STOP) return PAUSE;
  if (end - start <= 3 && traits & CAPITAL) return AFTER_ABBREVIATION;
  return next - end == 1 ? 0 : PAUSE;
}

/** Fills the four arrays, an item for each entry, and gives their length. A gap's entry is all ones. */
export function read(
  length: i32,
  lemmas: bool,
  entries: usize,
  starts: usize,
  ends: usize,
  traits: usize,
): i32 {
  let count = 0;
  let gap = STOP | PAUSE;
  let at = 0;
  // While a lemma is read: where its word starts, and where the lemma ends.
  let form = 0;
  let lemmaEnd = 0;
  // The starts and ends of the plain words that follow, as bits from `base`, up to any punctuation.
  let base = 0;
  let opens: u64 = 0;
  let closes: u64 = 0;
  while (at < length) {
    let start = at;
    if (closes) {
      start = base + <i32>ctz(opens);
      at = base + <i32>ctz(closes);
      opens &= opens - 1;
      closes &= closes - 1;
    } else if (plainBits(at) & 1) {
      const plain = joined(
        plainBits(at),
        plainBits(at + 16),
        plainBits(at + 32),
        plainBits(at + 48),
      );
      const spaces = joined(
        spaceBits(at),
        spaceBits(at + 16),
        spaceBits(at + 32),
        spaceBits(at + 48),
      );
      const others = ~(plain | spaces);
      base = at;
      opens = plain & ~(plain << 1);
      closes = spaces & (plain << 1) & (others - 1) & ~others;
      if (closes) continue;
      at = wordEnd(start, at + <i32>ctz(~plain));
    } else if (byteAt(at) == LEMMA) {
      form = at++;
      while (form > max(0, start - LONGEST_FORM) && !isSpace(byteAt(form - 1))) form--;
      lemmaEnd = max(lemmaEnd, at);
      while (lemmaEnd < length && !isSpace(byteAt(lemmaEnd))) lemmaEnd++;
      if (!lemmas) at = lemmaEnd;
      else
        while (count > 0 && load<i32>(starts + (count - 1) * 4) >= form)
          gap = load<u8>(traits + --count);
      continue;
    } else if (byteAt(at) == AT) {
      // Standing alone, it is a word that COHA has redacted.
      at++;
      if ((start > 0 && !isSpace(byteAt(start - 1))) || kindAt(at) == LETTER) continue;
    } else {
      const kind = kindAt(at);
      if (kind == LETTER) at = wordEnd(start, at);
      else if (kind == UNSPACED) at = unspacedEnd(start);
      else {
        gap |= kind;
        if (byteAt(at) == NEWLINE && byteAt(skipBlanks(at + 1)) == NEWLINE) gap |= PAUSE;
        at += widthAt(at);
        continue;
      }
    }
    const found = inline.always(meaning(start, at));
    if (found != NUMBER) {
      gap &= STOP | OPENER | PAUSE | HYPHEN;
      if (gap & STOP && count > 0) {
        const last = count - 1;
        gap |= afterStop(
          load<i32>(starts + last * 4),
          load<i32>(ends + last * 4),
          load<u8>(traits + last),
          start,
        );
      }
      store<i32>(entries + count * 4, found >> 1);
      store<i32>(starts + count * 4, start < lemmaEnd ? form : start);
      store<i32>(ends + count * 4, at);
      store<u8>(traits + count++, gap | (found & CAPITAL));
      gap = 0;
    } else gap |= PAUSE;
    at += <i32>(byteAt(at) == 32);
  }
  return count;
}
