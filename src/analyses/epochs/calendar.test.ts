import { expect, test } from "vitest";
import { Documents } from "../../corpus/documents";
import { spanLabel } from "../../corpus/years";
import { calendarOf } from "./calendar";

function calendar(...documents) {
  const corpus = {
    documents: Documents.of(
      documents.map(([from, to = from, tokens = 100]) => ({
        name: "",
        date: { from, to },
        tokens,
      })),
    ),
  };
  const { dates, dateOf, ...rest } = calendarOf(corpus, () => true);
  return { labels: dates.map(spanLabel), dateOf: [...dateOf], ...rest };
}

test("missing years are gaps", () => {
  expect(calendar([1903], [1900], [1901], [1900])).toEqual({
    labels: ["1900", "1901", "1903"],
    dateOf: [2, 0, 1, 0],
    coarse: false,
    words: [200, 100, 100],
    vague: 0,
    thin: [],
  });
});

test("a year of a few lines is left out, unless the others are as small", () => {
  const among = (words) => calendar([1900, 1900, words], [1901, 1901, 12], [1902, 1902, words]);
  expect(among(5000)).toMatchObject({ dateOf: [0, -1, 1], thin: [{ from: 1901 }] });
  expect(among(50).dateOf).toEqual([0, 1, 2]);
});

test("one file a decade is coarse, whether it is named 1850s or 1850", () => {
  expect(calendar([1850, 1859], [1860, 1869]).coarse).toBe(true);
  expect(calendar([1850], [1860], [1870]).coarse).toBe(true);
});

test("a few vague documents are left out of a yearly timeline, and counted", () => {
  expect(calendar([1900], [1901], [1900, 1909, 10])).toMatchObject({
    dateOf: [0, 1, -1],
    vague: 1,
  });
});

test("where much is dated by decade, years join their decades", () => {
  expect(calendar([1850, 1859], [1853], [1864], [1867])).toMatchObject({
    labels: ["1850–1859", "1860–1869"],
    dateOf: [0, 0, 1, 1],
  });
});

test("ranges of unequal length, or that share an end, stay apart", () => {
  expect(calendar([1700, 1799, 10], [1800, 1810], [1810, 1820]).labels).toEqual([
    "1700–1799",
    "1800–1810",
    "1811–1820",
  ]);
});
