import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random";
import { growForest, votes } from "./forest";

function quadrants(count, seed) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: count }, () => new Float32Array(4).map(() => random() - 0.5));
  return { rows, labels: rows.map(([x, y]) => Number(x * y > 0)) };
}

test("learns a rule that no single feature shows", () => {
  const forest = growForest(quadrants(600, 1), 40, 1);
  const { rows, labels } = quadrants(300, 2);
  const right = rows.filter((row, index) => votes(forest, row, 2)[labels[index]] > 0.5);
  expect(right.length).toBeGreaterThan(270);
});

test("repeats from its seed", () => {
  const grow = (seed) => growForest(quadrants(50, 1), 3, seed);
  expect(grow(1)).toEqual(grow(1));
  expect(grow(1)).not.toEqual(grow(2));
});

test("ends where rows are alike and classes differ", () => {
  const rows = Array.from({ length: 20 }, () => new Float32Array(3));
  const forest = growForest({ rows, labels: rows.map((_, index) => Number(index > 2)) }, 20, 1);
  expect([...votes(forest, rows[0], 2)]).toEqual([0, 1]);
});
