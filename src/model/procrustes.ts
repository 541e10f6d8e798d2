import { nearestRotation } from "../numeric/decompositions";
import { placesOf } from "../numeric/indices";
import { InputError } from "../ports/input-error";
import type { Embedding, PeriodVectors } from "./embedding";

/** The rotation that best takes the unit vectors of `from` to those of the same words in `to`. */
function rotationBetween(from: PeriodVectors, to: PeriodVectors, dimensions: number): Float64Array {
  const places = placesOf(to.words);
  const products = new Float64Array(dimensions * dimensions);
  const vector = ({ vectors }: PeriodVectors, row: number): Float32Array =>
    vectors.subarray(row * dimensions, (row + 1) * dimensions);
  let shared = 0;
  from.words.forEach((word, row) => {
    if (!(places[word] >= 0)) return;
    const [a, b] = [vector(from, row), vector(to, places[word])];
    const lengths = Math.hypot(...a) * Math.hypot(...b);
    for (let i = 0; i < dimensions; i++) {
      const scaled = a[i] / lengths;
      for (let j = 0; j < dimensions; j++) products[i * dimensions + j] += scaled * b[j];
    }
    shared++;
  });
  if (shared === 0)
    throw new InputError(
      `${to.label} and ${from.label} have no word in common, so they cannot be aligned.`,
    );
  return nearestRotation({ width: dimensions, values: products }).values;
}

function rotate(vectors: Float32Array, rotation: Float64Array, dimensions: number): Float32Array {
  const rotated = new Float32Array(vectors.length);
  const row = new Float64Array(dimensions);
  for (let at = 0; at < vectors.length; at += dimensions) {
    row.fill(0);
    for (let i = 0; i < dimensions; i++) {
      const value = vectors[at + i];
      for (let j = 0; j < dimensions; j++) row[j] += value * rotation[i * dimensions + j];
    }
    rotated.set(row, at);
  }
  return rotated;
}

/** Turns each period onto the one before by orthogonal Procrustes, as HistWords does. */
export function alignPeriods(embedding: Embedding): Embedding {
  const { dimensions } = embedding;
  const periods: PeriodVectors[] = [];
  let anchor: PeriodVectors | undefined;
  for (const period of embedding.periods) {
    const vectors =
      anchor && period.words.length > 0
        ? rotate(period.vectors, rotationBetween(period, anchor, dimensions), dimensions)
        : period.vectors;
    periods.push({ ...period, vectors });
    if (period.words.length > 0) anchor = periods.at(-1);
  }
  return { ...embedding, periods, aligned: true };
}
