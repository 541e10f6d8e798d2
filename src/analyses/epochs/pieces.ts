import type { Chunk, Corpus, Span } from "../../corpus/corpus";
import { type Lane, mapOnPool, type Pool } from "../../ports/pool";
import type { OnProgress } from "../../ports/task";
import type { Calendar } from "./calendar";

/** A stretch of a chunk that belongs to one part of one date. */
export interface Piece extends Pick<Span, "document" | "start" | "end"> {
  date: number;
  part: number;
}

export interface PiecedChunk {
  chunk: Chunk;
  pieces: Piece[];
}

/** With this many documents, a date's parts are made of whole ones, which are independent. */
const WHOLE_DOCUMENTS = 4;
const BATCH_CHUNKS = 24;

/** Cuts each date's text, in order, into `partsOf(its length)` parts of like size. */
export function piecesOf(
  corpus: Corpus,
  { dates, dateOf }: Calendar,
  partsOf: (length: number) => number,
): PiecedChunk[] {
  const lengths = new Float64Array(corpus.documents.length);
  for (const { spans } of corpus.chunks)
    for (const span of spans) lengths[span.document] += span.end - span.start;
  const totals = dates.map(() => ({ length: 0, documents: 0 }));
  const starts = lengths.map((length, index) => {
    const total = totals[dateOf[index]];
    if (!total) return 0;
    total.documents++;
    return (total.length += length) - length;
  });

  const read = new Float64Array(lengths.length);
  const cut = (span: Span): Piece[] => {
    const date = dateOf[span.document];
    if (date < 0) return [];
    const { length, documents } = totals[date];
    const size = Math.ceil(length / partsOf(length));
    const offset = starts[span.document];
    if (documents >= WHOLE_DOCUMENTS)
      return [{ ...span, date, part: Math.floor((offset + lengths[span.document] / 2) / size) }];
    const pieces: Piece[] = [];
    for (let start = span.start; start < span.end;) {
      const at = offset + read[span.document];
      const end = Math.min(span.end, start + size - (at % size));
      pieces.push({ ...span, start, end, date, part: Math.floor(at / size) });
      read[span.document] += end - start;
      start = end;
    }
    return pieces;
  };
  return corpus.chunks
    .map((chunk) => ({ chunk, pieces: chunk.spans.flatMap(cut) }))
    .filter(({ pieces }) => pieces.length > 0);
}

/**
 * Runs a job over the chunks in batches, and gathers the results in order as they come, so that
 * sums do not depend on the number of workers and few results are held at once.
 */
export async function scan<Jobs, Result>(
  pool: Pool<Jobs>,
  chunks: PiecedChunk[],
  job: (lane: Lane<Jobs>, batch: PiecedChunk[]) => Promise<Result>,
  gather: (result: Result) => void,
  progress: { task: string; onProgress?: OnProgress },
): Promise<void> {
  const batches = Array.from({ length: Math.ceil(chunks.length / BATCH_CHUNKS) }, (_, index) =>
    chunks.slice(index * BATCH_CHUNKS, (index + 1) * BATCH_CHUNKS),
  );
  const waiting = new Map<number, Result>();
  let gathered = 0;
  await mapOnPool(pool, batches, async (lane, batch, index) => {
    waiting.set(index, await job(lane, batch));
    for (; waiting.has(gathered); waiting.delete(gathered++)) gather(waiting.get(gathered)!);
    progress.onProgress?.({ task: progress.task, done: gathered / batches.length });
  });
}
