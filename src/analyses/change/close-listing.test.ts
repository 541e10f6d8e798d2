import { expect, test } from "vitest";
import { jointScore, withMeasure } from "./close-listing";

const read = (kind, size, atLeast, score = 0.5) =>
  withMeasure({ kind, score }, { size, atLeast, likeness: 0.8 }, "english");

test("an encoder can deny a change of meaning, but not declare one", () => {
  expect(read("meaning", 0.05, 0).kind).toBe("topic");
  expect(read("meaning", 0.3, 0).kind).toBe("meaning");
  for (const kind of ["topic", "phrase", "name", "noise"])
    expect(read(kind, 0.3, 0.2).kind).toBe(kind);
});

test("a score needs the encoder to see a move, and rises with either measure", () => {
  expect(read("meaning", 0, 0, 0.9).score).toBe(0);
  const scores = [
    [0.1, 0],
    [0.2, 0],
    [0.2, 0.5],
    [0.3, 0.5],
  ].map(([size, own]) => read("topic", size, 0, own).score);
  expect([...new Set(scores)].sort()).toEqual(scores);
});

test("a word of several senses counts for more, and one that the encoder hardly knows for less", () => {
  const [one, several, unknown] = [0.95, 0.7, 0.4].map((likeness) =>
    jointScore(0.5, 0.2, { likeness }),
  );
  expect(several).toBeGreaterThan(one);
  expect(unknown).toBeLessThan(one);
});
