/** Rychlý's (2008) measure: 14 at most, and one less for half as often together. */
export function logDice(together: number, uses: number, otherUses: number): number {
  return 14 + Math.log2((2 * Math.min(together, otherUses)) / (uses + otherUses));
}

/** Dunning's (1993) ratio for two words among so many. Zero unless they meet more than by chance. */
export function logLikelihood(together: number, a: number, b: number, words: number): number {
  if (together * words <= a * b) return 0;
  const cell = (seen: number, row: number, column: number): number =>
    seen > 0 ? seen * Math.log((seen * words) / (row * column)) : 0;
  const withFirst = cell(together, a, b) + cell(a - together, a, words - b);
  const without =
    cell(b - together, words - a, b) + cell(words - a - b + together, words - a, words - b);
  return 2 * (withFirst + without);
}
