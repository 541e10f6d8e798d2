import { expect, it } from "vitest";
import { seededRandom } from "../../numeric/random";
import { zeroRows } from "../../numeric/rows";
import { distanceOf, pointSetOf, splitAt, sumCells } from "./point-sets";
import { pointsOf } from "./points";
import { EDGE, REACH } from "./sample";

it.each([1, 2])("sums contexts as plain arithmetic does, with %i tables", (count) => {
  const random = seededRandom(count);
  const [width, reach, rows, uses] = [48, 7, 50, 900];
  const noise = (length) => Float32Array.from({ length }, () => random() - 0.5);
  const tables = Array.from({ length: count }, () => noise(rows * width));
  const centre = Float64Array.from(noise(width));
  const words = Uint16Array.from({ length: uses * 2 * REACH }, () =>
    random() < 0.1 ? EDGE : 60 * random(),
  );
  const expected = (use, hands) => {
    const sum = Array.from(centre, (value) => (hands.length > 1 ? -value : 0));
    for (const hand of hands)
      for (let k = 0; k < reach; k++) {
        const word = words[(2 * use + hand) * REACH + k];
        if (word < rows)
          sum.forEach((_, i) => (sum[i] += tables[hand % count][word * width + i] / (k + 1)));
      }
    return sum.map((value) => expect.closeTo(value / Math.hypot(...sum), 5));
  };
  for (const hand of [undefined, 0, 1]) {
    const { values } = pointsOf({ words }, { width, reach, tables, centre }, { hand });
    for (const use of [0, 1, uses - 1])
      expect([...values.subarray(use * width, (use + 1) * width)]).toEqual(
        expected(use, hand === undefined ? [0, 1] : [hand]),
      );
  }
});

it.each([0, 0.5, 1.2])("measures an angle of %f without bias, within its interval", (angle) => {
  const random = seededRandom(1);
  const truth = Math.sqrt(1 - Math.cos(angle));
  const found = Array.from({ length: 200 }, () => {
    const cells = Array.from({ length: 100 }, (_, unit) => Number(unit >= 30));
    const points = zeroRows(cells.length, 16);
    points.values.forEach((_, at) => (points.values[at] = 2 * (random() - 0.5)));
    cells.forEach((cell, unit) => {
      points.values[16 * unit] += Math.cos(cell * angle);
      points.values[16 * unit + 1] += Math.sin(cell * angle);
    });
    const set = pointSetOf({ cells, ends: cells.map((_, unit) => unit + 1) }, points);
    const sums = sumCells(set, 2);
    return distanceOf(set, sums, splitAt(sums, 1), 0);
  });
  const covered = found.filter(({ atLeast, atMost }) => atLeast <= truth && truth <= atMost);
  expect(covered.length).toBeGreaterThan(0.93 * found.length);
  expect(found.map(({ size }) => size).sort((a, b) => a - b)[100]).toBeCloseTo(truth, 1);
});
