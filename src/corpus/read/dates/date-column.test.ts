import { expect, test } from "vitest";
import { dateColumn } from "./date-column";
import { formatDate, parseDate } from "./written-date";

test.each([
  ["19451 19452", "1953-04-02 1953-04-03"],
  ["19451 1853", "1953-04-02 ?"],
  ["1853 1854 18555", "1853 1854 ?"],
  ["1454112000000 1104624000000 -3684268800000", "2016-01-30 2005-01-02 1853-04-02"],
  ["189302400000 157766400000 86400000", "1976-01-01 1975-01-01 1970-01-02"],
  ["1454112000 1104624000 0", "2016-01-30 2005-01-02 ?"],
  ["1454112000000000000", "2016-01-30"],
  ["199604021030 185304021200", "1996-04-02 1853-04-02"],
  ["1996040210 1997123123", "1996-04-02 1997-12-31"],
  ["1.45411E+12 1899-12-30", "2016-01-29 ?"],
  ["-44 8 120", "44_BC AD_8 120"],
  ["1953 53", "1953 ?"],
  ["1709/10 1711/12", "1710 1712"],
  ["2009/09 2009/10", "2009-09 2009-10"],
])("a column of %s is read as %s", (column, expected) => {
  const cells = column.split(" ");
  const dates = cells.map(dateColumn(cells)).map(parseDate);
  expect(dates.map((date) => (date ? formatDate(date).replace(" ", "_") : "?")).join(" ")).toBe(
    expected,
  );
});

test("a heading may name the era", () => {
  expect(parseDate(dateColumn([], "Year (BC)")("1200"))).toEqual({ from: -1200, to: -1200 });
  expect(parseDate(dateColumn([], "date_AH")("1363"))).toEqual({ from: 1944, to: 1944 });
});
