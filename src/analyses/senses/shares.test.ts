import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { krippendorffAlpha } from "../../numeric/statistics/proportions";
import { randomRun } from "./questions";
import { sharesOf, timingOf } from "./shares";

/** Four periods in which sense 0 has three uses in ten, and a model that is right so often. */
function simulate(right, seed) {
  const random = seededRandom(seed);
  const periods = range(0, 4).map(() =>
    range(0, 400).map((document) => {
      const truth = Number(random() >= 0.3);
      const guess = random() < right ? truth : 1 - truth;
      const coded = document < 30 ? "random" : undefined;
      return { document, coded, sense: coded ? truth : guess, probabilities: [1 - guess, guess] };
    }),
  );
  return sharesOf(periods, 2)[0];
}

test("intervals hold nine times in ten whatever the model, and a good one narrows them", () => {
  const widths = [0.95, 0.5, 0.1].map((right) => {
    const shares = range(0, 150).flatMap((seed) => simulate(right, seed));
    const held = mean(shares.map(({ low, high }) => Number(low <= 0.3 && 0.3 <= high)));
    expect(held).toBeGreaterThan(0.85);
    expect(held).toBeLessThan(0.95);
    return mean(shares.map(({ low, high }) => high - low));
  });
  expect(widths[0]).toBeLessThan(0.7 * widths[1]);
});

test("uses chosen for teaching correct nothing", () => {
  const cases = range(0, 100).map((document) =>
    document < 10
      ? { document, coded: "taught", sense: 1, probabilities: [1, 0] }
      : { document, sense: 0, probabilities: [1, 0] },
  );
  expect(sharesOf([cases], 2)[1][0]).toMatchObject({ share: 0.1, corrected: false });
});

test("uses that go by document are worth only as many as the documents", () => {
  const worth = (size) => {
    const cases = range(0, 200).map((use) => ({
      document: Math.floor(use / size),
      sense: Math.floor(use / 20) % 2,
      probabilities: [0.5, 0.5],
    }));
    return sharesOf([cases], 2)[0][0].worth;
  };
  expect([worth(1), worth(20)]).toEqual([200, 10]);
});

test("the random sample ends where a use that came later has no code", () => {
  const coded = new Map([
    [1, { random: true }],
    [2, {}],
    [3, { random: true }],
    [5, { random: true }],
  ]);
  expect(randomRun({ coded }, [1, 2, 3, 4, 5])).toEqual({ run: [1, 3], next: 4 });
});

test("a sense is dated only where the evidence allows", () => {
  const timing = (shares, uses) =>
    timingOf(
      sharesOf(
        shares.map((share) =>
          range(0, uses).map((document) => ({
            document,
            sense: Number(document >= share * uses),
            probabilities: [0.5, 0.5],
          })),
        ),
        2,
      )[0],
    );
  expect(timing([0, 0.02, 0.25, 0.9, 0.9], 100)).toEqual({ arrives: 2, departs: undefined });
  expect(timing([0, 0, 0.5, 0.5, 0, 0], 100)).toEqual({ arrives: 2, departs: 3 });
  expect(timing([0.4, 0.5, 0.6, 0.7], 100)).toEqual({});
  expect(timing([0, 0, 0.5, 0.5], 2)).toEqual({});
});

test("alpha is that of Krippendorff's own binary example", () => {
  const [first, second] = ["0100000010", "1110010000"];
  expect(krippendorffAlpha([...first].map((code, at) => [code, second[at]]))).toBeCloseTo(0.095, 3);
  expect(krippendorffAlpha([[1, 1]])).toBeUndefined();
});
