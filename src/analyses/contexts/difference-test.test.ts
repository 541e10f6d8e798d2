import { describe, expect, it } from "vitest";
import { seededRandom } from "../../numeric/random";
import { zeroRows } from "../../numeric/rows";
import { pBetweenGroups, pOverTime } from "./difference-test";

const WIDTH = 12;

/** Units whose noise follows from their weight, moved along the first axis by `shift`. */
function usage(random, cells, { shift = () => 0, weight = () => 1, odd = () => 0 } = {}) {
  const noise = (cell) => (random() + random() - 1) / Math.sqrt(weight(cell));
  const means = zeroRows(cells.length, WIDTH);
  cells.forEach((cell, unit) => {
    for (let i = 0; i < WIDTH; i++)
      means.values[unit * WIDTH + i] = noise(cell) + (i === 0 ? shift(cell) : 0);
  });
  const oddness = cells.map((cell) => noise(cell) + odd(cell));
  return { cells, means, weights: cells.map(weight), oddness };
}

const cellsOf = (sizes) => sizes.flatMap((size, cell) => new Array(size).fill(cell));
const overTime = (of) => pOverTime(of, [0, 10, 20, 30], [1, 2, 3]);

function expectCalibrated(draw) {
  const random = seededRandom(1);
  const ps = Array.from({ length: 600 }, () => draw(random));
  const share = (level) => ps.filter((p) => p <= level).length / ps.length;
  expect(share(0.05)).toBeGreaterThan(0.015);
  expect(share(0.05)).toBeLessThan(0.085);
  expect(share(0.001)).toBeLessThan(0.007);
}

describe("over time", () => {
  it("keeps its level where nothing changed", () =>
    expectCalibrated((random) => overTime(usage(random, cellsOf([10, 10, 10, 10])))));

  it("keeps its level when one period is far larger, and has shorter documents", () => {
    const weight = (cell) => (cell === 3 ? 1 : 8);
    expectCalibrated((random) => overTime(usage(random, cellsOf([6, 6, 6, 80]), { weight })));
  });

  it.each([["shift"], ["odd"]])("finds a change in %s", (kind) => {
    const changed = usage(seededRandom(2), cellsOf([20, 20, 20, 20]), { [kind]: (c) => +(c > 1) });
    expect(overTime(changed)).toBeLessThan(1e-6);
  });

  it("claims no more than three documents a side can show", () => {
    const apart = usage(seededRandom(3), cellsOf([3, 3]), { shift: (cell) => 100 * cell });
    expect(pOverTime(apart, [0, 10], [1])).toBeGreaterThan(0.0999);
  });
});

describe("between groups", () => {
  it.each([
    ["the groups' shares change", [18, 3, 10, 10, 3, 18]],
    ["each cell is one document", new Array(40).fill(1)],
  ])("takes no change over time for a difference when %s", (_, sizes) => {
    const shift = (cell) => 3 * (cell >> 1);
    expectCalibrated((random) =>
      pBetweenGroups(usage(random, cellsOf(sizes), { shift, odd: shift }), random),
    );
  });

  it("finds a difference beneath a larger change over time", () => {
    const random = seededRandom(4);
    const shift = (cell) => 5 * (cell >> 1) + (cell % 2);
    const differing = usage(random, cellsOf([18, 6, 12, 12, 6, 18]), { shift });
    expect(pBetweenGroups(differing, random)).toBeLessThan(1e-5);
  });
});
