import { describe, expect, test } from "vitest";
import { range } from "../../numeric/indices";
import { analyse } from "./analysis";
import { jointCuts } from "./boundaries/joint";
import { profilesOf } from "./boundaries/profiles";
import { bestSegmentations } from "./boundaries/segmentation";
import { shiftsBetween } from "./shifts";
import { PROCESSES, simulatedTable } from "./simulation";
import { firstRows } from "./term-table";
import { boundaryKind, timelineOf } from "./timeline";

const simulate = (changes) =>
  simulatedTable({ process: "white noise", years: 40, terms: 300, seed: 1, ...changes });
const timeline = (table, procedure = "joint", wanted = undefined) =>
  timelineOf(table, analyse(table, procedure), wanted);
const kinds = (table) => {
  const cuts = jointCuts(table, 1);
  return cuts.options[cuts.supported].map((date) => [date, boundaryKind(cuts, date)]);
};

describe.each(PROCESSES)("%s", (process) => {
  test("has no break", () => {
    for (const seed of range(0, 4))
      expect(kinds(simulate({ process, seed })).map(([, kind]) => kind)).not.toContain("break");
  });

  test("with a step has a break there", () => {
    expect(kinds(simulate({ process, step: { year: 17, size: 3 } }))).toContainEqual([17, "break"]);
  });
});

test("noise has no boundary, and the timeline says why", () => {
  const { boundaries, counts, notices } = timeline(simulate({ terms: 80 }));
  expect(boundaries).toEqual([]);
  expect(counts).toEqual({ supported: 1, fewest: 1, most: 1 });
  expect(notices.join()).toMatch(/no better in their true order/);
});

test("a boundary carries the terms that test positive, and names those that moved", () => {
  const table = simulate({ terms: 100, step: { year: 20, size: 6 } });
  const { boundaries, epochs, shuffled } = timeline(table);
  expect(boundaries).toMatchObject([{ year: 1820, kind: "break" }]);
  const { welch, runs } = boundaries[0].positives;
  for (const positive of [welch, runs]) expect(positive).toBeGreaterThanOrEqual(30);
  for (const positive of [welch, runs]) expect(positive).toBeLessThan(40);
  expect(shuffled.welch.mean).toBeLessThan(0.08);
  expect(epochs).toMatchObject([
    { from: 1800, to: 1819 },
    { from: 1820, to: 1839 },
  ]);

  const rising = range(0, 15).map((i) => `term${2 * i + 1}`);
  expect(rising).toEqual(expect.arrayContaining(epochs[1].terms));
  const { rose } = shiftsBetween(table, epochs[0], epochs[1]);
  expect(
    rose
      .slice(0, 15)
      .map(({ term }) => term)
      .sort(),
  ).toEqual(rising.sort());
});

test("more epochs than the evidence supports keep the break, and come with a warning", () => {
  const table = simulate({ terms: 100, step: { year: 20, size: 6 } });
  const { boundaries, notices } = timeline(table, "joint", 4);
  expect(boundaries).toHaveLength(3);
  expect(boundaries.filter(({ kind }) => kind === "break")).toMatchObject([{ year: 1820 }]);
  expect(notices.join()).toMatch(/4 epochs, where the evidence supports 2/);
});

test("twenty terms give boundaries, and say that abruptness is untested", () => {
  const { boundaries, notices } = timeline(simulate({ terms: 20, step: { year: 20, size: 5 } }));
  expect(boundaries).toMatchObject([{ year: 1820, kind: "untested" }]);
  expect(notices.join()).toMatch(/60 terms or more/);
});

test("a term with a handful of uses places no boundary and names no epoch", () => {
  const table = simulate({ terms: 2, step: { year: 20, size: 50 } });
  table.counts.fill(0, 0, 40).fill(1, 0, 19);
  const { boundaries, notices } = timeline(table);
  expect(boundaries).toEqual([]);
  expect(notices.join()).toMatch(/under 20 times.*term0/);
});

test("a step beside a very thin year is not called a break", () => {
  const table = simulate({ step: { year: 20, size: 4 } });
  table.rows[20] = { ...table.rows[20], words: 1000 };
  expect(kinds(table).map(([, kind]) => kind)).toEqual(["untested"]);
});

test("the paper's procedure divides smooth drift, and the timeline warns of it", () => {
  const drifting = timeline(simulate({ process: "random walk", years: 70, terms: 20 }), "paper");
  expect(drifting.boundaries.map(({ year }) => year)).toEqual([1820, 1840, 1860]);
  expect(drifting.notices.join()).toMatch(/Steady drift is enough/);
  expect(timeline(simulate({ years: 70, terms: 20 }), "paper").boundaries).toEqual([]);
});

test("dynamic programming finds the cuts that trying them all would", () => {
  const table = simulate({ process: "random walk", years: 14, terms: 5 });
  table.rows.forEach((row, index) => (row.words = 100 * (1 + (index % 4))));
  const profiles = profilesOf(table);
  const squares = (from, to) =>
    range(0, 5).reduce((total, k) => {
      const sum = (of) =>
        range(from, to).reduce(
          (s, row) => s + profiles.weights[row] * of(profiles.points[row][k]),
          0,
        );
      return total + sum((x) => x * x) - sum((x) => x) ** 2 / sum(() => 1);
    }, 0);
  const [best] = range(2, 13)
    .flatMap((a) => range(a + 2, 13).map((b) => [a, b]))
    .map(([a, b]) => ({ cuts: [a, b], left: squares(0, a) + squares(a, b) + squares(b, 14) }))
    .sort((x, y) => x.left - y.left);
  const rules = { firsts: firstRows(table), shortest: 2, most: 2, required: [] };
  const found = bestSegmentations(profiles, rules)[2];
  expect(found.cuts).toEqual(best.cuts);
  expect(found.gain).toBeCloseTo(squares(0, 14) - best.left);
});
