import { describe, expect, test } from "vitest";
import { growthRatio } from "./growth-ratio";
import { leastSquares, longestStraightStretch } from "./least-squares";
import { kendall, spearman } from "./rank-correlation";
import { runsTest } from "./runs";
import { welchTest } from "./welch";

// Expected values are SciPy's: ttest_ind(equal_var=False), linregress, spearmanr and kendalltau.
const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 7)]));

const YEARS = [1900, 1901, 1902, 1905, 1906, 1907, 1910, 1911];
const RISING = [1.2, 1.9, 1.4, 2.8, 2.1, 3.5, 3.3, 4.0];
const TIED = [0, 0, 1, 0, 2, 2, 1, 3];
const CONSTANT = YEARS.map(() => 0.1);

describe("Welch's test", () => {
  test.each([
    [
      [3.1, 2.8, 3.6, 3.3, 2.9, 3.0, 3.4],
      [3.9, 4.4, 3.2, 5.1, 4.0],
      2.9132482997,
      4.9822371753,
      0.0334150533,
    ],
    [[2, 2, 2], [1, 4, 4, 7], 1.6329931619, 3, 0.2009762262],
    [[1, 2], [4, 9], 1.9611613514, 1.0798722045, 0.2856363232],
  ])("%j against %j", (a, b, t, degrees, p) => {
    expect(welchTest(a, b)).toEqual(near({ t, degrees, p }));
    expect(welchTest(b, a)).toEqual(near({ t: -t, degrees, p }));
  });

  test("says nothing of one value, or of two constant samples", () => {
    expect(welchTest([1], RISING)).toBeNull();
    expect(welchTest(CONSTANT, [0, 0, 0])).toBeNull();
  });
});

describe("the runs test", () => {
  test("agrees with a count of all the orders, ties with the median included", () => {
    for (const [size, above] of [
      [10, 5],
      [9, 4],
      [8, 2],
    ]) {
      const orders = Array.from({ length: 2 ** size }, (_, bits) =>
        bits.toString(2).padStart(size, "0"),
      )
        .filter((order) => order.replaceAll("0", "").length === above)
        .map((order) => ({ order, runs: order.match(/0+|1+/g).length }));
      for (const { order, runs } of orders) {
        const p = orders.filter((other) => other.runs <= runs).length / orders.length;
        const expected = orders.reduce((sum, other) => sum + other.runs, 0) / orders.length;
        expect(runsTest([...order].map(Number))).toMatchObject(near({ runs, p, expected }));
      }
    }
  });

  test("marks the values above the median, and keeps its precision on a long series", () => {
    expect(runsTest(TIED).signs).toBe("----++-+");
    const { p } = runsTest(Array.from({ length: 60 }, (_, i) => i));
    expect(p * 118264581564861424).toBeCloseTo(2, 6);
  });

  test("says nothing of a short or constant series", () => {
    expect(runsTest([1, 2, 3])).toBeNull();
    expect(runsTest(CONSTANT)).toBeNull();
  });
});

describe("least squares", () => {
  test.each([
    [RISING, 0.2316017316, -438.7341991342, 0.8377750264, 0.0014242214, 1.1996536797],
    [TIED, 0.2056277056, -390.6471861472, 0.5502713249, 0.0351295233, 3.9913419913],
  ])("through %j", (values, slope, intercept, explained, p, squares) => {
    expect(leastSquares(YEARS, values)).toEqual(near({ slope, intercept, explained, p, squares }));
  });

  test("an exact line is significant, and a constant or a pair is not tested", () => {
    expect(leastSquares(YEARS, YEARS)).toMatchObject(near({ p: 0, squares: 0 }));
    expect(leastSquares(YEARS, CONSTANT)).toBeNull();
    expect(leastSquares([1, 2], [1, 2])).toBeNull();
  });

  test("finds the stretch that a line fits", () => {
    const values = [90, -90, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -90, 90];
    expect(longestStraightStretch([...values.keys()], values)).toEqual([2, 11]);
    expect(longestStraightStretch(YEARS, CONSTANT)).toBeNull();
  });
});

describe("the growth ratio", () => {
  test("divides each step by the next", () => {
    // No turn where 10/3 are expected, with a variance of 83/90: z = -2.9504.
    const doubling = growthRatio([1, 2, 4, 8, 16, 32, 64]);
    expect(doubling).toMatchObject({ ratios: [0.5, 0.5, 0.5, 0.5, 0.5], median: 0.5, turns: 0 });
    expect(doubling.p).toBeCloseTo(0.00159, 5);
  });

  test("passes over equal neighbours", () => {
    expect(growthRatio(TIED)).toMatchObject({ ratios: [-1, -0.5, -2, -0.5], mean: -1, turns: 4 });
    expect(growthRatio(CONSTANT)).toBeNull();
    expect(growthRatio([1, 2])).toBeNull();
  });
});

describe("rank correlations", () => {
  const steps = [1, 1, 2, 2, 3, 3, 3, 4];
  const forty = Array.from({ length: 40 }, (_, i) => i);
  test.each([
    ["Spearman", spearman, YEARS, RISING, 0.9285714286, 0.0008629682],
    ["Spearman, tied", spearman, YEARS, TIED, 0.803020093, 0.0163959362],
    ["Spearman, both tied", spearman, steps, TIED, 0.9166666667, 0.0013578438],
    ["Spearman, short", spearman, [1, 2, 3], [1, 3, 2], 0.5, 0.6666666667],
    ["Kendall", kendall, YEARS, RISING, 0.7857142857, 0.0055059524],
    ["Kendall, tied", kendall, YEARS, TIED, 0.6698938453, 0.0277493042],
    ["Kendall, both tied", kendall, steps, TIED, 0.8695652174, 0.0069519472],
    ["Kendall, short", kendall, [1, 2, 3], [1, 3, 2], 0.3333333333, 1],
    [
      "Kendall, long",
      kendall,
      forty,
      forty.map((i) => ((i * 17) % 41) + i / 3.1),
      0.2,
      0.0691311971,
    ],
  ])("%s", (_, correlate, x, y, coefficient, p) => {
    expect(correlate(x, y)).toEqual(near({ coefficient, p }));
  });

  test("three values in order are no proof of a trend", () => {
    expect(spearman([1, 2, 3], [4, 5, 6]).p).toBeCloseTo(1 / 3);
    expect(kendall([1, 2, 3], [4, 5, 6]).p).toBeCloseTo(1 / 3);
  });

  test.each([spearman, kendall])("say nothing of a constant series or a pair", (correlate) => {
    expect(correlate(YEARS, CONSTANT)).toBeNull();
    expect(correlate([1, 2], [1, 2])).toBeNull();
  });
});
