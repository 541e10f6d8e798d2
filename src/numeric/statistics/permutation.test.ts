import { describe, expect, it } from "vitest";
import { seededRandom } from "../random";
import { addRow, centreRows, dotRows, zeroRows } from "../rows";
import {
  centred,
  distanceMoments,
  leastP,
  scatterOf,
  scoreMoments,
  upperTail,
} from "./permutation";

function skewedRows(count, width) {
  const random = seededRandom(count);
  const rows = zeroRows(count, width);
  rows.values.forEach((_, i) => (rows.values[i] = random() ** 3));
  centreRows(rows);
  return rows;
}

function* permutations(values) {
  if (values.length === 0) yield [];
  for (const [i, value] of values.entries())
    for (const rest of permutations(values.toSpliced(i, 1))) yield [value, ...rest];
}

const moment = (values, power) => values.reduce((sum, x) => sum + x ** power, 0) / values.length;

describe.each([
  ["a step", [0, 0, 1, 1, 1, 1, 1]],
  ["a trend", [0, 1, 1, 2, 5, 5, 9]],
])("moments for %s", (_, values) => {
  const labels = centred(values.map((value) => ({ value, count: 1 })));
  const orders = [...permutations(labels.map(({ value }) => value))];

  it("are those of the distance over all permutations", () => {
    const rows = skewedRows(7, 5);
    const { variance, third, own } = distanceMoments(labels, scatterOf(rows));
    const all = orders.map((order) => {
      const gap = zeroRows(1, 5);
      order.forEach((a, i) => addRow(gap, 0, rows, i, a));
      const noise = order.reduce((sum, a, i) => sum + own(a) * dotRows(rows, i, rows, i), 0);
      return dotRows(gap, 0, gap, 0) - noise;
    });
    expect(moment(all, 1)).toBeCloseTo(0, 9);
    expect(moment(all, 2) / variance).toBeCloseTo(1, 9);
    expect(moment(all, 3) / third).toBeCloseTo(1, 9);
  });

  it("are those of the score over all permutations", () => {
    const scores = [...skewedRows(7, 1).values];
    const { variance, third } = scoreMoments(labels, 7 * moment(scores, 2), 7 * moment(scores, 3));
    const all = orders.map((order) => order.reduce((sum, a, i) => sum + a * scores[i], 0));
    expect(moment(all, 2) / variance).toBeCloseTo(1, 9);
    expect(moment(all, 3) / third).toBeCloseTo(1, 9);
  });
});

it("gives chi-squared's tail from its moments", () => {
  // With 10 degrees of freedom, 29.588 is the 0.001 point.
  expect(upperTail(29.588 - 10, { variance: 20, third: 80 }, 0.1)).toBeCloseTo(0.001, 6);
});

it("finds nothing where nothing varies", () => {
  expect(upperTail(0, { variance: 0, third: 0 }, 0.1)).toBe(1);
});

it("counts the ways to deal labels", () => {
  expect(1 / leastP([3, 3])).toBeCloseTo(20);
  expect(1 / leastP([2, 0, 2, 1])).toBeCloseTo(30);
});
