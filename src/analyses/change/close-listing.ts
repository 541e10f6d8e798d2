import type { EncoderIdentity } from "../../ports/encoder-files";
import type { CloseMeasure } from "./close-measure";
import type { ChangeList, ChangeRow } from "./listing";

/** A change of meaning moves an encoder's points this far. */
const LEAST_SIZE = 0.1;
/** Uses less alike than this are of a word that the encoder hardly knows, so it reads only their subjects. */
const KNOWN_LIKENESS = 0.65;
/** So that words which the corpus's vectors pass over still come in the encoder's order. */
const LEAST_SCORE = 0.1;

export interface ReadWord extends CloseMeasure {
  word: string;
  /** The most uses that were asked for on a side. */
  depth: number;
  /** Whether it was read as one of the list's leaders, and not only because it was looked up. */
  leads: boolean;
}

/** What one encoder has read for one comparison. It holds no text, so it goes into shared copies. */
export interface CloseReading {
  encoder: EncoderIdentity;
  words: ReadWord[];
  /** How many rounds of reading the leaders are complete. */
  rounds: number;
  /** The words of the next round: absent before the first, and empty after the last. */
  wanted?: string[];
}

/**
 * The geometric mean of two measures that err in different ways: the corpus's own score, and a size
 * that counts for more in a word of several senses. It is 0 where the encoder sees no move.
 */
export function jointScore(own: number, size: number, { likeness }: CloseMeasure): number {
  const weight =
    likeness >= KNOWN_LIKENESS ? 1 / likeness : Math.max(0, likeness) ** 2 / KNOWN_LIKENESS ** 3;
  return Math.sqrt(Math.max(LEAST_SCORE, own) * size * weight);
}

/** Undefined where its interval leaves that open. */
export function isChangeOfSense({ size, atLeast }: CloseMeasure): boolean | undefined {
  if (size < LEAST_SIZE) return false;
  if (atLeast >= LEAST_SIZE) return true;
}

/**
 * An encoder can deny a change of meaning, but not declare one. Where all words drift far, most pass
 * its threshold, and it has not read the peers that would show that.
 */
export function withMeasure(row: ChangeRow, close: CloseMeasure, encoder: string): ChangeRow {
  const kind = row.kind === "meaning" && isChangeOfSense(close) === false ? "topic" : row.kind;
  return {
    ...row,
    kind,
    close: { ...close, encoder },
    score: jointScore(row.score, close.size, close),
  };
}

/** The leaders that have been read change places among themselves. Every other row keeps its own. */
export function withReading(list: ChangeList, { encoder, words }: CloseReading): ChangeList {
  const read = new Map(words.map((word) => [word.word, word]));
  const leads = ({ word }: ChangeRow): boolean => read.get(word)?.leads ?? false;
  const rows = list.rows.map((row) => {
    const close = read.get(row.word);
    return close ? withMeasure(row, close, encoder.name) : row;
  });
  const leaders = rows.filter(leads).sort((a, b) => a.score - b.score || b.rank - a.rank);
  const placed = rows.map((row) => (leads(row) ? { ...leaders.pop()!, rank: row.rank } : row));
  return { ...list, rows: placed, encoder: encoder.name };
}

export function isSettled({ wanted }: CloseReading): boolean {
  return wanted?.length === 0;
}

/** For a copy of the study that withholds some words. */
export function readingWithout(
  reading: CloseReading,
  isWithheld: (word: string) => boolean,
): CloseReading {
  const words = reading.words.filter(({ word }) => !isWithheld(word));
  return { ...reading, words, wanted: reading.wanted?.filter((word) => !isWithheld(word)) };
}
