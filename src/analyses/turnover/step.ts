import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { sum } from "simple-statistics";
import { logLikelihood } from "../../numeric/statistics/association";
import { wilson } from "../../numeric/statistics/proportions";

/** Standard errors of margin. It is wide because thousands of words are each tried at several dates. */
const MARGIN = 3;

/** A word's or a phrase's counts, by period. */
export interface Dispersed {
  uses: number[];
  documents: number[];
  /** The sum of the squares of its uses in each document. */
  squares: number[];
}

/** A step in frequency between the periods before `cut` and those from it on. */
export interface Step {
  cut: number;
  /** The side with the higher rate has at least this many times the other's. */
  atLeast: number;
  /** Allowing for the cuts that were tried. */
  p: number;
}

/**
 * The clearest rise, or with `sign` −1 the clearest fall. Uses come in bursts, so they are counted in
 * bursts: a word that one speech repeats fifty times has been seen once (a quasi-Poisson model).
 */
export function clearestStep(
  { uses, squares }: Dispersed,
  tokens: number[],
  sign: 1 | -1,
): Step | undefined {
  const [allUses, allTokens] = [sum(uses), sum(tokens)];
  const bursts = allUses ** 2 / sum(squares);
  let best: { cut: number; ratio: number; share: number; expected: number } | undefined;
  let [usesBefore, tokensBefore, cuts] = [0, 0, 0];
  for (let cut = 0; cut < uses.length; usesBefore += uses[cut], tokensBefore += tokens[cut++]) {
    if (tokensBefore === 0 || tokens[cut] === 0) continue;
    cuts++;
    const higher = (before: number, all: number): number => (sign > 0 ? all - before : before);
    const [own, text] = [higher(usesBefore, allUses), higher(tokensBefore, allTokens)];
    const ratio = logLikelihood(own, allUses, text, allTokens);
    if (ratio > (best?.ratio ?? 0))
      best = { cut, ratio, share: own / allUses, expected: text / allTokens };
  }
  if (!best) return;
  const odds = (share: number): number => share / (1 - share);
  const z = Math.sqrt((best.ratio * bursts) / allUses);
  return {
    cut: best.cut,
    atLeast: odds(wilson(best.share, bursts, MARGIN).low) / odds(best.expected),
    p: Math.min(1, cuts * normalCdf(-z, 0, 1)),
  };
}
