import { draw, seededRandom } from "../../../numeric/random";
import { type Bags, wordPrior } from "./bags";

const TRIES = 2;
const SWEEPS = 80;

export interface Start {
  /** By use. */
  senses: number[];
  /** The log likelihood of a context word, when each use is foretold from all the others. */
  fit: number;
}

/**
 * Senses that do not change, by collapsed Gibbs sampling: the best of a few tries. SCAN's own sampler
 * moves uses slowly, so it starts from these.
 */
export function startScan(bags: Bags, count: number): Start {
  const { words, vocabulary } = bags;
  const prior = wordPrior(bags);
  const mass = prior.reduce((a, b) => a + b, 0);
  const odds = new Float64Array(count);
  let best: Start = { senses: [], fit: -Infinity };
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const random = seededRandom(count, attempt);
    const senses = words.map(() => Math.floor(random() * count));
    const counts = new Int32Array(vocabulary * count);
    const [uses, totals] = [new Int32Array(count), new Int32Array(count)];
    const move = (use: number, by: number): void => {
      for (const word of words[use]) counts[word * count + senses[use]] += by;
      uses[senses[use]] += by;
      totals[senses[use]] += by * words[use].length;
    };
    words.forEach((_, use) => move(use, 1));
    let fit = 0;
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      for (let use = 0; use < words.length; use++) {
        move(use, -1);
        const bag = words[use];
        let sum = 0;
        for (let sense = 0; sense < count; sense++) {
          let above = uses[sense] + 1;
          let below = words.length - 1 + count;
          for (let i = 0; i < bag.length; i++) {
            above *= counts[bag[i] * count + sense] + prior[bag[i]];
            below *= totals[sense] + mass + i;
          }
          sum += odds[sense] = above / below;
        }
        if (sweep >= SWEEPS / 2) fit += Math.log(sum);
        senses[use] = draw(odds, random);
        move(use, 1);
      }
    fit /= (SWEEPS / 2) * totals.reduce((a, b) => a + b);
    if (fit > best.fit) best = { senses, fit };
  }
  return best;
}
