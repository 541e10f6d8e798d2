import { firstIndex } from "../../numeric/indices";
import { leastSquares } from "../../numeric/statistics/least-squares";

/** How well a passage suits the study, in two ways. The higher the better, in both. */
export interface Fit {
  length: number;
  /** From -1 to 1: how much of its words' evidence is for its best stretch of years, and not against. */
  agreement: number;
  /** Minus the Kullback–Leibler divergence of its word frequencies from the study's. */
  likeness: number;
}

export const MEASURES = ["agreement", "likeness"] as const;

/** A passage is compared with so many of the study's own, those around it in length. */
const COMPARED = 400;
/** The product of the two ranks at which a passage is as likely foreign as not. */
const EVEN_ODDS = 0.012;

/**
 * The probability that a passage is of another kind than the study's texts, from how rarely their own
 * passages, with their documents withheld, fit as badly. Those are in order of length.
 */
export function foreignness(passage: Fit, own: Fit[]): number {
  const middle = firstIndex(own.length, (at) => own[at].length >= passage.length);
  const start = Math.max(0, Math.min(own.length - COMPARED, middle - COMPARED / 2));
  const alike = own.slice(start, start + COMPARED);
  const lengths = alike.map(({ length }) => Math.log(length / passage.length));
  const [first, second] = MEASURES.map((measure) => {
    const values = alike.map((fit) => fit[measure]);
    const slope = leastSquares(lengths, values)?.slope ?? 0;
    const worse = values.filter((value, at) => value - slope * lengths[at] <= passage[measure]);
    return (worse.length + 1) / (alike.length + 1);
  });
  return 1 / (1 + ((first * second) / EVEN_ODDS) ** 2);
}
