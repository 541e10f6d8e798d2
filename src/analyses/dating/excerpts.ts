import { BREAK, type Chunk, readChunk, type Span } from "../../corpus/corpus";
import { type Random, shuffle } from "../../numeric/random";
import type { Store } from "../../ports/store";
import type { DatedCorpus } from "./calendar";

/** What is held out as one: a document, or a part of one. Its ends are offsets in tokens. */
export interface Work {
  document: number;
  start: number;
  end: number;
}

export interface WorkReading {
  work: Work;
  /** Word ids of stretches taken at random. */
  excerpts: number[][];
}

export const SHORTEST_EXCERPT = 10;
export const LONGEST_EXCERPT = 1000;
const PARTS = 10;
/** A work gives one excerpt for so many of its words at most, so that few excerpts overlap. */
const WORDS_AN_EXCERPT = 150;

/** Where most periods are one file, to hold a file out would leave nothing to learn its period from. */
export function holdsOutParts({ periods }: DatedCorpus): boolean {
  return periods.filter(({ documents }) => documents < 2).length * 2 > periods.length;
}

export function worksOf(texts: DatedCorpus): Work[] {
  const most = holdsOutParts(texts) ? PARTS : 1;
  return texts.corpus.documents.flatMap(({ tokens }, document) => {
    if (texts.periodOf[document] < 0) return [];
    const parts = Math.min(most, Math.ceil(tokens / WORDS_AN_EXCERPT));
    const edge = (part: number): number => Math.round((tokens * part) / parts);
    return Array.from({ length: parts }, (_, part) => ({
      document,
      start: edge(part),
      end: edge(part + 1),
    }));
  });
}

/**
 * Takes about `total` excerpts, as evenly from the works as their lengths allow.
 * `onWords` is given all the words of a work, piece by piece, before the work is yielded.
 */
export async function* readExcerpts(
  store: Store,
  { corpus }: DatedCorpus,
  works: Work[],
  { total, random }: { total: number; random: Random },
  onWords?: (words: Uint32Array, work: Work) => void,
): AsyncGenerator<WorkReading> {
  const chosen = shuffle([...works], random)
    .slice(0, total)
    .sort((a, b) => a.document - b.document || a.start - b.start);
  const piecesOf = pieceReader(store, corpus.chunks);
  for (const [index, quota] of quotasOf(chosen, total).entries()) {
    const work = chosen[index];
    const size = work.end - work.start;
    const ranges = Array.from({ length: quota }, () => {
      const wanted = SHORTEST_EXCERPT * (LONGEST_EXCERPT / SHORTEST_EXCERPT) ** random();
      const length = Math.min(size, Math.round(wanted));
      return { start: Math.floor(random() * (size - length + 1)), length };
    });
    const excerpts = ranges.map((): number[] => []);
    let read = 0;
    for await (const words of piecesOf(work)) {
      onWords?.(words, work);
      ranges.forEach(({ start, length }, excerpt) => {
        const [from, to] = [start, start + length].map((offset) => Math.max(0, offset - read));
        excerpts[excerpt].push(...words.subarray(from, to));
      });
      read += words.length;
    }
    yield { work, excerpts: excerpts.filter((words) => words.length > 0) };
  }
}

function quotasOf(works: Work[], total: number): number[] {
  const most = works.map(({ start, end }) => Math.ceil((end - start) / WORDS_AN_EXCERPT));
  const taken = (cap: number): number => most.reduce((sum, n) => sum + Math.min(n, cap), 0);
  let cap = 1;
  while (taken(cap) < Math.min(total, taken(Infinity))) cap++;
  return most.map((quota) => Math.min(quota, cap));
}

/** Streams works without their breaks. Works taken in order read each chunk once. */
function pieceReader(store: Store, chunks: Chunk[]): (work: Work) => AsyncGenerator<Uint32Array> {
  const places = new Map<number, { chunk: Chunk; span: Span }[]>();
  for (const chunk of chunks)
    for (const span of chunk.spans) {
      if (!places.has(span.document)) places.set(span.document, []);
      places.get(span.document)!.push({ chunk, span });
    }
  let open: { chunk: Chunk; ids: Uint32Array } | undefined;
  return async function* (work) {
    let offset = 0;
    for (const { chunk, span } of places.get(work.document) ?? []) {
      if (offset >= work.end) return;
      if (open?.chunk !== chunk) open = { chunk, ids: await readChunk(store, chunk) };
      const ids = open.ids.subarray(span.start, span.end);
      const words = ids.includes(BREAK) ? ids.filter((id) => id !== BREAK) : ids;
      yield words.subarray(Math.max(0, work.start - offset), work.end - offset);
      offset += words.length;
    }
  };
}
