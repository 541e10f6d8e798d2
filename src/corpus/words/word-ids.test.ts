import { expect, test } from "vitest";
import { withWords, wordAt, wordId } from "./word-ids";

test("a word has the same id before and after the table is made", () => {
  const words = Array.from({ length: 500 }, (_, id) => (id % 50 === 3 ? "" : `wö${id}`));
  const asked = words.flatMap((word) => [word, `${word}!`]);
  expect(asked.map((word) => wordId({ words }, word))).toEqual(
    asked.map((word) => words.indexOf(word)),
  );
});

test("rare words are found as common ones are", () => {
  const lines = Array.from({ length: 70_000 }, (_, id) => `w${id}`).join("\n");
  for (const id of [0, 65_535, 65_536, 69_999]) {
    expect(wordId(withWords({}, lines), `w${id}`)).toBe(id);
    expect(wordAt(withWords({}, lines), id)).toBe(`w${id}`);
  }
  const among = withWords({}, lines);
  for (const absent of ["w", "w70000", "69999", "w69997\nw69998"])
    expect(wordId(among, absent)).toBe(-1);
  expect(wordAt(among, 70_000)).toBeUndefined();
});
