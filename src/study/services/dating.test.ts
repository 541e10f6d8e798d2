import { beforeAll, expect, test, vi } from "vitest";
import { driftingTexts, wordsOfYear } from "../../analyses/dating/test-texts";
import { testFiles } from "../../corpus/test-corpus";
import { seededRandom } from "../../numeric/random";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";

const text = wordsOfYear(1935, 200, seededRandom(1), 0.5).join(" ");
const forest = { classifier: "forest" };
let services;

beforeAll(async () => {
  services = memoryStudy();
  await services.corpus.add(testFiles(driftingTexts(5, 0.5)));
  const settings = { method: "compass", dimensions: 16, passes: 5, iterations: 1, minCount: 2 };
  await services.training.run(await services.training.create({ settings }));
});

const sharedCopy = (services) => reopened(services, { kind: "shared" });

test("reads a text as the corpus was read, whatever its capitals and punctuation", async () => {
  const dating = await services.dating.date(text);
  expect(dating.periods[3].probability).toBeGreaterThan(0.8);
  expect(await services.dating.date(`“${text.toUpperCase().replaceAll(" ", ", ")}!”`)).toEqual(
    dating,
  );
  await expect(services.dating.date(" 1935 … ")).rejects.toThrow(/no words/);
});

test("a shared copy dates texts with the classifiers that were trained before sharing", async () => {
  const dating = await services.dating.date(text);
  const copy = await sharedCopy(services);
  const { year, known } = await copy.dating.date(text);
  expect(Math.abs(year - dating.year)).toBeLessThanOrEqual(1);
  expect(known).toBeGreaterThan(190);
  await expect(copy.dating.date(text, forest)).rejects.toThrow(/shared study/);
});

test("the forest is tested on documents that its vectors were trained without", async () => {
  const { dating, training, study } = services;
  const trainTemporary = vi.spyOn(training, "trainTemporary");
  const { manifest } = study;
  expect(await dating.accuracyNeedsTraining(forest)).toBe(true);
  const { works, bands } = await dating.accuracy(forest);
  const [, { periodOf }] = trainTemporary.mock.calls[0];
  expect([works, periodOf.filter((period) => period < 0).length]).toEqual([20, 20]);
  expect(bands[1].meanError).toBeLessThan(bands[1].guess.meanError / 2);
  expect(await dating.accuracyNeedsTraining(forest)).toBe(false);
  expect(study.manifest).toBe(manifest);
});

test("learns from the texts that were added after the model, unless asked for the model's", async () => {
  const { corpus, training, dating } = memoryStudy();
  const all = testFiles(driftingTexts(3, 0.5));
  await corpus.add(all.slice(0, 30));
  const settings = { method: "compass", dimensions: 8, passes: 1, iterations: 1 };
  await training.run(await training.create({ settings }));
  await corpus.add(all.slice(30));
  expect((await dating.date(text)).year).toBeGreaterThan(1930);
  expect((await dating.date(text, forest)).periods).toHaveLength(4);
  const { periods, cautions } = await dating.date(text, { asTrained: true });
  expect(periods).toHaveLength(2);
  expect(cautions.at(-1)).toMatch(/cannot answer with .*1920s, 1930s/);
});

test("needs no model, and follows a change of periods", async () => {
  const { corpus, dating } = memoryStudy();
  await expect(dating.date(text)).rejects.toThrow(/has none/);
  await corpus.add(testFiles(driftingTexts(3)));
  expect((await dating.date(text)).periods).toHaveLength(4);
  await corpus.setDivision({ years: 20 });
  expect((await dating.date(text)).periods).toHaveLength(2);
});
