import { mean, sampleCorrelation } from "simple-statistics";
import { expect, test, vi } from "vitest";
import { spaceOf } from "../../model/word-space";
import { cosine } from "../../numeric/vectors";
import { METHOD_NAMES, METHODS } from "../../training/methods";
import { after, SMALL, studyOf, TEXTS, TOPICS, topicsOf, trained } from "./test-training";

test.each(METHOD_NAMES)("%s follows a word from one topic to another", async (method) => {
  const { embedding, history } = await trained(await studyOf(), { method });
  const stages = [...new Set(history.map(({ stage }) => stage))];
  expect(stages).toEqual(Object.keys(METHODS[method].stages));
  const space = spaceOf(embedding);
  expect([0, 1, 2].map((period) => topicsOf(space.neighbours("drift", period, 8)))).toEqual([
    ["farm"],
    ["farm"],
    ["ship"],
  ]);
  expect(embedding.aligned).toBe(method !== "independent");
  if (method === "independent") return;
  expect(topicsOf(space.nearest(space.vector("banka", 0), 2, 8))).toEqual(["bank"]);
});

test("the seed alone decides the vectors", async () => {
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map(async (seed) => (await trained(await studyOf(), { seed })).embedding),
  );
  expect(again).toEqual(first);
  expect(other.periods[0].vectors).not.toEqual(first.periods[0].vectors);
});

test.each(["ppmi", "dynamic"])("%s owes nothing to the seed or the threads", async (method) => {
  const services = await studyOf();
  const { id, embedding } = await trained(services, { method });
  expect((await trained(await studyOf(TEXTS, 1), { method, seed: 2 })).embedding).toEqual(
    embedding,
  );
  await expect(services.training.repeat(id)).rejects.toThrow("it has no seed");
  expect((await services.methods.describe(id)).paragraph).not.toContain("seed");
});

test("ties make a steady word's vectors steadier than the compass alone, and free a drifting one", async () => {
  const measure = async (method) => {
    const space = spaceOf((await trained(await studyOf(), { method })).embedding);
    const moved = (word) => 1 - cosine(space.vector(word, 1), space.vector(word, 2));
    const words = TOPICS.flat();
    return { steady: mean(words.map(moved)), drift: moved("drift") };
  };
  const [stable, compass] = [await measure("stable"), await measure("compass")];
  expect(stable.steady).toBeLessThan(compass.steady / 2);
  expect(stable.drift).toBeGreaterThan(compass.drift * 0.9);
});

test("any number of workers learns the same meanings from the same words", async () => {
  const [one, ...others] = await Promise.all(
    [1, 2, 5, 16].map(async (threads) => trained(await studyOf(TEXTS, threads))),
  );
  const similarities = ({ embedding }) => {
    const space = spaceOf(embedding);
    const vectors = [0, 2].flatMap((period) =>
      ["drift", ...TOPICS.flat()].map((word) => space.vector(word, period)),
    );
    return vectors.flatMap((a, at) => vectors.slice(0, at).map((b) => cosine(a, b)));
  };
  const rows = ({ embedding }) => embedding.periods.map(({ words, counts }) => [words, counts]);
  for (const other of others) {
    expect(other.embedding.periods[0].vectors).not.toEqual(one.embedding.periods[0].vectors);
    expect(rows(other)).toEqual(rows(one));
    expect(sampleCorrelation(similarities(other), similarities(one))).toBeGreaterThan(0.98);
  }
});

test("no two models have one name", async () => {
  const services = await studyOf();
  const { training, models, study } = services;
  const first = await training.create({});
  const second = await training.repeat(first, "align");
  await training.repeat(first, "align");
  await training.remove(second);
  await training.repeat(first, "align");
  await training.create({ name: "Model 1" });
  expect(new Set(study.manifest.models.map(({ name }) => name)).size).toBe(4);
  await expect(models.rename(first, "Model 1 (2)")).rejects.toThrow("already has a model");
});

test("a repeat differs in its seed alone, though a graphics card is there", async () => {
  const { training, study } = await studyOf();
  study.host.gpu = async () => ({ requestAdapter: async () => ({ info: {} }) });
  const first = study.model(await training.create({ settings: SMALL, backend: "wasm" }));
  expect(study.model(await training.repeat(first.id)).training).toEqual({
    ...first.training,
    settings: { ...first.training.settings, seed: 2 },
  });
});

test("a model that is not kept says what it waits for, goes on after that, and can be cancelled", async () => {
  const services = await studyOf();
  const { training, study } = services;
  const id = await training.create({ settings: SMALL });
  after(services, 1, () => training.pause());
  const run = training.run(id);
  const [text, stop, told] = [await study.text(), new AbortController(), []];
  function onProgress({ task, done }) {
    told.push(task);
    if (done > 0) stop.abort();
    else training.stop();
  }
  await vi.waitUntil(() => study.model(id).training.history.length === 1, 60_000);
  const { settings } = study.model(id).training;
  await expect(
    training.trainTemporary(text.corpus, text, settings, { onProgress, signal: stop.signal }),
  ).rejects.toThrow("aborted");
  await run;
  expect([...new Set(told)]).toEqual([
    expect.stringMatching(/^Waiting for “Model 1”/),
    "Training vectors",
  ]);
});

test.each(METHOD_NAMES)(
  "a watched run of %s is pictured from its first tenth, and is no different",
  async (method) => {
    const services = await studyOf();
    services.training.watch((status) => void (status && services.training.follow("drift")));
    const { id, embedding } = await trained(services, { method, iterations: 30 }, true);
    const [{ word, frames }] = await services.training.films(id);
    const [first, last] = [frames[0], frames.at(-1)];
    expect(word).toBe("drift");
    expect(first.done).toBeLessThan(0.1);
    expect(first.periods).toEqual(["pooled", "pooled", "pooled"]);
    expect(first.pooled.neighbours).toHaveLength(10);

    expect(last.pooled).toBeUndefined();
    const space = spaceOf(embedding);
    last.periods.forEach(({ neighbours }, period) => {
      // Stored vectors are rounded, which can swap near ties.
      const stored = space.neighbours("drift", period, 14).map(({ word }) => word);
      expect(stored).toEqual(expect.arrayContaining(neighbours));
    });
    const [farm, again, ship] = last.periods;
    const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    expect(gap(farm, ship)).toBeGreaterThan(3 * gap(farm, again));
    expect(embedding).toEqual(
      (await trained(await studyOf(), { method, iterations: 30 })).embedding,
    );
  },
);

test("a run that is given no word follows one of its own, and one that nobody watches keeps no film", async () => {
  const services = await studyOf();
  const [watched, unwatched] = [await trained(services, {}, true), await trained(services)];
  const [{ word }] = await services.training.films(watched.id);
  expect(spaceOf(watched.embedding).has(word)).toBe(true);
  expect(await services.training.films(unwatched.id)).toEqual([]);
});
