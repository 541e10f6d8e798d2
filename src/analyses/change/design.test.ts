import { expect, it } from "vitest";
import { testCorpus } from "../../corpus/test-corpus";
import { ChunkReader } from "../../corpus/text/chunks";
import { withChunks } from "../../corpus/text/jobs";
import { seededRandom } from "../../numeric/random";
import { OVER_TIME } from "./comparison";
import { designFor } from "./design";
import { groupingsOf } from "./groupings";
import { CHANGE_JOBS } from "./jobs";
import { topicText } from "./test-texts";

async function designOf(texts, comparison = OVER_TIME) {
  const { store, text } = await testCorpus(texts);
  Object.assign(text.pool.lane(0), withChunks(new ChunkReader(store), CHANGE_JOBS));
  return { design: await designFor(text, comparison) };
}

it("keeps known documents whole, a long one that is alone in its period too", async () => {
  const random = seededRandom(1);
  const texts = [1850, 1851, 1852, 1853, 1860, 1861, 1862, 1863].map((year) => [
    year,
    topicText(random, 100),
  ]);
  const { design } = await designOf([...texts, [1870, topicText(random, 150)]]);
  expect(design.documentsKnown).toBe(true);
  expect([...design.units.units.group]).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 2]);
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
  expect(speeches.units.units.group.length).toBeGreaterThan(130);
  const novels = await cut(true);
  expect(novels.units.units.group.length).toBeGreaterThanOrEqual(24);
  expect(novels.units.units.group.length).toBeLessThan(45);
});

it("does not take a period's few speeches for files that join many, as it does a vast file", async () => {
  const random = seededRandom(3);
  const speeches = Array.from({ length: 52 }, (_, i) => [1799 + i, topicText(random, 100)]);
  const known = async (texts, periods) =>
    (await designOf(texts, { kind: "periods", periods })).design.documentsKnown;
  expect(await known(speeches, [0, 6])).toBe(true);
  expect(await known([...speeches, [1860, topicText(random, 1200)]], [1, 7])).toBe(false);
});

it("offers first the two groups with most to compare", () => {
  const all = [
    ["Whig", 0, 9000],
    ["Federalist", 0, 8000],
    ...[1, 1, 1, 1].flatMap((period) => [
      ["Tory", period, 10],
      ["Radical", period, 10],
    ]),
  ];
  const documents = all.map(([party, , tokens]) => ({ facets: { party }, tokens }));
  const [{ values }] = groupingsOf({ documents }, { periodOf: all.map(([, period]) => period) });
  expect(values).toEqual(["Tory", "Radical", "Whig", "Federalist"]);
});
