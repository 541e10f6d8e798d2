import { expect, it } from "vitest";
import { scoreOf, weighted } from "./score";

const NONE = [0, 0];

function standing({ size = 0.5, all = size, register = 0, oddShares = NONE, ...own } = {}) {
  const setAside = { name: NONE, repeated: NONE, phrase: NONE };
  const free = { size, atLeast: size / 2, units: [50, 50], variety: 1, frame: 0, setAside, ...own };
  return { test: { all: { size: all }, free, oddShares }, q: 0, notes: [], register };
}
const score = (options) => scoreOf(standing(options));

it("does not mark a word down for being learned", () => {
  expect(score({ register: 2 })).toBe(score({ register: 0 }));
});

it("lets a plain word's slight move count for more, but never for as much as a large one", () => {
  expect(weighted(0.3, 1, -2)).toBeGreaterThan(weighted(0.4, 1, 0));
  expect(weighted(0.6, 1, -3)).toBeLessThan(weighted(0.7, 1, 2));
  expect(weighted(0.8, 1, -2)).toBe(0.8);
  expect(weighted(0, 3, -2)).toBe(0);
});

it("gives nothing for a move that only the setting aside has made", () => {
  expect(score({ size: 0.7, all: 0.2 })).toBe(score({ size: 0.2 }));
});

it("counts a new construction for more, and worse scans on one side for less", () => {
  expect(score({ frame: 0.8 })).toBeGreaterThan(score({ frame: 0.3 }));
  expect(score({ oddShares: [0.2, 0.02] })).toBeLessThan(score({ oddShares: [0.2, 0.2] }));
});
