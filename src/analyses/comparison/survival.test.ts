import { describe, expect, test } from "vitest";
import { testCorpus, testFiles } from "../../corpus/test-corpus";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../../study/memory-study";
import { byUnit } from "./resampling";

async function unitsOf(texts) {
  const { text, corpus } = await testCorpus(texts.map((one) => [1850, one]));
  const target = { words: [corpus.words.indexOf("tide")], phrases: [] };
  return byUnit(text, 0, await text.uses({ target, near: [] }));
}

test("uses are resampled by document", async () => {
  const texts = ["a b tide c tide d e f g h tide", "tide x y z", "one", "two", "three"];
  expect(await unitsOf(texts)).toEqual({ unit: "document", units: 5, holding: [[0, 1, 2], [3]] });
});

test("a period that is one file is resampled in stretches", async () => {
  const stretch = `high tide ${"sea ".repeat(1998)}`;
  expect(await unitsOf([stretch.repeat(3)])).toEqual({
    unit: "stretch",
    units: 3,
    holding: [[0], [1], [2]],
  });
});

describe("in a trained model", async () => {
  const random = seededRandom(1);
  const topics = ["sea", "war", "law"].map((stem) => [..."abcdefghij"].map((end) => stem + end));
  const about = (words) =>
    Array.from({ length: 400 }, () => words[Math.floor(random() * words.length)]).join(" ");
  // "tide" is in every text on the sea, and "lance" in a single one on war.
  const texts = Array.from({ length: 60 }, (_, index) => {
    const extra = index % 3 === 0 ? ["tide"] : index === 1 ? ["lance"] : [];
    return [1850, about([...topics[index % 3], ...extra])];
  });
  const { corpus, training, comparison } = memoryStudy();
  await corpus.add(testFiles(texts));
  const model = await training.create({
    settings: { dimensions: 16, passes: 5, iterations: 2, subsampling: 1 },
  });
  await training.run(model);

  test("neighbours that many documents support survive", async () => {
    const [{ sources, neighbours }] = await comparison.survival(model, "tide");
    expect(sources).toBe(20);
    expect(neighbours.map(({ word }) => word).sort()).toEqual(topics[0]);
    expect(Math.min(...neighbours.map(({ share }) => share))).toBeGreaterThan(0.9);
  });

  test("those that rest on one document go whenever it is not drawn", async () => {
    const rows = await comparison.survival(model, "lance");
    expect(rows[0].sources).toBe(1);
    // A bootstrap holds a given document 63% of the time.
    const best = Math.max(...rows[0].neighbours.map(({ share }) => share));
    expect(best).toBeGreaterThan(0.45);
    expect(best).toBeLessThan(0.8);
    expect(await comparison.survival(model, "lance")).toEqual(rows);
  });
});
