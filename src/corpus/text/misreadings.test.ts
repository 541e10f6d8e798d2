import { expect, test } from "vitest";
import { testCorpus } from "../test-corpus";
import { misreadingsByPeriod } from "./misreadings";

const CLEAN = "the government said that the nation was strong. ".repeat(60);

test("blames a bad scan, and not a period's new words and names", async () => {
  const { text } = await testCorpus([
    [1900, `${CLEAN} tbe governrnent sald tliat the uation was strong`],
    [1950, CLEAN],
    [2020, `${CLEAN} covid lockdown zelensky podcast wuhan telehealth`],
  ]);
  const periods = await misreadingsByPeriod(text);
  expect(periods.map(({ misread }) => misread)).toEqual([5, 0, 0]);
  expect(periods[0].examples).toContainEqual(["governrnent", "government"]);
});
