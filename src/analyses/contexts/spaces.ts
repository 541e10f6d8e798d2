import { mean } from "simple-statistics";
import type { Corpus } from "../../corpus/corpus";
import type { Embedding } from "../../model/embedding";
import { alignPeriods } from "../../model/procrustes";
import { eigen } from "../../numeric/decompositions";
import { quickProducts } from "../../numeric/quick-products";
import {
  addRow,
  centreRows,
  dotRows,
  normaliseRow,
  rowCount,
  rowOf,
  type Rows,
  scaleRow,
  transpose,
  zeroRows,
} from "../../numeric/rows";
import { BLOCK, pointsOf, type PointSpace } from "./points";
import { REACH, type Sample } from "./sample";

/** Rarer words than these are not read as context. */
const CONTEXT_WORDS = 25_000;
const AXIS_WORDS = 4000;
const DIMENSIONS = 48;
export const NEAR_REACH = 5;
/** A word with this share of the text counts half as much as a rare one (Arora, Liang and Ma). */
const HALF_WEIGHT = 1e-3;

/**
 * By word id: its vectors averaged over the periods, so that it is the same word at every date.
 * They are centred and of length 1. A word without a vector stays at zero.
 */
export function averageVectors(
  embedding: Embedding,
  { words, counts }: Pick<Corpus, "words" | "counts">,
  most: number,
): Rows {
  const { dimensions, periods } = embedding.aligned ? embedding : alignPeriods(embedding);
  const ids = new Map(words.slice(0, most).map((word, id) => [word, id]));
  const idOf = embedding.words.map((word) => ids.get(word) ?? -1);
  const rows = zeroRows(
    idOf.reduce((most, id) => Math.max(most, id + 1), 1),
    dimensions,
  );
  const totals = new Float64Array(rowCount(rows));
  for (const period of periods) {
    const vectors = { width: dimensions, values: new Float64Array(period.vectors) };
    period.words.forEach((word, row) => {
      if (idOf[word] < 0) return;
      addRow(rows, idOf[word], vectors, row, period.counts[row]);
      totals[idOf[word]] += period.counts[row];
    });
  }
  totals.forEach((total, id) => scaleRow(rows, id, 1 / (total || 1)));
  return centreWords(
    rows,
    totals.map((_, id) => Math.sqrt(counts[id])),
  );
}

/** The same, cut to their main axes. */
export function timelessVectors(
  embedding: Embedding,
  corpus: Pick<Corpus, "words" | "counts">,
): Rows {
  const roots = Float64Array.from(corpus.counts.subarray(0, AXIS_WORDS), Math.sqrt);
  return onAxes(averageVectors(embedding, corpus, CONTEXT_WORDS), roots, 0);
}

/** By word id: how much it counts as context. */
export function contextWeights(counts: Uint32Array): (id: number) => number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return (id) => HALF_WEIGHT / (HALF_WEIGHT + counts[id] / total);
}

function centreWords(rows: Rows, weights: ArrayLike<number>): Rows {
  const known = Array.from({ length: rowCount(rows) }, (_, id) => dotRows(rows, id, rows, id) > 0);
  centreRows(
    rows,
    known.map((has, id) => (has ? weights[id] : 0)),
  );
  known.forEach((has, id) => normaliseRow(rows, id, Number(has)));
  return rows;
}

/** Turns centred words to their main axes, and makes each of length 1. A `power` of −0.5 evens the axes out. */
function onAxes(rows: Rows, weights: ArrayLike<number>, power: number): Rows {
  const common = { ...rows, values: rows.values.slice(0, AXIS_WORDS * rows.width) };
  for (let id = 0; id < rowCount(common); id++) scaleRow(common, id, Math.sqrt(weights[id]));
  const turned = quickProducts(rows, axes(covariance(common), DIMENSIONS, power));
  for (let id = 0; id < rowCount(turned); id++) normaliseRow(turned, id);
  return turned;
}

/**
 * What a use is about: ten words on each side as one bag, with common words counting little.
 * `samples` are of ordinary words, whose average use becomes the origin.
 */
export function fitWideSpace(vectors: Rows, counts: Uint32Array, samples: Sample[]): PointSpace {
  const words = copyOf(vectors);
  const weightOf = contextWeights(counts);
  for (let id = 0; id < rowCount(words); id++) scaleRow(words, id, weightOf(id));
  return centred(spaceOf([words], REACH), samples);
}

/**
 * What could stand in a use's place: five words on each side, left apart from right. Discriminant
 * analysis keeps the directions in which the sampled words differ from one another, measured
 * against how much the uses of a single word differ.
 */
export function fitNearSpace(vectors: Rows, counts: Uint32Array, samples: Sample[]): PointSpace {
  const words = onAxes(centreWords(copyOf(vectors), counts), counts, -0.5);
  const half = words.width;
  const placed = [0, 1].map((hand) => {
    const table = zeroRows(rowCount(words), 2 * half);
    for (let id = 0; id < rowCount(words); id++)
      table.values.set(rowOf(words, id), (2 * id + hand) * half);
    return table;
  });
  const sideBySide = spaceOf(placed, NEAR_REACH);
  const { width } = sideBySide;
  const means = zeroRows(samples.length, width);
  const within = zeroRows(1, width * width);
  samples.forEach((sample, word) => {
    const sums = pointsOf(sample, sideBySide, { raw: true });
    addRow(means, word, centreRows(sums), 0);
    addRow(within, 0, { ...within, values: covariance(sums).values }, 0);
  });
  centreRows(means);

  const level = axes({ width, values: within.values }, width, -0.5);
  // A fourth root: between ignoring how well an axis tells words apart, and trusting it fully.
  const telling = axes(covariance(quickProducts(means, level)), DIMENSIONS, 0.25);
  const projection = quickProducts(telling, transpose(level));
  const tables = [0, 1].map((hand) => {
    const part = zeroRows(rowCount(projection), half);
    for (let axis = 0; axis < rowCount(projection); axis++)
      part.values.set(
        rowOf(projection, axis).subarray(hand * half, (hand + 1) * half),
        axis * half,
      );
    return quickProducts(words, part);
  });
  return centred(spaceOf(tables, NEAR_REACH), samples);
}

function spaceOf(tables: Rows[], reach: number): PointSpace {
  const width = BLOCK * Math.ceil(tables[0].width / BLOCK);
  const padded = tables.map((rows) => {
    const table = new Float32Array(rowCount(rows) * width);
    for (let id = 0; id < rowCount(rows); id++) table.set(rowOf(rows, id), id * width);
    return table;
  });
  return { width, reach, tables: padded, centre: new Float64Array(width) };
}

function centred(space: PointSpace, samples: Sample[]): PointSpace {
  const centre = zeroRows(1, space.width);
  for (const sample of samples)
    addRow(centre, 0, centreRows(pointsOf(sample, space, { raw: true })), 0, 1 / samples.length);
  return { ...space, centre: centre.values };
}

function copyOf(rows: Rows): Rows {
  return { ...rows, values: rows.values.slice() };
}

/** Of rows that are already centred. */
function covariance(rows: Rows): Rows {
  const columns = transpose(rows);
  const { width, values } = quickProducts(columns, columns);
  for (let at = 0; at < values.length; at++) values[at] /= rowCount(rows);
  return { width, values };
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
