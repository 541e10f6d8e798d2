import type { Dense, MatrixMemory } from "./matrix-memory";
import { hash } from "./random";
import { dot } from "./vectors";

/** Noise, so that a matrix of low rank has a whole rotation too. */
const NUDGE = 1e-8;
/** Each multiplies the smallest singular values by 1.5, until they reach 1. */
const STEPS = 70;

/** Replaces a padded square matrix by the nearest orthogonal one, by Newton and Schulz's iteration. */
export function makeRotation(memory: MatrixMemory, matrix: Dense, size: number): Dense {
  const start = memory.view(matrix);
  const norm = Math.sqrt(dot(start, start)) || 1;
  for (let row = 0; row < size; row++)
    for (let at = row * matrix.width, end = at + size; at < end; at++)
      start[at] = start[at] / norm + NUDGE * (hash(at + 1) / 2 ** 31 - 1);
  for (let step = 0; step < STEPS; step++)
    memory.briefly(() => {
      const cubed = memory.view(memory.times(matrix, memory.cross(matrix, matrix)));
      const values = memory.view(matrix);
      for (let at = 0; at < values.length; at++) values[at] = 1.5 * values[at] - 0.5 * cubed[at];
    });
  return matrix;
}
