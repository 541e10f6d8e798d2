import { expect, it } from "vitest";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { coursesOf, progressionOf } from "./course";

const CELLS = range(0, 5).map((period) => ({ period, year: 10 * period }));

/** Documents of 1 to 12 uses, which share their document's leaning. */
function course(random, documents, meanAt) {
  const [cells, ends, values] = [[], [], []];
  for (const { period } of CELLS)
    for (let unit = 0; unit < documents; unit++) {
      const leaning = meanAt(period) + random() - 0.5;
      for (let use = 12 * random() ** 2; use >= 0; use--) values.push(leaning + random() - 0.5);
      cells.push(period);
      ends.push(values.length);
    }
  return coursesOf({ cells, ends }, { width: 1, values: Float64Array.from(values) }, CELLS)[0];
}

it("has a band that holds the truth nine times in ten, though uses cluster in documents", () => {
  const random = seededRandom(1);
  const means = range(0, 120).flatMap(() => course(random, 12, () => 0));
  const held = means.filter(({ low, high }) => low <= 0 && high >= 0).length / means.length;
  expect(held).toBeGreaterThan(0.85);
  expect(held).toBeLessThan(0.95);
});

it("does not credit a word with the movement of all the texts", () => {
  const random = seededRandom(2);
  const [word, texts, flat] = [0.2, 0.2, 0].map((pace) => course(random, 40, (at) => pace * at));
  expect(progressionOf(word, texts).drift).toBe("along");
  expect(progressionOf(word, flat).drift).toBe("up");
});

it("notices a word that goes out and comes back", () => {
  const random = seededRandom(3);
  const [word, still, texts] = [0.6, 0, 0].map((peak) =>
    course(random, 40, (at) => peak * (at === 2)),
  );
  expect(progressionOf(word, texts)).toMatchObject({
    drift: "still",
    swing: { periods: [expect.anything(), 2] },
  });
  expect(progressionOf(still, texts).swing).toBeUndefined();
});
