import { describe, expect, onTestFinished, test, vi } from "vitest";
import { spaceOf } from "../../model/word-space";
import { memoryStudy } from "../memory-study";
import { after, SMALL, studyOf, topicsOf, trained } from "./test-training";

/** The contexts that there is room for, where a test stands for a vast corpus. */
const bags = vi.hoisted(() => ({ room: undefined }));
vi.mock("../../training/bag-plan", async (load) => {
  const plans = await load();
  return { ...plans, bagPlanFor: (...job) => plans.bagPlanFor(...job, bags.room) };
});

test.each([
  ["stable", [1, 3, 5, 8, 12]],
  ["update", [1, 3, 5]],
  ["ppmi", [2, 5, 7]],
  ["dynamic", [3, 6, 10, 15]],
])("%s resumes after a failure with the vectors of an unbroken run", async (method, moments) => {
  const whole = await trained(await studyOf(), { method });
  for (const moment of moments) {
    const services = await studyOf();
    const id = await services.training.create({ settings: { ...SMALL, method } });
    after(services, moment, () => {
      throw new Error("lost");
    });
    await expect(services.training.run(id)).rejects.toThrow("lost");
    const { store, manifest } = services.study;
    // With another number of workers, as on another machine.
    const reopened = memoryStudy({ store, manifest, threads: 3 });
    await reopened.training.run(id);
    expect(await reopened.study.embedding(id)).toEqual(whole.embedding);
    expect(reopened.study.model(id).training.history).toEqual(whole.history);
    expect(await store.list(`models/${id}/checkpoint`)).toEqual([]);
  }
});

/** What a run comes to if it is paused after so many iterations, and ended in another tab. */
async function reloadedAfter(moment) {
  const services = await studyOf();
  const id = await services.training.create({ settings: SMALL });
  after(services, moment, () => services.training.pause());
  void services.training.run(id);
  await vi.waitUntil(() => services.study.model(id).training.history.length === moment, 60_000);
  const { store, manifest } = services.study;
  const { study, training } = memoryStudy({ store, manifest, threads: 2 });
  await training.run(id);
  return { embedding: await study.embedding(id), history: study.model(id).training.history };
}

test("where the uses outgrow memory, words take turns, and resume from any", async () => {
  bags.room = 150_000;
  onTestFinished(() => (bags.room = undefined));
  const whole = await trained(await studyOf(), {}, true);
  const stages = whole.history.map(({ stage }) => stage);
  expect(stages.filter((stage) => stage === "unconstrained")).toHaveLength(9);
  const space = spaceOf(whole.embedding);
  expect([1, 2].map((period) => topicsOf(space.neighbours("drift", period, 8)))).toEqual([
    ["farm"],
    ["ship"],
  ]);
  for (const done of [1, 3, 8, 9, 11]) {
    const { embedding } = await reloadedAfter(stages.indexOf("unconstrained") + done);
    expect(embedding).toEqual(whole.embedding);
  }
});

test.each([9, 10, 12])(
  "a pause after iteration %i saves it, and a reload goes on from there",
  async (moment) => {
    const { embedding, history } = await trained(await studyOf());
    expect(await reloadedAfter(moment)).toEqual({ embedding, history });
  },
);

test("refining is saved as it goes, unasked", async () => {
  const services = await studyOf();
  const saved = new Set();
  services.study.watch(({ models: [model] }) => {
    if (!model?.ready) saved.add(model?.training.history.at(-1)?.stage);
  });
  // Each iteration takes a minute, as on a large corpus.
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  services.training.watch((status) =>
    clock.mockReturnValue(60_000 * (status?.history.length ?? 0)),
  );
  await trained(services, { iterations: 30 });
  expect(saved).toContain("soft");
});

describe("steering", () => {
  test.each(["stable", "align"])("under %s an early stop keeps every iteration", async (method) => {
    const services = await studyOf();
    const id = await services.training.create({ settings: { ...SMALL, method } });
    for (const moment of [1, 2, 3, 5]) {
      after(services, moment, () => services.training.stop());
      await services.training.run(id);
      expect(services.study.model(id).training.history).toHaveLength(moment);
    }
    await services.training.run(id);
    const whole = await trained(await studyOf(), { method });
    expect(await services.study.embedding(id)).toEqual(whole.embedding);
  });

  test("a pause holds the run, shows live neighbours, and changes nothing", async () => {
    const services = await studyOf();
    const paused = new Promise((resolve) =>
      after(services, 8, (status) => (services.training.pause(), resolve(status))),
    );
    const run = trained(services, {}, true);
    expect((await paused).keepable).toBe(true);
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(services.study.manifest.models[0].ready).toBe(false);
    const { frames } = await services.training.follow("Drift");
    expect(frames.at(-1).periods.map(({ neighbours }) => neighbours[0].slice(0, 4))).toEqual([
      "farm",
      "farm",
      "ship",
    ]);
    expect(await services.training.follow("absent")).toBeNull();
    services.training.proceed();
    expect((await run).embedding).toEqual((await trained(await studyOf())).embedding);
  });

  test("a stop keeps the last whole iteration, but never the bare pooled start", async () => {
    const services = await studyOf();
    const id = await services.training.create({ settings: SMALL });
    for (const moment of [5, 9]) after(services, moment, () => services.training.stop());
    await services.training.run(id);
    expect(services.study.model(id).ready).toBe(false);
    await services.training.run(id);
    expect(services.study.model(id)).toMatchObject({
      ready: true,
      training: { ending: "stopped", history: { length: 9 } },
    });
  });
});
