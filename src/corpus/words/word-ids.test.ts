import { expect, test } from "vitest";
import { wordId } from "./word-ids";

test("a word has the same id before and after the table is made", () => {
  const words = Array.from({ length: 500 }, (_, id) => (id % 50 === 3 ? "" : `wö${id}`));
  const asked = words.flatMap((word) => [word, `${word}!`]);
  expect(asked.map((word) => wordId({ words }, word))).toEqual(
    asked.map((word) => words.indexOf(word)),
  );
});
