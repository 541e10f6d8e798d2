import { MatrixMemory } from "../numeric/matrix-memory";
import { makeRotation } from "../numeric/nearest-rotation";
import { pickRows, resized, strideFor } from "../numeric/padded-rows";
import { addStretch, dotRow } from "../numeric/vectors";
import { InputError } from "../ports/input-error";
import type { Embedding, PeriodVectors } from "./embedding";

/** Scales each row to length 1, in place. */
function normalised(matrix: Float32Array, stride: number): Float32Array {
  for (let at = 0; at < matrix.length; at += stride) {
    const length = Math.sqrt(dotRow(matrix.subarray(at, at + stride), matrix, at)) || 1;
    for (let i = at; i < at + stride; i++) matrix[i] /= length;
  }
  return matrix;
}

/** The padded `rows`, turned so that their unit vectors best fit those of `targets`. */
function turned(
  memory: MatrixMemory,
  rows: Float32Array,
  targets: Float32Array,
  dimensions: number,
): Float32Array {
  const width = strideFor(dimensions);
  return memory.briefly(() => {
    const [own, units, goals] = [rows, rows, targets].map((values) =>
      memory.place({ values, width }),
    );
    for (const matrix of [units, goals]) normalised(memory.view(matrix), width);
    const rotation = makeRotation(memory, memory.cross(units, goals), dimensions);
    return memory.view(memory.times(own, rotation)).slice();
  });
}

/**
 * Turns each period by orthogonal Procrustes onto the one before, as HistWords does, or onto the mean
 * of all before it, so that the errors of noisy periods do not add up.
 */
export function alignPeriods(embedding: Embedding, onto: "last" | "mean" = "last"): Embedding {
  const { dimensions } = embedding;
  const stride = strideFor(dimensions);
  const memory = new MatrixMemory();
  const size = Math.max(
    ...embedding.periods.map(({ words }) => words.reduce((a, b) => Math.max(a, b), 0)),
  );
  // By word: the sum of its unit vectors in the periods that are aligned to.
  const anchors = new Float32Array((size + 1) * stride);
  let last: PeriodVectors | undefined;
  const periods = embedding.periods.map((period) => {
    if (period.words.length === 0) return period;
    let rows = resized(period.vectors, dimensions, stride);
    if (last) {
      const targets = pickRows(anchors, stride, period.words);
      if (targets.every((value) => value === 0))
        throw new InputError(
          `${last.label} and ${period.label} have no word in common, so they cannot be aligned.`,
        );
      rows = turned(memory, rows, targets, dimensions);
    }
    const vectors = resized(rows, stride, dimensions);
    if (onto === "last") anchors.fill(0);
    normalised(rows, stride);
    period.words.forEach((word, row) =>
      addStretch(anchors, word * stride, rows, row * stride, stride),
    );
    last = period;
    return { ...period, vectors };
  });
  return { ...embedding, periods, aligned: true };
}
