import { KernelMemory } from "../../numeric/kernel-memory";
import type { Rows } from "../../numeric/rows";
import { KERNEL } from "./generated/kernel";
import { REACH, type Sample } from "./sample";

/** A table's rows are padded to a multiple of this. */
export const BLOCK = 24;
const TERM_BYTES = 12;

/** Turns a use into a point: the sum of its context words' rows, the k-th from it counting 1/k. */
export interface PointSpace {
  width: number;
  /** How many words are read on each side. */
  reach: number;
  /** Rows by word id. With two tables, the first is for words on the left. */
  tables: Float32Array[];
  /** The average sum, which is taken from each. */
  centre: Float64Array;
}

export interface Reading {
  /** Only the words on this side: 0 for the left. */
  hand?: number;
  /** Leaves the sums as long as they come. */
  raw?: boolean;
}

/** A kernel whose memory holds a space's tables, one after another. */
interface Loaded {
  kernel: KernelMemory<"sumContexts">;
  firstTable: number;
}

const loaded = new WeakMap<Float32Array[], Loaded>();

function kernelFor(tables: Float32Array[]): Loaded {
  if (loaded.has(tables)) return loaded.get(tables)!;
  const kernel = new KernelMemory(KERNEL);
  const firstTable = kernel.allocate(tables.length * tables[0].length);
  for (const [hand, table] of tables.entries())
    kernel.floats(firstTable + hand * table.byteLength, table.length).set(table);
  loaded.set(tables, { kernel, firstTable });
  return { kernel, firstTable };
}

/**
 * One row of length 1 for each use. They are good until the next call with this space, except that
 * the same uses' right hand may be read after their left.
 */
export function pointsOf(
  { words }: Pick<Sample, "words">,
  { width, reach, tables, centre }: PointSpace,
  { hand, raw = false }: Reading = {},
): Rows {
  const { kernel, firstTable } = kernelFor(tables);
  const uses = words.length / (2 * REACH);
  const [start, sum, left, right, terms, contexts] = kernel.briefly(() =>
    [
      width,
      width,
      2 * width * uses,
      2 * width * uses,
      2 * reach * (TERM_BYTES / 4),
      REACH * uses,
    ].map((length) => kernel.allocate(length)),
  );
  const points = hand ? right : left;
  const { buffer } = kernel.run.memory;

  const view = new DataView(buffer);
  let term = terms;
  for (const side of hand === undefined ? [0, 1] : [hand])
    for (let k = 0; k < reach; k++, term += TERM_BYTES) {
      view.setUint32(term, 2 * (side * REACH + k), true);
      view.setUint32(term + 4, firstTable + (side % tables.length) * tables[0].byteLength, true);
      view.setFloat32(term + 8, 1 / (k + 1), true);
    }
  for (let i = 0; i < width; i++)
    view.setFloat32(start + 4 * i, hand === undefined ? -centre[i] : 0, true);
  new Uint16Array(buffer, contexts, words.length).set(words);
  const rows = tables[0].length / width;
  kernel.run.sumContexts(
    contexts,
    uses,
    4 * REACH,
    terms,
    term,
    rows,
    4 * width,
    start,
    sum,
    +!raw,
    points,
  );
  return { width, values: new Float64Array(buffer, points, uses * width) };
}
