import { expect, test } from "vitest";
import { parseNumber } from "./typed-number";

test.each(["1e-5", "1E-05", "0.00001", "0,00001", ".00001", " 1.0e−5 "])(
  "%s is a share",
  (text) => {
    expect(parseNumber(text, { min: 0, max: 1, fractions: true })).toBe(1e-5);
  },
);

test.each(["", "7", "513", "12.5", "1,00", "1.000", "1e2", "0x20", "20 words"])(
  "%j is refused as a whole number from 8 to 512",
  (text) => expect(parseNumber(text, { min: 8, max: 512 })).toBeUndefined(),
);

test("years may be negative", () => expect(parseNumber("−44", {})).toBe(-44));

test("a year may be BC", () => {
  expect(
    ["44 BC", "-44", "79", "0", "1850s"].map((year) => parseNumber(year, { years: true })),
  ).toEqual([-44, -44, 79, undefined, undefined]);
});
