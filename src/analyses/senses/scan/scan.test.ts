import { randomNormal } from "d3";
import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { range } from "../../../numeric/indices";
import { draw, seededRandom } from "../../../numeric/random";
import { inlinePool } from "../../../ports/pool";
import { driftFrom, resample } from "./drift";
import { SCAN_JOBS } from "./jobs";
import { scanGroups } from "./scan";

const [STEPS, WORDS, USES] = [6, 120, 150];
const pool = inlinePool(() => SCAN_JOBS, 2);

/** Uses drawn from SCAN's own model, where each sense's words take a walk of precision 10. */
function drawn(seed, sharesAt) {
  const random = seededRandom(seed);
  const normal = randomNormal.source(random)();
  let logits = sharesAt(0).map(() => Float64Array.from({ length: WORDS }, () => 1.2 * normal()));
  const uses = range(0, STEPS).flatMap((time) => {
    logits = logits.map((own) => own.map((logit) => logit + normal() / Math.sqrt(10)));
    const chances = logits.map((own) => own.map(Math.exp));
    return range(0, USES).map(() => {
      const sense = draw(sharesAt(time), random);
      return { time, sense, words: range(0, 8).map(() => draw(chances[sense], random)) };
    });
  });
  const [words, times] = [uses.map((use) => use.words), uses.map((use) => use.time)];
  return { uses, bags: { words, times, vocabulary: WORDS, steps: STEPS } };
}

test.each([1, 2])(
  "it recovers three senses and their shares from draw %i of its own model",
  async (seed) => {
    const { uses, bags } = drawn(seed, (time) => [1, Math.exp(1 - 0.6 * time), Math.exp(time - 4)]);
    const groups = await scanGroups(pool, bags);
    const held = groups.map((group) =>
      [0, 1, 2].map((sense) => group.filter((use) => uses[use].sense === sense).length),
    );
    const senses = held.map((counts) => counts.indexOf(Math.max(...counts)));
    expect(senses.toSorted()).toEqual([0, 1, 2]);
    expect(
      held.reduce((sum, counts, at) => sum + counts[senses[at]], 0) / uses.length,
    ).toBeGreaterThan(0.95);
    for (const [at, group] of groups.entries())
      for (const time of range(0, STEPS)) {
        const found = group.filter((use) => uses[use].time === time).length;
        const truth = uses.filter((use) => use.time === time && use.sense === senses[at]).length;
        expect(Math.abs(found - truth) / USES).toBeLessThan(0.04);
      }
  },
);

test("one sense whose words drift stays one", async () => {
  expect(await scanGroups(pool, drawn(3, () => [1]).bags)).toHaveLength(1);
});

test("a few uses with unrelated words are one sense", async () => {
  const random = seededRandom(1);
  const words = range(0, 200).map(() => range(0, 2).map(() => Math.floor(90 * random())));
  const times = words.map((_, use) => use % 2);
  expect(await scanGroups(pool, { words, times, vocabulary: 90, steps: 2 })).toHaveLength(1);
});

test("the walk is sampled from its posterior", () => {
  // Two outcomes at two steps: the differences of their logits, a and b, can be summed over a grid.
  const [counts, precision] = [Int32Array.of(9, 1, 2, 6), 3];
  const logistic = (x) => 1 / (1 + Math.exp(-x));
  const grid = range(-80, 81).map((at) => at / 10);
  let [total, first] = [0, 0];
  for (const a of grid)
    for (const b of grid) {
      const fits = [a, -a, b, -b].map((x, at) => logistic(x) ** (counts[at] + 0.5));
      const weight = fits.reduce((x, y) => x * y) * Math.exp((-precision * (a - b) ** 2) / 4);
      total += weight;
      first += weight * logistic(a);
    }
  const [drift, random] = [driftFrom(counts, Float64Array.of(1, 1), precision), seededRandom(1)];
  expect(mean(range(0, 20_000).map(() => resample(drift, counts, random)[0]))).toBeCloseTo(
    first / total,
    2,
  );
});

test("it reports its progress, and can be cancelled", async () => {
  const control = new AbortController();
  const onProgress = ({ done }) => done > 0.5 && control.abort();
  const { bags } = drawn(1, () => [1, 1]);
  await expect(scanGroups(pool, bags, { signal: control.signal, onProgress })).rejects.toThrow(
    "aborted",
  );
});
