import { randomGamma } from "d3";
import type { Random } from "../../../numeric/random";

/** A distribution at each step in time. Each outcome's logit takes a Gaussian random walk. */
export interface Drift {
  /** Steps × outcomes. */
  logits: Float64Array;
  /** Of one step of the walk. */
  precision: number;
  /** By outcome, counts that are spread over the steps. Without them an unseen one would sink for ever. */
  prior: Float64Array;
}

/** One that stands still, near the counts of all steps together. */
export function driftFrom(counts: Int32Array, prior: Float64Array, precision: number): Drift {
  const totals = prior.slice();
  counts.forEach((count, at) => (totals[at % prior.length] += count));
  const logits = Float64Array.from(counts, (_, at) => Math.log(totals[at % prior.length]));
  return { logits, precision, prior };
}

/**
 * One sweep over the logits, given counts of the same shape. Gives the probabilities that follow.
 * A gamma variable for each step stands in for the softmax's sum, which frees the outcomes from each other.
 */
export function resample(
  { logits, precision, prior }: Drift,
  counts: Int32Array,
  random: Random,
): Float64Array {
  const size = prior.length;
  const steps = logits.length / size;
  const gamma = randomGamma.source(random);
  const weights = new Float64Array(logits.length);
  const rates = new Float64Array(steps);
  for (let step = 0, at = 0; step < steps; step++) {
    let seen = 0;
    let sum = 0;
    for (let i = 0; i < size; i++, at++) {
      seen += counts[at] + prior[i] / steps;
      sum += weights[at] = Math.exp(logits[at]);
    }
    rates[step] = gamma(seen)() / sum;
  }

  for (let i = 0; i < size; i++) {
    let seen = 0;
    let expected = 0;
    for (let step = 0, at = i; step < steps; step++, at += size) {
      const count = counts[at] + prior[i] / steps;
      const logit = logits[at];
      const ties = Number(step > 0) + Number(step < steps - 1);
      const near = (step > 0 ? logits[at - size] : 0) + (step < steps - 1 ? logits[at + size] : 0);
      // A Metropolis step, about as wide as the logit's own spread.
      const move = (random() - 0.5) * (6 / Math.sqrt(ties * precision + count));
      const weight = weights[at] * Math.exp(move);
      const gain =
        move * (count - precision * (ties * (logit + move / 2) - near)) -
        rates[step] * (weight - weights[at]);
      if (gain >= 0 || random() < Math.exp(gain)) {
        logits[at] += move;
        weights[at] = weight;
      }
      seen += count;
      expected += rates[step] * weights[at];
    }
    // The walk does not care how high it lies, so all its steps can be raised at once, by an exact draw.
    const factor = gamma(seen)() / expected;
    const rise = Math.log(factor);
    for (let at = i; at < logits.length; at += size) {
      logits[at] += rise;
      weights[at] *= factor;
    }
  }

  for (let first = 0; first < weights.length; first += size) {
    let sum = 0;
    for (let at = first; at < first + size; at++) sum += weights[at];
    for (let at = first; at < first + size; at++) weights[at] /= sum;
  }
  return weights;
}

/** Draws the walk's precision, whose prior is a gamma distribution. */
export function resamplePrecision(drift: Drift, shape: number, rate: number, random: Random): void {
  const { logits, prior } = drift;
  const moves = logits.subarray(prior.length).map((logit, at) => (logit - logits[at]) ** 2);
  const squares = moves.reduce((a, b) => a + b, 0);
  drift.precision = randomGamma.source(random)(shape + moves.length / 2)() / (rate + squares / 2);
}
