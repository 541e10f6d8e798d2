import { type Chunk, type Corpus, readChunk, type Span } from "../corpus";
import type { Bytes, Store } from "../../ports/store";

const READ_AHEAD = 16;
/** Some 23 million words of English, in under 100 MB. */
const KEPT_CHUNKS = 256;

/**
 * Keeps the chunks read last, since a reader asks about one period again and again.
 * What it gives is shared, and so only to be read.
 */
export function keepingChunks(store: Store): Store {
  const kept = new Map<string, Promise<Bytes>>();
  const get = (key: string): Promise<Bytes> => {
    const bytes = kept.get(key) ?? store.get(key);
    kept.delete(key);
    kept.set(key, bytes);
    if (kept.size > KEPT_CHUNKS) kept.delete(kept.keys().next().value!);
    bytes.catch(() => kept.delete(key));
    return bytes;
  };
  return { ...store, get };
}

/** A chunk with only the spans of interest, and its index in the corpus. */
export interface ChunkPart extends Chunk {
  index: number;
}

export function partsOf(corpus: Corpus, wanted: (document: number) => boolean): ChunkPart[] {
  return corpus.chunks
    .map((chunk, index) => ({
      ...chunk,
      index,
      spans: chunk.spans.filter((span) => wanted(span.document)),
    }))
    .filter(({ spans }) => spans.length > 0);
}

export type SpanVisitor = (tokens: Uint32Array, span: Span, chunk: number) => void;

/** Visits spans in order, with a few chunks in memory at a time. */
export async function visitSpans(
  store: Store,
  parts: ChunkPart[],
  visit: SpanVisitor,
): Promise<void> {
  for (let start = 0; start < parts.length; start += READ_AHEAD) {
    const batch = parts.slice(start, start + READ_AHEAD);
    const chunks = await Promise.all(batch.map((part) => readChunk(store, part)));
    batch.forEach(({ spans, index }, at) =>
      spans.forEach((span) => visit(chunks[at], span, index)),
    );
  }
}

export type UseVisitor = (tokens: Uint32Array, at: number, span: Span, chunk: number) => void;

/** Visits every use of any of the words, in order. */
export function visitUses(
  store: Store,
  parts: ChunkPart[],
  words: number[],
  visit: UseVisitor,
): Promise<void> {
  return visitSpans(store, parts, (tokens, span, chunk) => {
    // indexOf is native, and several times faster than a loop over the span.
    const text = tokens.subarray(0, span.end);
    const found: number[] = [];
    for (const word of words)
      for (let at = text.indexOf(word, span.start); at >= 0; at = text.indexOf(word, at + 1))
        found.push(at);
    if (words.length > 1) found.sort((a, b) => a - b);
    for (const at of found) visit(tokens, at, span, chunk);
  });
}
