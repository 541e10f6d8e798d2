import { expect, test } from "vitest";
import { Documents } from "./documents";
import { overviewOf } from "./overview";
import { DECADES, divide, fitDivision } from "./periods";
import { parseDate } from "./read/dates/written-date";

function corpusOf(...documents) {
  return {
    documents: Documents.of(
      documents.map(([date, tokens = 1, facets = {}]) => ({
        name: date,
        date: parseDate(date),
        tokens,
        unknown: 0,
        facets,
      })),
    ),
  };
}

const labels = (corpus, division) => divide(corpus, division).periods.map(({ label }) => label);

test("periods are of any length, and only those with text exist", () => {
  const corpus = corpusOf(["1873"], ["1841"], ["1849"]);
  expect(labels(corpus, DECADES)).toEqual(["1840s", "1870s"]);
  expect([...divide(corpus, DECADES).periodOf]).toEqual([1, 0, 0]);
  expect(labels(corpus, { years: 1 })).toEqual(["1841", "1849", "1873"]);
  expect(labels(corpus, { years: 25 })).toEqual(["1825-1849", "1850-1874"]);
  expect(labels(corpus, { years: 1, boundaries: [1860, 1845] })).toEqual([
    "1841-1844",
    "1845-1859",
    "1860-1873",
  ]);
});

test("filters and exclusions leave documents out", () => {
  const corpus = corpusOf(["1841", 1, { genre: "fic" }], ["1851", 1, { genre: "news" }], ["1861"]);
  expect(labels(corpus, { years: 10, filters: { genre: ["fic", ""] } })).toEqual([
    "1840s",
    "1860s",
  ]);
  expect(labels(corpus, { years: 10, filters: { constructor: [""] }, excluded: ["1851"] })).toEqual(
    ["1840s", "1860s"],
  );
});

test("a document that spans periods is reported, and placed only on request", () => {
  const corpus = corpusOf(["1850s"], ["1857"]);
  expect(divide(corpus, { years: 5 })).toMatchObject({
    straddling: [0],
    periodOf: Int32Array.of(-1, 0),
  });
  expect(labels(corpus, { years: 5, straddling: "middle" })).toEqual(["1850-1854", "1855-1859"]);
});

test("files that are dated by long ranges become the periods", () => {
  const corpus = corpusOf(["1850-1874"], ["1875-1899"], ["1925-1949"]);
  expect(labels(corpus, fitDivision(corpus, DECADES))).toEqual([
    "1850-1874",
    "1875-1899",
    "1925-1949",
  ]);
});

test("the overview points out thin and lopsided periods, and how to merge them", () => {
  const corpus = corpusOf(["1841", 300], ["1851", 30_000], ["1861", 50_000], ["1891", 40_000]);
  const { periods, years, lopsided, merged } = overviewOf(corpus, DECADES);
  expect(years).toEqual([1841, 1891]);
  expect(periods.map(({ thin }) => thin)).toEqual([true, false, false, false]);
  expect(lopsided).toEqual([{ large: "1850s", small: "1840s", times: 100 }]);
  expect(labels(corpus, merged)).toEqual(["1840-1859", "1860s", "1890s"]);
});

test("periods reach across the turn of the era", () => {
  const dated = (...dates) => corpusOf(...dates.map((date) => [date]));
  const corpus = dated("431 BC", "44 BC", "1 BC", "AD 1", "AD 79", "120");
  expect(labels(corpus, { years: 100 })).toEqual(["500-401 BC", "100-1 BC", "AD 1-99", "100-199"]);
  expect(labels(corpus, { years: 1, boundaries: [-27, 15] })).toEqual([
    "431-28 BC",
    "27 BC-AD 14",
    "AD 15-120",
  ]);
  expect(labels(dated("431 BC", "44 BC"), { years: 1, boundaries: [-100] })).toEqual([
    "431-101 BC",
    "100-44 BC",
  ]);
});
