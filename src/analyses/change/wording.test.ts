import { expect, test } from "vitest";
import { OVER_TIME } from "./comparison";
import { verdictOn } from "./wording";

const timing = { shape: "sudden", still: "1960s", onset: "1970s", arrival: "1970s" };
const verdict = (asides) =>
  verdictOn(
    { finding: "large", timing, asides },
    { tested: 3000, documentsKnown: true },
    OVER_TIME,
  );

test("a word that the list marks down is not called one of the largest changes", () => {
  expect(verdict([]).headline).toBe("Among the largest changes, from the 1970s");
  expect(verdict(["stop"])).toMatchObject({
    headline: "A large shift in use, from the 1970s",
    detail: expect.stringContaining("the list marks it down"),
    cautions: [expect.stringContaining("function word")],
  });
});
