import { expect, test } from "vitest";
import { comparisonOf, spanOf, storyOf } from "./story";

const periods = [1840, 1850, 1860].map((from) => ({ label: `${from}s`, from, to: from + 9 }));

const mark = (word, similarity, ...close) => ({
  word,
  close: close.map((period) => ({ period, similarity, count: 50 })),
  lasting: close.length > 1,
  x: close[0] / 2,
});

const parted = [
  mark("bright", 0.5, 0),
  mark("merry", 0.7, 0),
  mark("lively", 0.6, 1),
  mark("lesbian", 0.8, 2),
];
const kept = [...parted, mark("happy", 0.9, 0, 2), mark("glad", 0.85, 0, 2)];
const found = (finding, kind, still = "1850s", arrival = "1860s") => ({
  row: { finding, kind, timing: { still, arrival } },
});
const CHANGE = found("large", "meaning");
const DRIFT = found("ordinary", "topic");
const PLAIN = "“gay” among its neighbours, from the 1840s to the 1860s";
const CONTRAST = "“gay”: near merry and bright in the 1840s, but lesbian in the 1860s";

function story(
  tested,
  { landmarks = parted, counts = [90, 60, 90], xs = [0, 0, 0], exceeds = 1, steady = false },
) {
  const stops = counts.map((count, period) => ({
    period,
    count,
    x: xs[period],
    y: 0,
    steady: { x: 0.5, y: 0 },
  }));
  const paths = [{ label: "gay", stops, movement: { exceeds } }];
  return storyOf({ paths, landmarks }, periods, { tested, steady });
}

test("a title contrasts two periods only where the verdict finds a change, whatever the distance", () => {
  expect(story(CHANGE, { exceeds: 0.5 }).title).toBe(CONTRAST);
  const drifting = (atLeast) => ({ row: { ...DRIFT.row, atLeast, usual: { middle: 0.4 } } });
  expect(story(drifting(0.6), {}).title).toBe(CONTRAST);
  for (const tested of [drifting(0.3), found("none"), found("large", "noise"), {}])
    expect(story(tested, {}).title).toBe(PLAIN);
});

test("without a test, the distance decides", () => {
  expect(story(undefined, { exceeds: 0.99 }).title).toBe(CONTRAST);
  expect(story(undefined, { exceeds: 0.6 }).title).toBe(PLAIN);
});

test("thin periods and thin neighbours do not write the title", () => {
  expect(story(CHANGE, { counts: [16, 60, 90] }).title).toContain("near lively in the 1850s, but");
  expect(story(CHANGE, { counts: [16, 19, 90] }).title).toBe(PLAIN);
  const landmarks = [...parted, mark("cheerful", 0.4, 0, 1)];
  expect(story(CHANGE, { counts: [16, 19, 90], landmarks }).title).toContain(
    "near cheerful in the 1840s–1850s, but",
  );
  expect(story(CHANGE, { counts: [9, 9, 90], landmarks }).title).toBe(PLAIN);
  const rare = { ...mark("blithe", 0.9, 0), close: [{ period: 0, similarity: 0.9, count: 6 }] };
  expect(story(CHANGE, { landmarks: [rare, ...parted] }).title).toBe(CONTRAST);
});

test("a word is said to have stayed only if it kept its nearest neighbours and did not change", () => {
  expect(story(DRIFT, { landmarks: kept }).title).toBe(
    "“gay”: near happy and glad in the 1840s, and still in the 1860s",
  );
  expect(story(CHANGE, { landmarks: kept })).toEqual({
    title: PLAIN,
    remarks: [expect.stringContaining("only part of its uses")],
  });
  const mixed = [...parted, mark("happy", 0.4, 0, 2), mark("glad", 0.3, 0, 2)];
  expect(story(DRIFT, { landmarks: mixed }).title).toBe(PLAIN);
});

test("a leap that is not the change that was found is explained", () => {
  const xs = [0, 0.9, 1];
  const remark = (tested, rest = {}) => story(tested, { xs, ...rest }).remarks.join();
  expect(remark(found("large", "meaning", "1840s", "1850s"))).toBe("");
  expect(remark(CHANGE)).toMatch(/from the 1840s to the 1850s, but the test dates the change/);
  expect(remark(DRIFT)).toContain("the test finds no unusual change");
  expect(remark(DRIFT, { counts: [16, 60, 90] })).toContain("only 16 uses in the 1840s");
  expect(remark(DRIFT, { steady: true })).toMatch(/^Smoothing hides a long step from the 1840s to/);
  expect(remark(DRIFT, { steady: true, counts: [16, 60, 90] })).toBe("");
  expect(remark(DRIFT, { xs: [0.4, 0.5, 0.5] })).toBe("");
});

test("a move is put in words by its place among the peers", () => {
  const said = (exceeds) => comparisonOf({ exceeds, peers: 200 });
  expect([1, 0.995, 0.5, 0.125].map(said)).toEqual([
    "further than all 200 equally frequent words",
    "further than 99% of 200 equally frequent words",
    "about as far as 200 equally frequent words",
    "less than 87% of 200 equally frequent words",
  ]);
});

test("a span of longer periods runs from its first year to its last", () => {
  const long = [1840, 1860].map((from) => ({ label: `${from}-${from + 19}`, from, to: from + 19 }));
  expect([spanOf(periods, 0, 2), spanOf(long, 0, 1)]).toEqual(["1840s–1860s", "1840–1879"]);
});
