// How much of the sum of the replicas' changes a row takes. A rare word's steps add up, but each
// replica takes a common word all the way by itself, so its changes must be averaged.
import type { SkipGramTask } from "../backend";

/** How fast a row settles, for each pair that it is trained on and each unit of the learning rate. */
export const CURVATURE = { across: 0.05, along: 4 };
/** The commonest words fix the axis well enough. */
export const AXIS_ROWS = 1000;

function sharesOf(values: Float64Array): Float64Array {
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / total);
}

/** For word rows and then context rows, the pairs that each is trained on for a word of text. */
export function pairsByRow({ counts, subsampler, window }: SkipGramTask): Float64Array {
  const uses = sharesOf(Float64Array.from(counts, (count, word) => count * subsampler.keep[word]));
  const draws = sharesOf(Float64Array.from(counts, (count) => count ** 0.75));
  // Together, a pair's negatives bend the loss about as much as its positive does.
  const contexts = uses.map((share, word) => (share + draws[word]) / 2);
  return Float64Array.from([...uses, ...contexts], (share) => share * (window + 1));
}

/** One replica takes a row 1 − exp(−settling) of its way. Their sum should be what all would do in turn. */
export function shareOf(settling: number, replicas: number): number {
  return settling > 0 ? Math.expm1(-replicas * settling) / (replicas * Math.expm1(-settling)) : 1;
}

/**
 * The direction in which some vectors lean. Every pair pushes the rows of the other matrix along it,
 * so they settle there far sooner than across it.
 */
export function axisOf(vectors: Float32Array, weights: Float64Array): Float32Array {
  const stride = vectors.length / weights.length;
  const mean = new Float32Array(stride);
  weights.forEach((weight, row) => {
    for (let i = 0; i < stride; i++) mean[i] += weight * vectors[row * stride + i];
  });
  const length = Math.hypot(...mean) || 1;
  return mean.map((value) => value / length);
}
