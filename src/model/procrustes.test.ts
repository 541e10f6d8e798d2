import { expect, test } from "vitest";
import { dot } from "../numeric/vectors";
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

test("lengths and angles are kept where few words are shared", () => {
  const rows = [
    [1, 2, 0, 0],
    [0, 0, 3, 1],
    [0, 1, 0, -2],
  ];
  const periods = [period("a", [0], [[0, 0, 0, 1]]), period("b", [0, 1, 2], rows)];
  const { vectors } = alignPeriods({ dimensions: 4, words: [], aligned: false, periods })
    .periods[1];
  const turned = rows.map((_, row) => vectors.subarray(4 * row, 4 * row + 4));
  expect(turned[0][3]).toBeCloseTo(Math.sqrt(5), 4);
  for (const [a, b] of [
    [0, 1],
    [1, 1],
    [1, 2],
    [2, 2],
  ])
    expect(dot(turned[a], turned[b])).toBeCloseTo(dot(rows[a], rows[b]), 4);
});

test("a word that the last period lacks anchors a period that is turned onto the mean", () => {
  const periods = [
    period(
      "a",
      [0, 1],
      [
        [1, 0],
        [0, 1],
      ],
    ),
    period("b", [0], [[1, 0]]),
    period("c", [1], [[2, 0]]),
  ];
  const aligned = alignPeriods({ dimensions: 2, words: [], aligned: false, periods }, "mean");
  expect(aligned.periods[2].vectors[1]).toBeCloseTo(2, 4);
});
