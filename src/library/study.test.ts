import { expect, test } from "vitest";
import { seededRandom } from "../numeric/random";
import { memoryStudy } from "../study/memory-study";
import { METHOD_NAMES } from "../training/methods";
import API from "./api?raw";
import { studyOf } from "./study";

const WORDS = "tide sea moon shore wave salt wind boat sail harbour net fish".split(" ");
const SMALL = { dimensions: 8, passes: 1, iterations: 1, backend: "wasm" };

async function opened() {
  const notices = [];
  const study = studyOf(memoryStudy(), {}, { onNotice: (notice) => notices.push(notice) });
  const random = seededRandom(1);
  const text = () => Array.from({ length: 150 }, () => WORDS[Math.floor(random() * 12)]).join(" ");
  const texts = Array.from({ length: 40 }, (_, at) => ({
    ...{ date: 1900 + (at % 20), text: text() },
    facets: { coast: at < 10 ? "West" : "East" },
  }));
  await study.addTexts(texts.slice(0, 30));
  const periods = await study.addTexts([...texts.slice(30), { date: "soon", text: "undated" }]);
  return { study, notices, periods };
}

test("texts that come in two lots are all read, and an undated one is told of", async () => {
  const { periods, notices } = await opened();
  expect(periods.map(({ label, documents }) => [label, documents])).toEqual([
    ["1900s", 20],
    ["1910s", 20],
  ]);
  expect(notices).toEqual([expect.stringContaining('"soon"')]);
});

test("it trains, and answers for a part of the texts", async () => {
  const { study, notices } = await opened();
  expect([await study.train(SMALL)]).toEqual(study.models());
  const facets = { Coast: ["west"] };
  const uses = [];
  for await (const use of study.concordance("tide", { facets })) uses.push(use);
  const [early, late] = await study.neighbours("tide", { facets });
  expect([early.count, late.count]).toEqual([uses.length, 0]);
  expect((await study.changes()).map(({ word }) => word)).toContain("tide");
  expect((await study.senses("tide"))[0].shares).toHaveLength(2);
  const [{ words, vectors }] = await study.vectors();
  expect(vectors).toHaveLength(words.length * 8);
  await study.neighbours("tyde");
  expect(notices.at(-1)).toContain("tide");
  await expect(study.neighbours("tide", { facets: { coast: ["North"] } })).rejects.toThrow("North");
  await expect(study.divide({ years: 0.5 })).rejects.toMatchObject({ name: "InputError" });
});

test("cancelled training leaves no model", async () => {
  const { study } = await opened();
  const stop = new AbortController();
  const training = study.train({ ...SMALL, signal: stop.signal, onProgress: () => stop.abort() });
  await expect(training).rejects.toMatchObject({ name: "AbortError" });
  expect(study.models()).toEqual([]);
});

test("the types name every method", () => {
  expect(/method\?:([^;]*);/.exec(API)[1].match(/\w+/g).sort()).toEqual(METHOD_NAMES.toSorted());
});
