import type { Profiles } from "./profiles";

export interface Segmentation {
  /** The dates that begin the second and later epochs. */
  cuts: number[];
  /** How much of the weighted sum of squares the epochs' means account for. */
  gain: number;
}

export interface CutRules {
  /** Each date's first row, and then the number of rows. */
  firsts: number[];
  /** The fewest dates in an epoch. */
  shortest: number;
  most: number;
  /** Cuts that every segmentation must make. */
  required: number[];
  /** If given, the only cuts that it may make. */
  permitted?: number[];
}

/** For any span of dates, the sum of squares that its mean accounts for, in constant time. */
function spanGains(
  { gram, weights }: Profiles,
  firsts: number[],
): (a: number, b: number) => number {
  const sums = [new Float64Array(weights.length + 1)];
  const weightBefore = [0];
  weights.forEach((weight, i) => {
    const next = sums[i].slice();
    let across = 0;
    for (let j = 0; j < weights.length; j++)
      next[j + 1] += across += weight * weights[j] * gram[i][j];
    sums.push(next);
    weightBefore.push(weightBefore[i] + weight);
  });
  return (from, to) => {
    const a = firsts[from];
    const b = firsts[to];
    return (sums[b][b] - 2 * sums[a][b] + sums[a][a]) / (weightBefore[b] - weightBefore[a]);
  };
}

/** The least-squares segmentation for each number of cuts that the rules allow, fewest first. */
export function bestSegmentations(profiles: Profiles, rules: CutRules): Segmentation[] {
  const { firsts, shortest, most, required, permitted } = rules;
  const dates = firsts.length - 1;
  const gainOf = spanGains(profiles, firsts);
  const found: Segmentation[] = [];
  // best[end]: the best way to fill the dates before `end` with the epochs placed so far.
  let best: (Segmentation | undefined)[] = [{ cuts: [], gain: 0 }];
  for (let epochs = 1; epochs <= most + 1; epochs++) {
    const next: typeof best = [];
    for (let end = shortest; end <= dates; end++) {
      if (end < dates && permitted && !permitted.includes(end)) continue;
      const earliest = Math.max(0, ...required.filter((cut) => cut < end));
      let [bestStart, bestGain] = [-1, -Infinity];
      for (let start = earliest; start <= end - shortest; start++) {
        const gain = (best[start]?.gain ?? -Infinity) + gainOf(start, end);
        if (gain > bestGain) [bestStart, bestGain] = [start, gain];
      }
      const before = best[bestStart];
      if (before)
        next[end] = { cuts: bestStart > 0 ? [...before.cuts, bestStart] : [], gain: bestGain };
    }
    best = next;
    const whole = best[dates];
    if (whole) found.push(whole);
  }
  return found;
}
