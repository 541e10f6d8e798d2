import type { Corpus } from "../corpus";
import { isCopy } from "../duplicates/alignment";
import type { ChunkReader } from "./chunks";

/** Consecutive entries of a chunk. */
export interface Stretch {
  key: string;
  start: number;
  end: number;
}

/** The stretches that make up each of these documents. */
export function stretchesOf(
  { chunks }: Pick<Corpus, "chunks">,
  documents: Iterable<number>,
): Map<number, Stretch[]> {
  const found = new Map(Array.from(documents, (document): [number, Stretch[]] => [document, []]));
  for (const { key, spans } of found.size > 0 ? chunks : [])
    for (let at = 0; at < spans.length; at++)
      found.get(spans.document(at))?.push({ key, start: spans.start(at), end: spans.end(at) });
  return found;
}

export async function readStretch(
  chunks: ChunkReader,
  { key, start, end }: Stretch,
): Promise<Uint32Array> {
  return (await chunks.tokens(key)).slice(start, end);
}

/** Of a very long text, this much is compared. */
const COMPARED = 500_000;

/** Which of these pairs of texts are copies. Those that share chunks should come together. */
export async function compareTexts(chunks: ChunkReader, pairs: Stretch[][][]): Promise<boolean[]> {
  const held = new Map<string, Uint32Array>();
  async function wordsOf(stretches: Stretch[]): Promise<Uint32Array> {
    const length = stretches.reduce((sum, { start, end }) => sum + end - start, 0);
    const words = new Uint32Array(Math.min(length, COMPARED));
    for (let next = 0, at = 0; at < words.length; next++) {
      const { key, start, end } = stretches[next];
      if (!held.has(key)) held.set(key, await chunks.tokens(key));
      words.set(held.get(key)!.subarray(start, Math.min(end, start + words.length - at)), at);
      at += end - start;
    }
    return words;
  }
  const found: boolean[] = [];
  for (const [a, b] of pairs) {
    if (held.size > 16) held.clear();
    found.push(isCopy(await wordsOf(a), await wordsOf(b)));
  }
  return found;
}
