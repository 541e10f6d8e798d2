import { meanRow, pickRows } from "../numeric/padded-rows";
import type { Weights } from "./backend";
import type { Material } from "./material";

/** Skip-gram vectors all lean one way. Taking their mean from every period alike sharpens cosines. */
export function centreOf({ rows }: Material, pooled: Weights, stride: number): Float32Array {
  return meanRow(
    pooled.words,
    stride,
    rows.flatMap(({ words }) => [...words]),
  );
}

const MOST_FORGOTTEN = 0.5;

/**
 * The words' pooled vectors, each drawn towards the centre by its pace. Training washes out only what
 * a period's contexts contradict; this weakens the rest of what other periods put there.
 */
export function pooledStart(
  pooled: Weights,
  centre: Float32Array,
  words: Int32Array,
  pace: Float32Array,
): Float32Array {
  const stride = centre.length;
  const start = pickRows(pooled.words, stride, words);
  pace.forEach((share, row) => {
    const forgotten = Math.min(share, MOST_FORGOTTEN);
    for (let i = 0, at = row * stride; i < stride; i++, at++)
      start[at] += forgotten * (centre[i] - start[at]);
  });
  return start;
}
