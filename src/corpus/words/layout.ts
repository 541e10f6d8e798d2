import { CAPITAL, OPENER, PAUSE, STOP } from "./assembly/codes";
import { grown } from "./interner";
import type { Entries } from "./scanner";

/**
 * Where a chunk's entries stand in its block, and how they are written. It is stored, so passages
 * depend neither on the browser's dictionary nor on a later version's idea of a word.
 */
export interface Layout {
  /** By entry: its marks, then 6 bits of gap since the last entry, then 7 bits of length. */
  codes: Uint16Array;
  /** The start and end of each entry whose gap or length does not fit. */
  escapes: Uint32Array;
}

/** The bits of a code that say how an entry is written. */
export const MARKS = {
  capital: 1,
  /** It opens a sentence, a line or a quotation, so its capital says nothing. */
  opening: 2,
  /** Punctuation or a number stands before it, which no phrase crosses. */
  pause: 4,
  all: 7,
};

/** By an entry's traits. Whether a full stop makes a pause takes a look at the text. */
const MARKS_OF = Uint8Array.from(
  { length: 256 },
  (_, traits) =>
    (traits & CAPITAL) |
    (traits & (STOP | OPENER) ? MARKS.opening : 0) |
    (traits & PAUSE ? MARKS.pause : 0),
);

const ESCAPE = 63;
const LONGEST = 127;
const FULL_STOP = 46;

/** Whether a full stop after this entry is likely that of "Mr." or an initial. */
export function isAbbreviation(
  text: Uint8Array,
  { starts, ends, traits }: Entries,
  entry: number,
): boolean {
  const isShort = ends[entry] - starts[entry] <= 3;
  return isShort && (traits[entry] & CAPITAL) !== 0 && text[ends[entry]] === FULL_STOP;
}

export function hasPause(text: Uint8Array, entries: Entries, entry: number): boolean {
  const { starts, ends, traits } = entries;
  if (!(traits[entry] & STOP) || traits[entry] & PAUSE) return (traits[entry] & PAUSE) !== 0;
  // As in "u.s": a full stop ends nothing unless a space follows.
  const isInner = starts[entry] - ends[entry - 1] === 1 && text[ends[entry - 1]] === FULL_STOP;
  return !isInner && !isAbbreviation(text, entries, entry - 1);
}

/** Visits the entries that have a trait, passing over the others four at a time. */
export function eachWithTrait(
  { count, traits }: Entries,
  trait: number,
  visit: (entry: number) => void,
): void {
  const fours = new Int32Array(traits.buffer, traits.byteOffset, count >> 2);
  for (let four = 0; four < fours.length; four++)
    for (let bits = fours[four] & (trait * 0x01010101); bits; bits &= bits - 1)
      visit(four * 4 + ((31 - Math.clz32(bits & -bits)) >> 3));
  for (let at = fours.length * 4; at < count; at++) if (traits[at] & trait) visit(at);
}

/** Fills the codes, and lists the entries that do not fit one. This runs for every word that is read. */
function encode({ starts, ends, traits }: Entries, end: number, codes: Uint16Array): number[] {
  const escaped: number[] = [];
  const marksOf = MARKS_OF;
  for (let at = 0; at < codes.length; at++) {
    const gap = (starts[at] - end) | 0;
    const length = ((end = ends[at]) - starts[at]) | 0;
    const fits = gap >= 0 && gap < ESCAPE && length <= LONGEST;
    codes[at] = marksOf[traits[at]] | (fits ? (gap << 3) | (length << 9) : ESCAPE << 3);
    if (!fits) escaped.push(at);
  }
  return escaped;
}

export class LayoutWriter {
  private codes = new Uint16Array(0);
  private escapes: number[] = [];
  private count = 0;
  private end = 0;

  /** Adds the entries of a text that starts at `offset` in its block. */
  add(text: Uint8Array, entries: Entries, offset: number): void {
    const { count, starts, ends } = entries;
    this.codes = grown(this.codes, this.count + count);
    const codes = this.codes.subarray(this.count, this.count + count);
    for (const at of encode(entries, (this.end - offset) | 0, codes))
      this.escapes.push(offset + starts[at], offset + ends[at]);
    eachWithTrait(entries, STOP, (at) => {
      if (hasPause(text, entries, at)) codes[at] |= MARKS.pause;
    });
    this.count += count;
    if (count > 0) this.end = offset + ends[count - 1];
  }

  /** Gives what was added, and starts afresh. */
  take(): Layout {
    const layout = {
      codes: this.codes.slice(0, this.count),
      escapes: Uint32Array.from(this.escapes),
    };
    [this.escapes, this.count, this.end] = [[], 0, 0];
    return layout;
  }
}

/** Stretches the entry before this one over it. The caller then takes out its code. */
export function joinToPrevious({ codes, escapes }: Layout, at: number): void {
  const isEscaped = (code: number): boolean => ((code >> 3) & ESCAPE) === ESCAPE;
  const added = ((codes[at] >> 3) & ESCAPE) + (codes[at] >> 9);
  if (!isEscaped(codes[at - 1])) codes[at - 1] += added << 9;
  else escapes[codes.subarray(0, at).filter(isEscaped).length * 2 - 1] += added;
}

/** Each entry's first byte in the block, and the one past its last. */
export function boundariesOf({ codes, escapes }: Layout): Pick<Entries, "starts" | "ends"> {
  const [starts, ends] = [new Int32Array(codes.length), new Int32Array(codes.length)];
  for (let at = 0, end = 0, escape = 0; at < codes.length; at++) {
    const gap = (codes[at] >> 3) & ESCAPE;
    starts[at] = gap === ESCAPE ? escapes[escape++] : end + gap;
    ends[at] = end = gap === ESCAPE ? escapes[escape++] : starts[at] + (codes[at] >> 9);
  }
  return { starts, ends };
}

/** The same for the entries in these ranges, and with no trace of the others. */
export function withOnly(layout: Layout, ranges: number[][]): Layout {
  const { starts, ends } = boundariesOf(layout);
  const codes = new Uint16Array(layout.codes.length);
  const escapes: number[] = [];
  for (const [from, to] of ranges)
    for (let at = from; at < to; at++) {
      const escaped = at === from || ((layout.codes[at] >> 3) & ESCAPE) === ESCAPE;
      codes[at] = escaped ? (layout.codes[at] & MARKS.all) | (ESCAPE << 3) : layout.codes[at];
      if (escaped) escapes.push(starts[at], ends[at]);
    }
  return { codes, escapes: Uint32Array.from(escapes) };
}
