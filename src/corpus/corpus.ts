import type { ReadingChoices } from "./choices";
import type { Documents } from "./documents";
import type { Spans } from "./spans";
import type { YearSpan } from "./years";

/** The years in which a document may have been written, both included: 1850s is 1850 to 1859. */
export interface DocumentDate extends YearSpan {
  month?: number;
  day?: number;
}

export interface CorpusDocument {
  name: string;
  /** The file that it came from. */
  file: string;
  /** The hash of its whole text, which is what lasts of it when the corpus is made anew. */
  text: number;
  /** From 1, if that text was split at blank lines. */
  part?: number;
  date: DocumentDate;
  tokens: number;
  /** Tokens of words that the corpus barely knows: a sign of OCR noise. */
  unknown: number;
  /** Metadata to filter and compare by, such as genre or party. */
  facets: Record<string, string>;
  /** Shared by the copies of one text, of which a division counts one. */
  family?: number;
}

/** A stretch of a chunk, `end` excluded, that belongs to one document. */
export interface Span {
  document: number;
  start: number;
  end: number;
}

/** A span, and where its text lies in the chunk's block, in bytes. */
export interface TextSpan extends Span {
  from: number;
  to: number;
  /** The bytes of the whole text that stand before it. */
  offset: number;
}

/** A stored run of tokens. A long document goes on through consecutive chunks. */
export interface Chunk {
  key: string;
  /** The keys of its layout, and of the text that it was made from. */
  layout: string;
  block: string;
  spans: Spans;
}

/** The texts as words, under one set of reading choices. Immutable, and free of periods. */
export interface Corpus {
  id: string;
  choices: ReadingChoices;
  /** By word id, most frequent first. */
  words: string[];
  counts: Uint32Array;
  /** The share of each word's uses in mid-sentence that have a capital. */
  capitalised: Float32Array;
  documents: Documents;
  chunks: Chunk[];
}

/** Stands among word ids where text was left out. Like the ends of a span, no context crosses it. */
export const BREAK = 0xffffffff;

/** The most entries that a chunk holds. */
export const CHUNK_TOKENS = 1 << 18;

/** Words. Counted alone, a text this short gives no frequencies, and its counts would give it away. */
export const FEW_LINES = 100;
