import { dot } from "../../numeric/vectors";
import type { Classifier } from "./classifier";
import type { Reading } from "./reading";

const CANDIDATES = 80;
const COMPARED = 300;

/**
 * The use that would teach most: one that is in doubt, and like many others that are. Doubt alone
 * picks oddities, which teach nothing about the rest.
 */
export function mostInstructive(
  reading: Reading,
  classifier: Classifier,
  uncoded: number[],
): number | undefined {
  const doubts = uncoded.slice(0, 2 * COMPARED).map((use) => ({
    use,
    point: reading.point(use),
    doubt: 1 - Math.max(0, ...classifier.probabilities(use)),
  }));
  const others = doubts.slice(0, COMPARED);
  let best: { use: number; worth: number } | undefined;
  for (const { use, point, doubt } of doubts
    .toSorted((a, b) => b.doubt - a.doubt)
    .slice(0, CANDIDATES)) {
    const worth =
      doubt *
      others.reduce(
        (sum, other) => sum + (other.use === use ? 0 : other.doubt * dot(point, other.point) ** 2),
        0,
      );
    if (!best || worth > best.worth) best = { use, worth };
  }
  return best?.use;
}

/**
 * The random codes among a period's uses, by rising lot, and the first use without a code. Only an
 * unbroken run from the lowest lot is a random sample: codes past a gap were drawn from other texts.
 */
export function randomRun(
  classifier: Pick<Classifier, "coded">,
  uses: number[],
): { run: number[]; next?: number } {
  const run: number[] = [];
  for (const use of uses) {
    const code = classifier.coded.get(use);
    if (!code) return { run, next: use };
    if (code.random) run.push(use);
  }
  return { run };
}

/** The next use of the random sample, from the period that has the fewest. */
export function nextRandom(classifier: Classifier, periods: number[][]): number | undefined {
  const open = periods
    .map((uses) => randomRun(classifier, uses))
    .filter(({ next }) => next !== undefined);
  return open.sort((a, b) => a.run.length - b.run.length)[0]?.next;
}
