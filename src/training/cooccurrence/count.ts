import { BREAK, CHUNK_TOKENS } from "../../corpus/corpus";
import { placesOf } from "../../numeric/indices";
import { KernelMemory } from "../../numeric/kernel-memory";
import type { Pattern } from "../../numeric/matrix-memory";
import type { ReadTokens, TextSlice } from "../text";
import { KERNEL } from "./generated/kernel";

export interface CountTask {
  text: TextSlice[];
  /** The corpus words that are the rows and the columns. Others are passed over. */
  words: Int32Array;
  window: number;
}

/** The counts are symmetric, so the transpose's values, which are `mirrored`, have the same pattern. */
export interface Ppmi extends Pattern {
  values: Float32Array;
  mirrored: Float32Array;
}

/** So many words are indexed at a time, so that memory does not grow with the text. */
export const BATCH = 3 << 20;
/** Added to each pair's count and to the count expected, or two rare words that met once outweigh all else. */
const PRIOR = 0.2;
const PAIR_BYTES = 8;

/** Counts how often each word stands near each other. One that is k places away counts 1/k. */
export class PairCounter {
  private readonly memory = new KernelMemory<"indexBatch" | "countRow" | "totalOf" | "weighRow">(
    KERNEL,
  );
  private readonly base = this.memory.allocate(0);
  /** The address of each row's pairs, and their end. */
  private starts: number[] = [];

  constructor(private readonly read: ReadTokens) {}

  /** Replaces the last count. */
  async count({ text, words, window }: CountTask, batchSize = BATCH): Promise<void> {
    const { memory } = this;
    const rowOf = placesOf(words);
    const gap = words.length;
    const room = batchSize + (CHUNK_TOKENS + 2) * window;
    memory.freeFrom(this.base);
    const [start, places] = [memory.allocate(room), memory.allocate(room)];
    this.starts = new Array(words.length + 1).fill(memory.allocate(0));
    memory.integers(start, window).fill(gap);
    let length = window;
    for (const { key, ranges } of text) {
      const tokens = await this.read(key);
      for (let at = 0; at < ranges.length; at += 3) {
        if (length >= batchSize) {
          this.addBatch(start, length, places, window);
          length = window;
        }
        const span = tokens.subarray(ranges[at], ranges[at + 1]);
        length = append(memory.integers(start, room), length, span, rowOf, { gap, window });
      }
    }
    this.addBatch(start, length, places, window);
  }

  /** Of the last count, with the contexts' totals raised to a power. It is good until the next. */
  ppmi(smoothing: number): Ppmi {
    const { memory, starts: pairs } = this;
    const totals = pairs.slice(1).map((end, row) => memory.run.totalOf(pairs[row], end));
    const mass = totals.reduce((sum, total) => sum + total ** smoothing, 0);
    const margins = memory.copy(
      Float32Array.from(totals.flatMap((total) => [total, total ** smoothing / mass])),
    );
    const rows = totals.length;
    // A row may be padded, and the kernel writes a few entries ahead.
    const room = (pairs[rows] - pairs[0]) / PAIR_BYTES + rows + 4;
    const lists = [memory.allocate(room), memory.allocate(room), memory.allocate(room)];
    const starts = new Uint32Array(rows + 1);
    for (let row = 0; row < rows; row++)
      starts[row + 1] = memory.run.weighRow(
        row,
        pairs[row],
        pairs[row + 1],
        margins,
        PRIOR,
        starts[row],
        ...lists,
      );
    const [values, mirrored] = lists.slice(1).map((at) => memory.floats(at, starts[rows]));
    return { starts, columns: memory.integers(lists[0], starts[rows]), values, mirrored };
  }

  private addBatch(batch: number, length: number, places: number, window: number): void {
    const { memory, starts: old } = this;
    const rows = old.length - 1;
    // Two numbers for each row's sum, and the gap's, and then one for where each row's places end.
    const sums = memory.copy(new Uint32Array(3 * (rows + 2)));
    const index = sums + 8 * (rows + 2);
    const weights = memory.copy(Float32Array.from({ length: window + 1 }, (_, k) => 1 / k));
    memory.run.indexBatch(batch, batch + 4 * length, rows, index, places);
    const ends = [places, ...memory.integers(index, rows)];
    const first = memory.allocate(0);
    const starts = [first];
    for (let row = 0; row < rows; row++) {
      memory.freeFrom(starts[row]);
      memory.allocate(2 * (rows + 1));
      const own = [old[row], old[row + 1], ends[row], ends[row + 1]];
      starts.push(memory.run.countRow(...own, window, weights, rows, sums, starts[row]) >>> 0);
    }
    memory.integers(0, starts[rows] / 4).copyWithin(old[0] / 4, first / 4);
    this.starts = starts.map((at) => at - first + old[0]);
    memory.freeFrom(this.starts[rows]);
  }
}

/** Adds a span's rows to a batch, with a window of gaps for each break and at its end. Gives the length. */
function append(
  batch: Uint32Array,
  length: number,
  span: Uint32Array,
  rowOf: Int32Array,
  { gap, window }: { gap: number; window: number },
): number {
  for (let i = 0; i < span.length; i++) {
    const token = span[i];
    if (token < rowOf.length) {
      batch[length] = rowOf[token];
      length += 1 + (rowOf[token] >> 31);
    } else if (token === BREAK) batch.fill(gap, length, (length += window));
  }
  batch.fill(gap, length, length + window);
  return length + window;
}
