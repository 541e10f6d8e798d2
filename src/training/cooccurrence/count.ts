import { BREAK, CHUNK_TOKENS } from "../../corpus/corpus";
import { placesOf } from "../../numeric/indices";
import { type ReadTokens, type TextSlice, tokensIn } from "../text";

/** A symmetric matrix in compressed sparse rows, whose columns are in no order. */
export interface Cooccurrences {
  starts: Uint32Array;
  columns: Uint32Array;
  counts: Float32Array;
}

export interface CountTask {
  text: TextSlice[];
  /** The corpus words that are the rows and the columns. Others are passed over. */
  words: Int32Array;
  window: number;
}

/** So many words are indexed at a time, so that memory does not grow with the text. */
export const BATCH = 1 << 22;

/** How often each word stands near each other. One that is k places away counts 1/k. */
export async function countCooccurrences(
  read: ReadTokens,
  { text, words, window }: CountTask,
  batchSize = BATCH,
): Promise<Cooccurrences> {
  const rowOf = placesOf(words);
  // A window of this number stands wherever no context may cross, which spares the count a test.
  const gap = words.length;
  const room = Math.min(batchSize, tokensIn(text)) + (CHUNK_TOKENS + 2) * window;
  const batch = new Int32Array(room).fill(gap, 0, window);
  let length = window;
  let total: Cooccurrences = {
    starts: new Uint32Array(words.length + 1),
    columns: new Uint32Array(),
    counts: new Float32Array(),
  };
  for (const { key, ranges } of text) {
    const tokens = await read(key);
    for (let at = 0; at < ranges.length; at += 3) {
      if (length >= room - (CHUNK_TOKENS + 1) * window) {
        total = withBatch(total, batch.subarray(0, length), window);
        length = window;
      }
      for (let i = ranges[at], end = ranges[at + 1]; i < end; i++) {
        const token = tokens[i];
        if (token === BREAK) batch.fill(gap, length, (length += window));
        else if (token < rowOf.length && rowOf[token] >= 0) batch[length++] = rowOf[token];
      }
      batch.fill(gap, length, (length += window));
    }
  }
  return withBatch(total, batch.subarray(0, length), window);
}

/** Each word's places in the batch, one word after another, and where each word's places end. */
function indexOf(batch: Int32Array, rows: number): { places: Uint32Array; ends: Uint32Array } {
  const ends = new Uint32Array(rows + 2);
  for (let at = 0; at < batch.length; at++) ends[batch[at] + 1]++;
  for (let row = 0; row < rows; row++) ends[row + 1] += ends[row];
  const places = new Uint32Array(batch.length);
  for (let at = 0; at < batch.length; at++) places[ends[batch[at]]++] = at;
  return { places, ends };
}

/** Sums a row at a time in a dense array, so that no pair is ever sorted or hashed. */
function withBatch(old: Cooccurrences, batch: Int32Array, window: number): Cooccurrences {
  const rows = old.starts.length - 1;
  const { places, ends } = indexOf(batch, rows);
  let most = old.columns.length + 1;
  for (let row = 0; row < rows; row++)
    most += Math.min(rows, 2 * window * (ends[row] - (ends[row - 1] ?? 0)));
  const [starts, columns] = [new Uint32Array(rows + 1), new Uint32Array(most)];
  const counts = new Float32Array(most);
  const weights = Float64Array.from({ length: window + 1 }, (_, k) => 1 / k);
  const sums = new Float64Array(rows + 1);
  // The gap is never new, and so never listed.
  sums[rows] = 1;
  for (let row = 0, use = 0, filled = 0; row < rows; row++) {
    for (let at = old.starts[row], end = old.starts[row + 1]; at < end; at++)
      sums[(columns[filled++] = old.columns[at])] = old.counts[at];
    for (const end = ends[row]; use < end; use++) {
      const place = places[use];
      for (let k = 1; k <= window; k++) {
        const left = batch[place - k];
        const right = batch[place + k];
        columns[filled] = left;
        filled += +(sums[left] === 0);
        sums[left] += weights[k];
        columns[filled] = right;
        filled += +(sums[right] === 0);
        sums[right] += weights[k];
      }
    }
    for (let at = starts[row]; at < filled; at++) {
      counts[at] = sums[columns[at]];
      sums[columns[at]] = 0;
    }
    starts[row + 1] = filled;
  }
  return {
    starts,
    columns: columns.subarray(0, starts[rows]),
    counts: counts.subarray(0, starts[rows]),
  };
}
