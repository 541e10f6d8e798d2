import { expect, test } from "vitest";
import { alignPeriods } from "./procrustes";

const period = (label, words, rows) => ({
  label,
  words: Int32Array.from(words),
  vectors: Float32Array.from(rows.flat()),
});

test("a turned period is turned back, over an empty one, with the words that only it has", () => {
  const periods = [
    period(
      "a",
      [0, 1, 2],
      [
        [1, 0, 0],
        [0, 2, 0],
        [1, 1, 1],
      ],
    ),
    period("b", [], []),
    period(
      "c",
      [2, 3, 0, 1],
      [
        [-1, 1, 1],
        [0, 0, 5],
        [0, 1, 0],
        [0, 0, 2],
      ],
    ),
  ];
  const aligned = alignPeriods({ dimensions: 3, words: [], aligned: false, periods });
  [1, 1, 1, 0, 5, 0, 1, 0, 0, 0, 2, 0].forEach((value, i) =>
    expect(aligned.periods[2].vectors[i]).toBeCloseTo(value, 5),
  );
  expect(aligned.aligned).toBe(true);
});

test("periods with no word in common are refused", () => {
  const periods = [period("1850s", [0], [[1, 0]]), period("1860s", [1], [[1, 0]])];
  expect(() => alignPeriods({ dimensions: 2, words: [], aligned: false, periods })).toThrow(
    "1850s and 1860s have no word in common",
  );
});
