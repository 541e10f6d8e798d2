import { expect, it } from "vitest";
import { anyOf, bothOf, qValues } from "./false-discovery";

it("gives Benjamini and Hochberg's q in the order of the p", () => {
  const expected = [0.05, 0.025, 0.05, 0.025, 0.9];
  qValues([0.04, 0.01, 0.03, 0.005, 0.9]).forEach((q, i) => expect(q).toBeCloseTo(expected[i], 9));
});

it("charges nothing for tests that agree, and in full for one that stands alone", () => {
  expect(anyOf([0.002, 0.002, 0.002])).toBeCloseTo(0.002, 9);
  expect(anyOf([1e-200, 0.5, 1]) / 3e-200).toBeCloseTo(1, 6);
});

it("joins two tests as chi-squared with four degrees of freedom does", () => {
  expect(bothOf(Math.exp(-9.488 / 2), 1)).toBeCloseTo(0.05, 4);
});
