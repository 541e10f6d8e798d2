import type { Rows } from "../../numeric/rows";
import { KERNEL } from "./generated/kernel";
import { REACH, type Sample } from "./sample";

/** A table's rows are padded to a multiple of this. */
export const BLOCK = 24;
const PAGE = 1 << 16;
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

interface Kernel {
  memory: WebAssembly.Memory;
  sumContexts(...pointersAndSizes: number[]): void;
}

let compiled: WebAssembly.Module | undefined;
/** Each has its space's tables at the start of its memory. */
const kernels = new WeakMap<Float32Array[], Kernel>();

function reserve({ memory }: Kernel, bytes: number): ArrayBuffer {
  memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / PAGE)));
  return memory.buffer;
}

function kernelFor(tables: Float32Array[]): Kernel {
  if (kernels.has(tables)) return kernels.get(tables)!;
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (byte) => byte.charCodeAt(0)));
  const kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
  const held = new Float32Array(reserve(kernel, tables.length * tables[0].byteLength));
  tables.forEach((table, hand) => held.set(table, hand * table.length));
  kernels.set(tables, kernel);
  return kernel;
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
  const kernel = kernelFor(tables);
  const uses = words.length / (2 * REACH);
  const start = tables.length * tables[0].byteLength;
  const sum = start + 4 * width;
  const bytes = 8 * width * uses;
  const points = sum + 4 * width + (hand ? bytes : 0);
  const terms = sum + 4 * width + 2 * bytes;
  const contexts = terms + 2 * reach * TERM_BYTES;
  const end = contexts + words.byteLength;
  const buffer =
    end > kernel.memory.buffer.byteLength ? reserve(kernel, end) : kernel.memory.buffer;

  const view = new DataView(buffer);
  let term = terms;
  for (const side of hand === undefined ? [0, 1] : [hand])
    for (let k = 0; k < reach; k++, term += TERM_BYTES) {
      view.setUint32(term, 2 * (side * REACH + k), true);
      view.setUint32(term + 4, (side % tables.length) * tables[0].byteLength, true);
      view.setFloat32(term + 8, 1 / (k + 1), true);
    }
  for (let i = 0; i < width; i++)
    view.setFloat32(start + 4 * i, hand === undefined ? -centre[i] : 0, true);
  new Uint16Array(buffer, contexts, words.length).set(words);
  const rows = tables[0].length / width;
  kernel.sumContexts(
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
