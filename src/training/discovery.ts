import { range } from "../numeric/indices";
import type { Pool } from "../ports/pool";
import { type Backend, ROW_NOISE } from "./backend";
import { type TrainingJobs, transferring } from "./jobs";
import type { WordCounts } from "./vocabulary";

/** `findStableWords`, with a stretch of the periods for each of so many workers. It gives up `neighbours`. */
export async function discover(
  { pool, threads }: { pool: Pool<TrainingJobs>; threads: number },
  periods: WordCounts[],
  neighbours: Int32Array[],
): Promise<Uint8Array[]> {
  const pairs = periods.length - 1;
  const workers = Math.min(threads, pairs);
  const stretches = range(0, workers).map(async (worker) => {
    const [first, last] = [worker, worker + 1].map((edge) => Math.floor((edge * pairs) / workers));
    const words = periods.slice(first, last + 1).map(({ words }) => ({ words }));
    const own = neighbours.slice(first, last + 1);
    // The last period is also the next worker's first, so it is copied.
    const moved = transferring(own, own.slice(0, -1));
    return (await pool.lane(worker).findStableWords(words, moved)).slice(0, -1);
  });
  return [...(await Promise.all(stretches)).flat(), new Uint8Array(periods[pairs].words.length)];
}

/** An exact search in vectors that are not in training: their trainer gets no text. */
export async function searchAfresh(
  backend: Backend,
  periods: WordCounts[],
  vectors: Float32Array[],
  stride: number,
): Promise<Int32Array[]> {
  const zero = new Float32Array(stride);
  const subsampler = { indexOf: new Int32Array(), keep: new Uint32Array() };
  const bags = { text: [], subsampler, window: 1, seed: 0, periods, usesKept: 1 };
  const noise = new Uint32Array(periods.length * ROW_NOISE);
  const trainer = await backend.rows(
    { bags, stride, negatives: 1, contexts: zero, noise, centre: zero },
    vectors,
  );
  try {
    return await trainer.neighbours(true);
  } finally {
    await trainer.release();
  }
}
