import { expect, it } from "vitest";
import { filterRows, mostStable, parseWordList, untested } from "./filter";

const row = (word, usesByCell, atMost, notes = []) => ({
  ...{ word, usesByCell, atMost, notes },
  uses: usesByCell.reduce((sum, uses) => sum + uses),
});
const ROWS = [
  row("the", [900, 900, 900], 0.01, ["common"]),
  row("wireless", [0, 30, 30], 0.05),
  row("o'clock", [20, 20, 20], 0.3),
  row("constructor", [90, 90, 90], 0.1),
];
const words = (rows) => rows.map(({ word }) => word);

it("filters by frequency, kind and part of a word", () => {
  expect(words(filterRows(ROWS, { leastUses: 100, without: ["common"] }))).toEqual(["constructor"]);
  expect(words(filterRows(ROWS, { search: " LESS" }))).toEqual(["wireless"]);
});

it("reads a list as people paste it, and names what was not tested", () => {
  const list = parseWordList('\ufeff"Wireless",\r\nO’clock; __proto__\t');
  expect(words(filterRows(ROWS, { words: list }))).toEqual(["wireless", "o'clock"]);
  expect(untested(ROWS, list)).toEqual(["__proto__"]);
});

it("calls stable only words that were there throughout, and common words last", () => {
  expect(words(mostStable(ROWS))).toEqual(["constructor", "o'clock", "the"]);
});
