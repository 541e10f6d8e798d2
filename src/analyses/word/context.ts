import { BREAK, type Span } from "../../corpus/corpus";

/** How far on either side of a use its collocates are looked for. */
export const COLLOCATE_WINDOW = 5;

export const POSITIONS = ["near", "before", "after"] as const;
/** Within the window, or directly before or after the word. */
export type Position = (typeof POSITIONS)[number];

/** The words before (-1) or after (1) a use, nearest first, short of a break or the span's end. */
export function wordsBeside(
  tokens: Uint32Array,
  at: number,
  span: Span,
  step: -1 | 1,
  reach: number,
): number[] {
  const words: number[] = [];
  for (let i = at + step; words.length < reach && i >= span.start && i < span.end; i += step) {
    if (tokens[i] === BREAK) break;
    words.push(tokens[i]);
  }
  return words;
}

export function wordsAt(position: Position, tokens: Uint32Array, at: number, span: Span): number[] {
  if (position !== "near") return wordsBeside(tokens, at, span, position === "before" ? -1 : 1, 1);
  return wordsBeside(tokens, at, span, -1, COLLOCATE_WINDOW).concat(
    wordsBeside(tokens, at, span, 1, COLLOCATE_WINDOW),
  );
}
