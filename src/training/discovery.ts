import { type Backend, ROW_NOISE, type RowTrainer } from "./backend";
import { findStableWords } from "./stable-words";
import type { WordCounts } from "./vocabulary";

/** See `RowTrainer.neighbours` and `findStableWords`. */
export interface Discovery {
  neighbours: Int32Array[];
  stable: Uint8Array[];
}

export async function discover(
  trainer: RowTrainer,
  periods: WordCounts[],
  exact: boolean,
): Promise<Discovery> {
  const neighbours = await trainer.neighbours(exact);
  return { neighbours, stable: findStableWords(periods, neighbours) };
}

/** An exact search in vectors that are not in training: their trainer gets no text. */
export async function discoverAfresh(
  backend: Backend,
  periods: WordCounts[],
  vectors: Float32Array[],
  stride: number,
): Promise<Discovery> {
  const zero = new Float32Array(stride);
  const subsampler = { indexOf: new Int32Array(), keep: new Uint32Array() };
  const bags = { text: [], subsampler, window: 1, seed: 0, periods, usesKept: 1 };
  const noise = new Uint32Array(periods.length * ROW_NOISE);
  const trainer = await backend.rows(
    { bags, stride, negatives: 1, contexts: zero, noise, centre: zero },
    vectors,
  );
  try {
    return await discover(trainer, periods, true);
  } finally {
    await trainer.release();
  }
}
