import { leastSquares } from "../../numeric/statistics/least-squares";
import type { Odds } from "./calendar";

/** How well a passage suits the study, in two ways. The higher the better, in both. */
export interface Fit {
  length: number;
  /** How much better its best stretch of years explains it than all years together do. */
  ofYears: number;
  /** Less the Kullback–Leibler divergence of its word frequencies from the study's. */
  ofWords: number;
}

/** A passage is compared with so many of the study's own, those nearest to it in length. */
const COMPARED = 400;
/** A passage that only this share of the study's own fit as badly is as likely foreign as not. */
const EVEN_ODDS = 0.025;
const STEEPNESS = 3;

/**
 * The probability that a passage is of another kind than the study's texts, from how rarely their
 * own passages, with their documents withheld, fit as badly.
 */
export function foreignness(passage: Fit, own: Fit[]): number {
  const distance = ({ length }: Fit): number => Math.abs(Math.log(length / passage.length));
  const alike = own.toSorted((a, b) => distance(a) - distance(b)).slice(0, COMPARED);
  const lengths = alike.map(({ length }) => Math.log(length));
  const ranks = (["ofYears", "ofWords"] as const).map((measure) => {
    const slope =
      leastSquares(
        lengths,
        alike.map((fit) => fit[measure]),
      )?.slope ?? 0;
    const adjusted = (fit: Fit): number => fit[measure] - slope * Math.log(fit.length);
    const worse = alike.filter((fit) => adjusted(fit) <= adjusted(passage));
    return (worse.length + 1) / (alike.length + 1);
  });
  return 1 / (1 + (Math.min(...ranks) / EVEN_ODDS) ** STEEPNESS);
}

/** The study cannot date a foreign text, so that share of the probability lies on all years alike. */
export function widened(odds: Odds, foreign: number): Odds {
  return odds.map((probability) => (1 - foreign) * probability + foreign / odds.length);
}
