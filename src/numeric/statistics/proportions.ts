/** Standard errors on each side of a 90% interval. */
export const NINETY = 1.645;

/** Wilson's interval for a share that is worth so many independent cases. */
export function wilson(share: number, cases: number, z = NINETY): { low: number; high: number } {
  const slack = (z * z) / cases;
  const middle = share + slack / 2;
  const half = Math.sqrt(slack * share * (1 - share) + (slack * slack) / 4);
  return {
    low: Math.max(0, (middle - half) / (1 + slack)),
    high: Math.min(1, (middle + half) / (1 + slack)),
  };
}

/** Krippendorff's alpha for two coders' nominal codes. Undefined if all the codes are the same. */
export function krippendorffAlpha<Code>(pairs: [Code, Code][]): number | undefined {
  const counts = new Map<Code, number>();
  for (const code of pairs.flat() as Code[]) counts.set(code, (counts.get(code) ?? 0) + 1);
  if (counts.size < 2) return;
  const all = 2 * pairs.length;
  const unlike = all * all - [...counts.values()].reduce((sum, count) => sum + count * count, 0);
  return 1 - (2 * pairs.filter(([a, b]) => a !== b).length * (all - 1)) / unlike;
}
