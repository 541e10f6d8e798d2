import { mean } from "simple-statistics";
import type { PooledContexts } from "../../model/embedding";
import { eigen } from "../../numeric/decompositions";
import {
  addRow,
  centreRows,
  gram,
  normaliseRow,
  products,
  rowCount,
  rowOf,
  type Rows,
  scaleRow,
  transpose,
  zeroRows,
} from "../../numeric/rows";
import { REACH, type Uses } from "./uses";

/** Rarer words than these are not read as context. Rows must fit 16 bits. */
const CONTEXT_WORDS = 30_000;
const WHITENING_WORDS = 5000;
const WHITENED_DIMENSIONS = 64;
const DIMENSIONS = 48;

/** Turns a use of a word into a vector. It is fitted without the dates, so it cannot favour any. */
export interface ContextSpace {
  dimensions: number;
  /** For each context row, what it adds to the left of a word, then to the right. Row 0 is none. */
  table: Float32Array;
  /** The average use, which is taken from each. */
  centre: Float64Array;
}

/** By word id: its context row, or 0. */
export function contextRows(pooled: PooledContexts): Uint16Array {
  const ids = pooled.words.subarray(0, CONTEXT_WORDS);
  const rows = new Uint16Array(ids.reduce((most, id) => Math.max(most, id + 1), 0));
  ids.forEach((id, row) => (rows[id] = row + 1));
  return rows;
}

/**
 * Discriminant analysis of sample words: keeps the directions in which words differ from one
 * another, measured against how much the uses of a single word differ.
 */
export function fitContextSpace(
  pooled: PooledContexts,
  counts: Uint32Array,
  samples: Uses[],
): ContextSpace {
  const whitened = whiten(pooled, counts);
  const width = 2 * whitened.width;
  const sideBySide = spaceOf(whitened, (side) => {
    const placed = zeroRows(rowCount(whitened), width);
    for (let row = 0; row < rowCount(whitened); row++)
      placed.values.set(rowOf(whitened, row), row * width + side * whitened.width);
    return placed;
  });
  const means = zeroRows(samples.length, width);
  const within = zeroRows(1, width * width);
  samples.forEach((uses, word) => {
    const vectors = sumContexts(uses, sideBySide);
    addRow(means, word, centreRows(vectors), 0);
    addRow(within, 0, { ...within, values: covariance(vectors).values }, 0);
  });
  const centre = centreRows(means);

  const level = axes({ width, values: within.values }, width, -0.5);
  // A fourth root: between ignoring how well an axis tells words apart, and trusting it fully.
  const telling = axes(covariance(products(means, level)), DIMENSIONS, 0.25);
  const projection = products(telling, transpose(level));
  const space = spaceOf(whitened, (side) => {
    const half = zeroRows(rowCount(projection), whitened.width);
    for (let axis = 0; axis < rowCount(projection); axis++)
      addRow(half, axis, { width: half.width, values: projection.values }, 2 * axis + side);
    return products(whitened, half);
  });
  return { ...space, centre: products(centre, projection).values };
}

/** One row of length 1 for each use. */
export function vectorsOf(uses: Uses, space: ContextSpace): Rows {
  const vectors = sumContexts(uses, space);
  for (let use = rowCount(vectors) - 1; use >= 0; use--) normaliseRow(vectors, use);
  return vectors;
}

/** The k-th word from the use counts 1/k. */
function sumContexts({ contexts, ends }: Uses, { dimensions, table, centre }: ContextSpace): Rows {
  const count = ends.at(-1) ?? 0;
  const vectors = zeroRows(count, dimensions);
  const { values } = vectors;
  for (let use = 0; use < count; use++) {
    const to = use * dimensions;
    for (let side = 0; side < 2; side++) {
      // Written out for REACH = 5, so that each sum is stored once.
      const at = (2 * use + side) * REACH;
      const a = (2 * contexts[at] + side) * dimensions;
      const b = (2 * contexts[at + 1] + side) * dimensions;
      const c = (2 * contexts[at + 2] + side) * dimensions;
      const d = (2 * contexts[at + 3] + side) * dimensions;
      const e = (2 * contexts[at + 4] + side) * dimensions;
      for (let i = 0; i < dimensions; i++) {
        const near = table[a + i] + table[b + i] * 0.5 + table[c + i] * (1 / 3);
        const far = table[d + i] * 0.25 + table[e + i] * 0.2;
        values[to + i] += near + far - centre[i] * 0.5;
      }
    }
  }
  return vectors;
}

function spaceOf(words: Rows, onSide: (side: number) => Rows): ContextSpace {
  const sides = [0, 1].map(onSide);
  const dimensions = sides[0].width;
  const table = new Float32Array((rowCount(words) + 1) * 2 * dimensions);
  for (let row = 0; row < rowCount(words); row++)
    for (const side of [0, 1])
      table.set(rowOf(sides[side], row), (2 * (row + 1) + side) * dimensions);
  return { dimensions, table, centre: new Float64Array(dimensions) };
}

/** Context vectors on their main axes, evened out over running text, and each of length 1. */
function whiten({ dimensions, words, vectors }: PooledContexts, counts: Uint32Array): Rows {
  const values = Float64Array.from(vectors.subarray(0, CONTEXT_WORDS * dimensions));
  const rows = { width: dimensions, values };
  const weights = Array.from(words.subarray(0, CONTEXT_WORDS), (id) => counts[id]);
  centreRows(rows, weights);
  const common = { width: dimensions, values: values.slice(0, WHITENING_WORDS * dimensions) };
  for (let row = 0; row < rowCount(common); row++) scaleRow(common, row, Math.sqrt(weights[row]));
  const whitened = products(rows, axes(covariance(common), WHITENED_DIMENSIONS, -0.5));
  for (let row = 0; row < rowCount(whitened); row++) normaliseRow(whitened, row);
  return whitened;
}

/** Of rows that are already centred. */
function covariance(rows: Rows): Rows {
  const { width, values } = gram(transpose(rows));
  return { width, values: values.map((sum) => sum / rowCount(rows)) };
}

/** The leading eigenvectors, each scaled by a power of its eigenvalue's share of the mean. */
function axes(matrix: Rows, most: number, power: number): Rows {
  const { values, vectors } = eigen(matrix);
  const usual = mean(values) || 1;
  const result = { ...vectors, values: vectors.values.slice(0, most * vectors.width) };
  // The ridge keeps an axis with no variance, as a tiny corpus has, from being blown up.
  for (let axis = 0; axis < rowCount(result); axis++)
    scaleRow(result, axis, (Math.max(0, values[axis]) / usual + 1e-3) ** power);
  return result;
}
