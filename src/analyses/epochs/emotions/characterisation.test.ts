import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { range } from "../../../numeric/indices";
import { seededRandom } from "../../../numeric/random";
import { assign, crossValidate } from "./characterisation";

test("the sum of squares weighs distances, and best guess counts votes", () => {
  const epochs = [[0.1, 0.1, 0.8], [0.2, 0.2, 0.3], null];
  expect(assign([0.11, 0.11, 0.3], epochs)).toEqual({ squares: 1, bestGuess: 0 });
  expect(
    assign(
      [0.1, 0.2],
      [
        [0.1, 0.9],
        [0.7, 0.2],
      ],
    ).bestGuess,
  ).toBeNull();
});

function accuracy(usesOf, documents = 80) {
  const dates = range(0, documents).map((year) => ({ from: year, to: year }));
  const epochs = range(0, 4).map((i) => ({
    from: (i * documents) / 4,
    to: ((i + 1) * documents) / 4 - 1,
  }));
  return crossValidate(
    { dates, documents: dates.map((_, date) => ({ date, uses: usesOf(date) })) },
    epochs,
    1,
  );
}

test("epochs with their own emotions are told apart", () => {
  const found = accuracy((date) =>
    range(0, 10).map((i) => 10 + (i % 2) * Math.floor(date / 20) * 5),
  );
  expect(mean(found.squares)).toBeGreaterThan(0.9);
  expect(mean(found.bestGuess)).toBeGreaterThan(0.9);
  expect(found).toMatchObject({ randomBaseline: 0.25, samples: 250 });
});

test("documents that are only like themselves score no better than chance", () => {
  // Were a document in the training folds too, its own quirks would give its epoch away.
  const random = seededRandom(3);
  const found = range(0, 10).map(() =>
    accuracy(() => range(0, 10).map(() => 1000 * random() ** 4), 20),
  );
  expect(mean(found.flatMap(({ squares }) => squares))).toBeLessThan(0.33);
});
