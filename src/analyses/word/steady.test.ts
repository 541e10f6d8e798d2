import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random";
import { steadied } from "./steady";

function path(xs) {
  const random = seededRandom(3);
  const noise = () => (random() - 0.5) * 0.2;
  return xs.map((x, at) => ({ x: x + noise(), y: noise(), year: 10 * at, trust: 1 }));
}

const length = (points) =>
  points
    .slice(1)
    .reduce((sum, { x, y }, at) => sum + Math.hypot(x - points[at].x, y - points[at].y), 0);

test("jitter about one place shrinks to almost nothing", () => {
  const still = path(new Array(16).fill(0));
  expect(length(steadied(still))).toBeLessThan(length(still) / 10);
});

test("a leap stays a leap, in its own period", () => {
  const xs = steadied(path([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])).map(({ x }) => x);
  expect(xs[5] - xs[4]).toBeGreaterThan(0.85);
});

test("a trend keeps its reach", () => {
  const xs = steadied(path([0, 1, 2, 3, 4, 5, 6, 7].map((at) => at / 7))).map(({ x }) => x);
  expect(xs[7] - xs[0]).toBeGreaterThan(0.8);
});

test("too short a path to tell noise from change is left as it is", () => {
  const short = path([0, 1, 0]);
  expect(short).toMatchObject(steadied(short));
});
