/** Uniform on [0, 1). */
export type Random = () => number;

/** Chris Wellons's lowbias32 integer hash. The kernels use the same one. */
export function hash(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/** One seed from several integers, such as (seed, stage, iteration, shard). */
export function deriveSeed(...parts: number[]): number {
  return parts.reduce((seed, part) => hash((seed + 0x9e3779b9) ^ hash(part)), 0);
}

export function seededRandom(...parts: number[]): Random {
  let state = deriveSeed(...parts);
  return () => hash((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function shuffle<List extends { length: number; [index: number]: unknown }>(
  list: List,
  random: Random,
): List {
  for (let i = list.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const held = list[i];
    list[i] = list[j];
    list[j] = held;
  }
  return list;
}

/** An index, with a chance in proportion to its weight. */
export function draw(weights: Float64Array, random: Random): number {
  let total = 0;
  for (const weight of weights) total += weight;
  let index = 0;
  for (let left = random() * total; index < weights.length - 1; index++)
    if ((left -= weights[index]) < 0) break;
  return index;
}
