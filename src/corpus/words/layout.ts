import { CAPITAL, ESCAPE, MARK_OPENING, MARK_PAUSE } from "./assembly/codes";
import { grown } from "./interner";
import { codesOf, type Entries } from "./scanner";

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
  capital: CAPITAL,
  /** It opens a sentence, a line or a quotation, so its capital says nothing. */
  opening: MARK_OPENING,
  /** Punctuation or a number stands before it, which no phrase crosses. */
  pause: MARK_PAUSE,
  all: 7,
};

export class LayoutWriter {
  private codes = new Uint16Array(0);
  private escapes: number[] = [];
  private count = 0;
  private end = 0;

  /** Adds the entries of a text that starts at `offset` in its block. */
  add(entries: Entries, offset: number): void {
    const { count, starts, ends } = entries;
    const { codes, escaped } = codesOf(entries, this.end - offset);
    this.codes = grown(this.codes, this.count + count);
    this.codes.set(codes, this.count);
    for (const at of escaped) this.escapes.push(offset + starts[at], offset + ends[at]);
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
