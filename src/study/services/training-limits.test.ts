import { describe, expect, test } from "vitest";
import { spaceOf } from "../../model/word-space";
import { studyOf, TEXTS, topicsOf, trained } from "./test-training";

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
