import { seededRandom } from "./random";
import { direction, dot } from "./vectors";

const ITERATIONS = 150;

export interface Point {
  x: number;
  y: number;
}

export interface Plane {
  points: Point[];
  /** The share of the vectors' weighted variance that the plane keeps. */
  kept: number;
}

export function meanOf(vectors: Float32Array[], weights: number[]): Float32Array {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return vectors[0].map(
    (_, i) => vectors.reduce((sum, vector, row) => sum + weights[row] * vector[i], 0) / total,
  );
}

/**
 * Projects vectors on their first two weighted principal components, as seen along the line of
 * `sight`, a unit vector: both are at right angles to it.
 */
export function principalPlane(
  vectors: Float32Array[],
  weights: number[],
  sight?: Float32Array,
): Plane {
  const mean = meanOf(vectors, weights);
  const centred = vectors.map((vector) => vector.map((value, i) => value - mean[i]));

  // Power iteration: two components cost far less than a whole decomposition.
  const component = (seed: number, found?: Float32Array): Float32Array => {
    const random = seededRandom(seed);
    let axis: Float32Array = mean.map(() => random() - 0.5);
    for (let step = 0; step < ITERATIONS; step++) {
      const loads = centred.map((vector, row) => weights[row] * dot(vector, axis));
      axis = direction(centred, loads);
      if (sight) axis = withoutComponent(axis, sight);
      if (found) axis = withoutComponent(axis, found);
    }
    return axis;
  };
  const across = component(1);
  const up = component(2, across);

  const points = centred.map((vector) => ({ x: dot(vector, across), y: dot(vector, up) }));
  const shown = points.reduce((sum, { x, y }, row) => sum + weights[row] * (x * x + y * y), 0);
  const whole = centred.reduce((sum, vector, row) => sum + weights[row] * dot(vector, vector), 0);
  return { points, kept: whole > 0 ? Math.min(1, shown / whole) : 1 };
}

/** Zero where only rounding error is left, as when all points lie on one line. */
function withoutComponent(axis: Float32Array, found: Float32Array): Float32Array {
  const along = dot(axis, found);
  return 1 - along * along < 1e-6 ? axis.fill(0) : direction([axis, found], [1, -along]);
}
