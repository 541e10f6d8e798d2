import { expect, test } from "vitest";
import { datesFromNames } from "./name-dates";
import { formatDate } from "./written-date";

function dates(paths, yearInName = "ask") {
  const found = datesFromNames(
    paths.map((path) => ({ path })),
    yearInName,
  );
  return found.map((one) =>
    one.date ? formatDate(one.date) : `? ${one.candidates.map(formatDate)}`,
  );
}

test.each([
  ["1850s.txt.gz", "1850s"],
  ["1850-1859.txt", "1850s"],
  ["news_1850_1874.TXT", "1850-1874"],
  ["fic_1853_7231.txt", "1853"],
  ["Times 1853-04-02.txt", "1853-04-02"],
  ["02.04.1853.txt", "1853-04-02"],
  ["letter 2 April 1853.txt", "1853"],
  ["0002647_18530402_0003.xml", "1853-04-02"],
  ["1853-17.txt", "1853"],
  ["corpus 1800-1900/1850s/letters/a.txt", "1850s"],
  ["export-2021/1853.txt", "1853"],
  ["1850s/fic_1853_1999.txt", "1853"],
  ["tmp1853x/notes.txt", "? "],
  ["ENG18652.txt", "? "],
  ["fic_1853_1999.txt", "? 1853,1999"],
  ["1850s/1901.txt", "? 1850s,1901"],
  ["news_1801/page_1984d488.txt", "1801"],
  ["news_1801/x7k1984q2z.txt", "1801"],
  ["news_1801/550e8400-e29b-1984-a716-446655440000.txt", "1801"],
  ["news_1801/zq1984.txt", "? 1801,1984"],
  ["c1731e0f.txt", "? 1731"],
  ["Box 1200.txt", "? 1200"],
  ["p1456.txt", "? 1456"],
  ["IMG_2019.txt", "? 2019"],
  ["1853 p1456.txt", "1853"],
  ["1850s/Box 1200/a.txt", "1850s"],
  ["letters_1850/scan_2019-03-04.txt", "1850"],
  ["letters_1850/20190305.txt", "? 1850,2019-03-05"],
  ["dickens1853v2.txt", "1853"],
  ["02dec1853.txt", "1853"],
  ["1853-02-31.txt", "? "],
  ["صحيفة ١٩٥٢.txt", "1952"],
  ["cicero_63BC.txt", "63 BC"],
  ["1200 B.C..txt", "1200 BC"],
  ["5th century BC/herodotus 2.txt", "500-401 BC"],
  ["pliny AD 79.txt", "AD 79"],
  ["caesar_-50.txt", "50 BC"],
  ["notes -1853.txt", "1853"],
  ["ad_12.txt", "? "],
  ["1363 AH.txt", "1944"],
])("%s is %s", (path, date) => expect(dates([path])).toEqual([date]));

test("the other names show which of two numbers is the year", () => {
  expect(dates(["fic_1853_1999.txt", "mag_1901_7231.txt"])).toEqual(["1853", "1901"]);
  expect(dates(["1999-1853.txt", "7231-1901.txt", "1200-1853.txt"])).toEqual([
    "1853",
    "1901",
    "1853",
  ]);
});

test("where they do not, the user's choice does", () => {
  expect(dates(["a_1853_1999.txt", "a_1854_1870.txt"], "last")).toEqual(["1999", "1870"]);
});

test("a serial number is no year, even as it passes 1000", () => {
  const numbered = (folder) =>
    Array.from({ length: 1900 }, (_, at) => `${folder}/doc${at + 1}.txt`);
  expect(new Set(dates(numbered("1850s")))).toEqual(new Set(["1850s"]));
  expect(dates(numbered("texts")).filter((date) => !date.startsWith("?"))).toEqual([]);
});

test("among hashes, one of digits alone is no date", () => {
  const names = ["19840412", "ab12cd3e", "656c1731"].map((hash) => `news_1801/book_${hash}.txt`);
  expect(dates(names)).toEqual(["1801", "1801", "1801"]);
});
