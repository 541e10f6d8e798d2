import { expect, test } from "vitest";
import { formatDate, fromSerial, parseDate } from "./written-date";

test.each(
  Object.entries({
    "1853": [
      "1853",
      " 1853.0",
      "1,853",
      "c. 1853",
      "[1853?]",
      "02/04/1853",
      "１８５３",
      "London, 1853",
    ],
    "1850s": ["1850s", "1850's", "1850S", "1850-1859", "1850–59", "185-", "the 1850s"],
    "1850-1874": ["1850-1874", "1850 to 1874", "1850/1874"],
    "1853-04": ["1853-04", "April 1853", "185304"],
    "1853-04-02": [
      "1853-04-02",
      "2 April 1853",
      "Saturday, April 2nd, 1853",
      "02.04.1853",
      "18530402",
      "1853/4/2",
      "1853-04-02T10:00:00Z",
      "02-Apr-1853",
      "2 avril 1853",
    ],
    "1853-04-22": ["22/04/1853", "4/22/1853 0:00", "22041853"],
  }),
)("reads the ways of writing %s", (expected, spellings) => {
  for (const written of spellings) expect(formatDate(parseDate(written)), written).toBe(expected);
});

test("gives no date where the year is in doubt", () => {
  for (const written of [
    "",
    "02/04/53",
    "Apr-53",
    "53",
    "n.d.",
    "before 1853",
    "1853 or 1901",
    "7231",
    "1859-1850",
  ])
    expect(parseDate(written), written).toBeUndefined();
});

test("reads the numbers that spreadsheets and databases keep dates as", () => {
  expect(fromSerial("19451")).toBe("1953-04-02");
  expect(fromSerial("-3684268800000")).toBe("1853-04-02");
  expect(fromSerial("1853")).toBeUndefined();
});
