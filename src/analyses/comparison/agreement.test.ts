import { expect, test } from "vitest";
import { testEmbedding } from "../../model/test-embedding";
import { spaceOf } from "../../model/word-space";
import { compareNeighbours } from "./agreement";

const period = (...words) => words.map((word, rank) => [word, [1, rank / 10]]);
const marks = ({ neighbours }) =>
  neighbours.map(({ word, agreed }) => (agreed ? `*${word}` : word));

test("marks the neighbours that both models give", () => {
  const a = spaceOf(testEmbedding([period("gay", "merry", "bright", "lively")]));
  const b = spaceOf(testEmbedding([period("gay", "lively", "happy")]));
  const [row] = compareNeighbours([a, b], "gay");
  expect(row.sides.map(marks)).toEqual([
    ["merry", "bright", "*lively"],
    ["*lively", "happy"],
  ]);
  expect(row).toMatchObject({ label: "1900s", agreed: 1, possible: 2 });
});

test("a word that one model lacks is a gap, not a disagreement", () => {
  const a = spaceOf(testEmbedding([period("gay", "merry")]));
  const b = spaceOf(testEmbedding([period("merry", "happy")]));
  const [row] = compareNeighbours([a, b], "gay");
  expect(row.sides[1].neighbours).toEqual([]);
  expect(row.possible).toBe(0);
});

test("periods of different lengths are paired by their years", () => {
  const words = period("gay", "merry");
  const decades = testEmbedding([words, words, words]);
  const longer = testEmbedding([words, words]);
  Object.assign(longer.periods[0], { label: "1880-1899", from: 1880, to: 1899 });
  Object.assign(longer.periods[1], { label: "1900-1919", from: 1900, to: 1919 });
  const rows = compareNeighbours([spaceOf(decades), spaceOf(longer)], "gay");
  expect(rows.map(({ label, sides }) => [label, ...sides.map(Boolean)])).toEqual([
    ["1880-1899", false, true],
    ["1900s / 1900-1919", true, true],
    ["1910s / 1900-1919", true, true],
    ["1920s", true, false],
  ]);
});
