import { expect, it } from "vitest";
import { DECADES, divide } from "../../corpus/periods";
import { testCorpus } from "../../corpus/test-corpus";
import { seededRandom } from "../../numeric/random";
import { takeCensus } from "./census";
import { OVER_TIME } from "./comparison";
import { designFor } from "./design";
import { topicText } from "./test-texts";
import { gatherUses } from "./uses";

async function designOf(texts) {
  const { store, corpus } = await testCorpus(texts);
  const design = await designFor(store, corpus, divide(corpus, DECADES), OVER_TIME);
  return { store, corpus, design };
}

it("keeps known documents whole, a long one that is alone in its period too", async () => {
  const random = seededRandom(1);
  const texts = [1850, 1851, 1852, 1853, 1860, 1861, 1862, 1863].map((year) => [
    year,
    topicText(random, 100),
  ]);
  const { design } = await designOf([...texts, [1870, topicText(random, 150)]]);
  expect(design.documentsKnown).toBe(true);
  expect([...design.cellOf]).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 2]);
});

it("cuts a period's file finely if its parts are unrelated, and coarsely if it joins long works", async () => {
  const random = seededRandom(2);
  const name = (work, k) => `hero${"abcdefghijklmnopqrstuvwxyz"[work]}${"xyz"[k]}`;
  const file = (first, cast) =>
    Array.from({ length: 13 }, (_, work) =>
      topicText(random, 200, () => (cast ? [name(first + work, Math.floor(random() * 3))] : [])),
    ).join("\n\n");
  const cut = async (cast) =>
    (await designOf([0, 13].map((first, i) => [`18${5 + i}0s`, file(first, cast)]))).design;

  const speeches = await cut(false);
  expect(speeches.documentsKnown).toBe(false);
  expect(speeches.cellOf.length).toBeGreaterThan(130);
  const novels = await cut(true);
  expect(novels.cellOf.length).toBeGreaterThanOrEqual(24);
  expect(novels.cellOf.length).toBeLessThan(45);
});

it("samples whole documents from a large period, and all of a small one", async () => {
  const texts = Array.from({ length: 45 }, (_, i) => [
    i < 5 ? 1850 : 1860,
    "ship sails ".repeat(9),
  ]);
  const { store, corpus, design } = await designOf(texts);
  const tallies = await takeCensus(store, design, corpus.words.length);
  expect(tallies[0]).toEqual({ id: 0, uses: [45, 360], units: [5, 40] });

  const budget = { unitsPerCell: 10, uses: 60, usesPerUnit: 1 };
  const rowOf = Uint16Array.of(1, 2);
  const [uses] = await gatherUses(store, design, tallies, { rowOf, budget, seed: 1 });
  expect(uses.cells).toEqual([...new Array(5).fill(0), ...new Array(10).fill(1)]);
  expect(uses.ends).toEqual(uses.cells.map((_, unit) => 4 * (unit + 1)));
  expect(new Set(uses.positions).size).toBe(60);
});
