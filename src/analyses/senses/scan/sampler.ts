// SCAN (Frermann and Lapata, 2016): a use draws a sense from its time's shares, and its context words
// from that sense's words at that time. Both are softmaxes of random walks, so they change smoothly.
import { range } from "../../../numeric/indices";
import { draw, seededRandom } from "../../../numeric/random";
import { type Bags, wordPrior } from "./bags";
import { type Drift, driftFrom, resample, resamplePrecision } from "./drift";

/** Fixed and high, so that a sense stays itself. How fast the shares move is learnt. */
const WORD_PRECISION = 10;
const SHARE_PRECISION = { start: 4, shape: 7, rate: 3 };
/** The shares are few and may have far to go, so they are drawn more often. */
const SHARE_SWEEPS = 10;

/** The whole state of the sampler, which can be sent from worker to worker. */
export interface Chain {
  /** By use. */
  senses: number[];
  shares: Drift;
  /** By sense. */
  words: Drift[];
  sweeps: number;
}

function countsOf({ words, times, steps, vocabulary }: Bags, senses: number[], count: number) {
  const counts = {
    shares: new Int32Array(steps * count),
    words: range(0, count).map(() => new Int32Array(steps * vocabulary)),
  };
  senses.forEach((sense, use) => {
    counts.shares[times[use] * count + sense]++;
    for (const word of words[use]) counts.words[sense][times[use] * vocabulary + word]++;
  });
  return counts;
}

export function chainFrom(bags: Bags, senses: number[], count: number): Chain {
  const counts = countsOf(bags, senses, count);
  const prior = wordPrior(bags);
  return {
    senses,
    shares: driftFrom(counts.shares, new Float64Array(count).fill(1), SHARE_PRECISION.start),
    words: counts.words.map((own) => driftFrom(own, prior, WORD_PRECISION)),
    sweeps: 0,
  };
}

/** Blocked Gibbs sampling. `chances` is uses × senses: their probabilities, summed over these sweeps. */
export function advanceScan(
  bags: Bags,
  chain: Chain,
  sweeps: number,
): { chain: Chain; chances: Float64Array } {
  const { times, vocabulary } = bags;
  const { senses } = chain;
  const count = chain.words.length;
  const chances = new Float64Array(senses.length * count);
  const odds = new Float64Array(count);
  for (const end = chain.sweeps + sweeps; chain.sweeps < end; chain.sweeps++) {
    const random = seededRandom(chain.sweeps);
    const counts = countsOf(bags, senses, count);
    const words = chain.words.map((drift, sense) => resample(drift, counts.words[sense], random));
    const shares = range(0, SHARE_SWEEPS)
      .map(() => resample(chain.shares, counts.shares, random))
      .at(-1)!;
    resamplePrecision(chain.shares, SHARE_PRECISION.shape, SHARE_PRECISION.rate, random);
    bags.words.forEach((bag, use) => {
      let sum = 0;
      for (let sense = 0; sense < count; sense++) {
        let chance = shares[times[use] * count + sense];
        for (const word of bag) chance *= words[sense][times[use] * vocabulary + word];
        sum += odds[sense] = chance;
      }
      for (let sense = 0; sense < count; sense++) chances[use * count + sense] += odds[sense] / sum;
      senses[use] = draw(odds, random);
    });
  }
  return { chain, chances };
}
