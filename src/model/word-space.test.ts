import { expect, test } from "vitest";
import { seededRandom } from "../numeric/random";
import { cosine } from "../numeric/vectors";
import { testEmbedding } from "./test-embedding";
import { spaceOf } from "./word-space";

const space = spaceOf(
  testEmbedding([
    [
      ["gay", [2, 0]],
      ["merry", [9, 1], 7],
      ["constructor", [0, 3]],
    ],
    [
      ["constructor", [0, 1]],
      ["merry", [1, 0]],
    ],
  ]),
);

test("a period that lacks a word has no vector, count or neighbours for it", () => {
  expect(space.vector("gay", 1)).toBeUndefined();
  expect(space.count("gay", 1)).toBe(0);
  expect(space.neighbours("gay", 1)).toEqual([]);
  expect(space.neighbours("merry", 1).map(({ word }) => word)).toEqual(["constructor"]);
  expect(space.has("__proto__")).toBe(false);
});

test("a filter takes effect before the list is cut", () => {
  expect(space.neighbours("gay", 0, 1)).toMatchObject([{ word: "merry", count: 7 }]);
  expect(space.neighbours("gay", 0, 1, (_, count) => count > 7)[0].word).toBe("constructor");
});

test("neighbours equal a full sort by cosine", () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 300 }, (_, index) => [
    `w${index}`,
    Array.from({ length: 11 }, () => (random() - 0.5) * (1 + index)),
  ]);
  const query = Float32Array.from(rows[0][1]);
  const expected = rows
    .slice(1)
    .map(([word, vector]) => ({ word, similarity: cosine(query, Float32Array.from(vector)) }))
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, 10);
  const found = spaceOf(testEmbedding([rows])).neighbours("w0", 0);
  expect(found.map(({ word }) => word)).toEqual(expected.map(({ word }) => word));
  expect(found[9].similarity).toBeCloseTo(expected[9].similarity, 5);
});
