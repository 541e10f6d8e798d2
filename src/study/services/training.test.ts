import { mean, sampleCorrelation } from "simple-statistics";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { testFiles } from "../../corpus/test-corpus";
import { spaceOf } from "../../model/word-space";
import { seededRandom } from "../../numeric/random";
import { cosine } from "../../numeric/vectors";
import { METHOD_NAMES, METHODS } from "../../training/methods";
import { memoryStudy } from "../memory-study";

/** The contexts that there is room for, where a test stands for a vast corpus. */
const bags = vi.hoisted(() => ({ room: undefined }));
vi.mock("../../training/bag-plan", async (load) => {
  const plans = await load();
  return { ...plans, bagPlanFor: (...job) => plans.bagPlanFor(...job, bags.room) };
});

const topic = (name) => [..."abcdefghijklmn"].map((letter) => name + letter);
const TOPICS = ["farm", "ship", "bank", "army"].map(topic);

/** Sentences that keep to a topic. "drift" belongs to one of them. */
function decade(seed, home, sentences = 1200) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: sentences }, () => {
    const words = pick(TOPICS);
    return Array.from({ length: 12 }, () =>
      pick(words === TOPICS[home] ? [...words, "drift"] : words),
    ).join(" ");
  }).join(".\n");
}

// The 1870s are missing.
const TEXTS = [
  [1850, decade(1, 0)],
  [1860, decade(2, 0)],
  [1880, decade(3, 1)],
];
const SMALL = { dimensions: 12, passes: 4, iterations: 5, subsampling: 1 };

async function studyOf(texts = TEXTS, threads = 2) {
  const services = memoryStudy({ threads });
  await services.corpus.add(testFiles(texts));
  return services;
}

async function trained(services, settings = {}, watched = false) {
  const id = await services.training.create({ settings: { ...SMALL, ...settings } });
  await services.training.run(id, watched);
  return {
    id,
    embedding: await services.study.embedding(id),
    ...services.study.model(id).training,
  };
}

/** Calls `act` once, when the run has finished so many iterations. */
function after(services, iterations, act) {
  let acted = false;
  services.training.watch((status) => {
    if (acted || status?.history.length !== iterations) return;
    acted = true;
    act(status);
  });
}

const topicsOf = (neighbours) => [...new Set(neighbours.map(({ word }) => word.slice(0, 4)))];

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

test("a machine with many cores uses those that it has memory for, or as many as it is told", async () => {
  const { training, study } = await studyOf(TEXTS, 64);
  study.host.capacity = async () => ({ memoryBytes: 4e9 });
  const { threads, estimate } = await training.plan({});
  expect(estimate.refusal).toBeUndefined();
  expect(threads).toBeGreaterThan(8);
  expect(threads).toBeLessThan(32);
  expect(study.model(await training.create({ threads: 3 })).training.threads).toBe(3);
  await expect(training.create({ threads: 64 })).rejects.toThrow("with 8 threads");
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

describe("odd corpora", () => {
  test("one period trains, and says that it shows no change", async () => {
    const { notices, embedding } = await trained(await studyOf(TEXTS.slice(0, 1)));
    expect(notices.join()).toContain("only one period");
    expect(topicsOf(spaceOf(embedding).neighbours("shipa", 0, 8))).toEqual(["ship"]);
  });

  test.each(["ppmi", "dynamic"])(
    "%s has finite vectors for fewer words than dimensions",
    async (method) => {
      const texts = [
        [1850, "a b c ".repeat(40)],
        [1860, "c d e ".repeat(40)],
        [1870, "c ".repeat(9)],
      ];
      const { embedding } = await trained(await studyOf(texts), { method, dimensions: 20 });
      expect(
        embedding.periods.map(({ vectors }) => vectors.filter(Number.isFinite).length),
      ).toEqual([60, 60, 20]);
      expect(embedding.periods[1].vectors.some(Boolean)).toBe(true);
    },
  );

  test.each(["ppmi", "dynamic"])("%s is refused where its matrices cannot fit", async (method) => {
    const { training, study } = await studyOf();
    const { estimate } = await training.plan({ settings: { method }, threads: 1 });
    study.host.capacity = async () => ({ memoryBytes: estimate.memoryBytes - 1 });
    await expect(training.create({ settings: { method } })).rejects.toThrow("of memory");
  });

  test.each(["stable", "align", "ppmi", "dynamic"])(
    "under %s a period too small for any word is a gap",
    async (method) => {
      const { notices, embedding } = await trained(
        await studyOf([...TEXTS, [1870, "farma shipa"]]),
        { method },
      );
      expect(notices.join()).toContain("No word has 5 uses in 1870s");
      expect(embedding.periods.map(({ words }) => words.length)).toEqual([57, 57, 0, 57]);
      expect(embedding.periods.every(({ vectors }) => vectors.every(Number.isFinite))).toBe(true);
    },
  );

  test("no stable word is a notice, not a failure", async () => {
    const { notices } = await trained(
      await studyOf([
        [1850, "a b c ".repeat(40)],
        [1860, "c d e ".repeat(40)],
      ]),
    );
    expect(notices.join()).toContain("No word was stable");
  });

  test("the same words in many documents are promised more memory", async () => {
    const services = await studyOf(
      TEXTS.map(([year, text]) => [year, text.replaceAll("\n", "\n\n")]),
    );
    const promised = async () => (await services.training.plan({})).estimate.memoryBytes;
    const whole = await promised();
    await services.corpus.choose({ splitAtBlankLines: true });
    // A million rows were measured at 260 bytes each.
    expect((await promised()) - whole).toBeGreaterThan(3600 * 260);
  });

  test("a job that cannot run is refused with the setting to change", async () => {
    const services = await studyOf();
    await expect(services.training.create({ settings: { minCount: 1e6 } })).rejects.toThrow(
      "Lower the minimum count",
    );
    await expect(services.training.create({ settings: { dimensions: 2 } })).rejects.toThrow(
      '"dimensions" is out of range',
    );
    services.study.host.capacity = async () => ({ storageBytes: 600_000 });
    await expect(services.training.create({ settings: { dimensions: 500 } })).rejects.toThrow(
      "It would fit with a minimum count of 500, or with 200 dimensions",
    );
    expect(services.study.manifest.models).toEqual([]);
  });
});
