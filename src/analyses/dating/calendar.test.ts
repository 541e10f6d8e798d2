import { expect, test } from "vitest";
import { calendarOf, estimateFrom } from "./calendar";
import { datedText } from "./test-texts";

const texts = await datedText([1903, 1912, 1957].map((year) => [year, "some words"]));
const calendar = calendarOf(texts);

test("offers only years that lie in a period and within the documents' span", () => {
  expect([calendar.years[0], calendar.years.at(-1)]).toEqual([1903, 1957]);
  expect(calendar.years).not.toContain(1930);
});

test("guesses a likely year, not the unlikely median between two likely times", () => {
  const odds = Float64Array.from(
    calendar.years,
    (y) => ({ 1903: 0.4, 1915: 0.11, 1957: 0.49 })[y] ?? 0,
  );
  expect(estimateFrom(calendar, odds)).toMatchObject({
    year: 1957,
    interval: { from: 1903, to: 1957 },
    periods: [0.4, 0.11, 0.49].map((probability) => ({ probability })),
  });
});
