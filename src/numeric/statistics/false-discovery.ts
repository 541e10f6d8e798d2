/** Benjamini and Hochberg's q for each p: the least false discovery rate at which it is flagged. */
export function qValues(ps: number[]): number[] {
  const qs = new Array<number>(ps.length);
  let least = 1;
  [...ps.keys()]
    .sort((a, b) => ps[b] - ps[a])
    .forEach((index, above) => {
      qs[index] = least = Math.min(least, ps[index] * (ps.length / (ps.length - above)));
    });
  return qs;
}

/**
 * The p of "at least one of these is real", by Liu and Xie's Cauchy combination: its small values
 * hold however the tests depend on one another.
 */
export function anyOf(ps: number[]): number {
  // A p of nearly 1 would otherwise outweigh any evidence.
  const sum = ps.reduce((all, p) => all + 1 / Math.tan(Math.PI * Math.min(p, 0.95)), 0);
  return Math.atan2(ps.length, sum) / Math.PI;
}

/** Fisher's p for two independent tests together. */
export function bothOf(first: number, second: number): number {
  const product = Math.max(first * second, 1e-300);
  return product * (1 - Math.log(product));
}
