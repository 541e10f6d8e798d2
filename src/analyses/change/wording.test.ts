import { expect, test } from "vitest";
import { OVER_TIME } from "./comparison";
import { verdictOn } from "./wording";

const timing = { shape: "sudden", still: "1960s", onset: "1970s", arrival: "1970s" };
const sizes = { size: 0.5, atLeast: 0.4, atMost: 0.6, usual: { middle: 0.3, high: 0.5 } };
const verdict = (row) =>
  verdictOn(
    { finding: "large", kind: "meaning", q: 1e-9, rank: 1, notes: [], timing, ...sizes, ...row },
    { tested: 4011, documentsKnown: true, isRow: true },
    OVER_TIME,
  );

test("the verdict fits the rank", () => {
  expect(verdict({}).headline).toBe(
    "Probably among the largest changes of meaning, from the 1970s",
  );
  expect(verdict({ rank: 133 })).toMatchObject({
    headline: "A possible change of meaning, from the 1970s",
    detail: expect.stringContaining("ranks 133rd of 4,011"),
  });
});

test("beating chance is not called a change, unless words like it moved less", () => {
  const drift = { kind: "topic", finding: "ordinary", rank: 2000 };
  expect(verdict(drift).headline).toBe("Somewhat more drift than words like it");
  expect(verdict({ ...drift, atLeast: 0.2 })).toMatchObject({
    headline: "An ordinary amount of drift",
    detail: expect.stringContaining("95% interval 0.20 to 0.60"),
    chance: expect.stringContaining("q < 0.0001"),
  });
});
