import type { Store } from "../ports/store";
import type { ReadingChoices } from "./choices";

/** The years in which a document may have been written, both included: 1850s is 1850 to 1859. */
export interface DocumentDate {
  from: number;
  to: number;
  month?: number;
  day?: number;
}

export interface CorpusDocument {
  name: string;
  /** The file that it came from. */
  file: string;
  date: DocumentDate;
  tokens: number;
  /** Tokens of words that the corpus barely knows: a sign of OCR noise. */
  unknown: number;
  /** Metadata to filter and compare by, such as genre or party. */
  facets: Record<string, string>;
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
}

/** A stored run of tokens. A long document goes on through consecutive chunks. */
export interface Chunk {
  key: string;
  /** The key of the text that it was made from. */
  block: string;
  spans: TextSpan[];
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
  documents: CorpusDocument[];
  chunks: Chunk[];
}

/** Stands among word ids where text was left out. Like the ends of a span, no context crosses it. */
export const BREAK = 0xffffffff;

/** The most entries that a chunk holds. */
export const CHUNK_TOKENS = 1 << 18;

/** A chunk's word ids. Entries outside its spans belong to no document. */
export async function readChunk(
  store: Store,
  chunk: Pick<Chunk, "key"> & Partial<Chunk>,
): Promise<Uint32Array> {
  return new Uint32Array((await store.get(chunk.key)).buffer);
}
