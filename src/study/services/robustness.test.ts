import { expect, test } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { robustnessOf, robustnessSheet } from "../../analyses/change/robustness";
import { topicText } from "../../analyses/change/test-texts";
import { variationsOf } from "../../analyses/change/variations";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { plantedStudy } from "./test-groups";

/** A text a year. "bar" changes in 1830, "mint" never does, and "brief" is in six texts alone. */
async function study(nameOf = (year) => `${year}.txt`) {
  const random = seededRandom(1);
  const files = range(1800, 1860).map((year) => {
    const guests = (topic) => [
      ...(topic === (year < 1830 ? "sea" : "law") ? ["bar"] : []),
      ...(topic === "coin" ? ["mint"] : []),
      ...(year >= 1827 && year <= 1832 && topic === (year < 1830 ? "art" : "war") ? ["brief"] : []),
    ];
    return [nameOf(year), topicText(random, 90, guests)];
  });
  const services = await plantedStudy(Object.fromEntries(files), []);
  // The planted vectors were never trained, so they cannot be refitted.
  services.comparison.survival = async () => [{ neighbours: [{ share: 0.8 }, { share: 0.7 }] }];
  return services;
}

test("a planted change and its absence survive, and what rests on a few texts does not", async () => {
  const { robustness, notebook, model } = await study();
  await expect(robustness.check(model)).rejects.toThrow("No word is starred");
  for (const word of ["bar", "mint", "brief", "absent"])
    await notebook.annotate(word, { starred: true });
  await notebook.annotate("noted", { text: "but not starred" });
  const rows = await robustness.check(model);
  const [bar, mint, brief, absent] = rows;
  expect(rows).toHaveLength(4);
  const always = {
    seed: { held: 5, of: 5 },
    boundaries: { held: 2, of: 2 },
    documents: { held: 10, of: 10 },
  };
  expect(bar.test).toMatchObject({
    verdict: "meaning",
    verdicts: always,
    onset: { label: "1830s" },
  });
  expect(bar.test.ranks[1]).toBeLessThanOrEqual(2);
  expect(bar.neighbours).toEqual({ held: 1, of: 2 });
  expect(mint.test).toMatchObject({ verdict: "no change", verdicts: always, onset: undefined });
  expect(brief.test.verdicts.boundaries).toEqual({ held: 0, of: 2 });
  expect(brief.test.verdicts.documents.held).toBeLessThan(8);
  expect(brief.test.otherwise).toContain("too few uses");
  expect(absent.test).toBeUndefined();
});

test("another training counts only if it differs in its seed alone", async () => {
  const { robustness, training, model, study: open } = await study();
  for (const settings of [{ seed: 2 }, { seed: 3, window: 9 }, {}])
    await training.create({ backend: "wasm", settings });
  await open.update((manifest) => ({
    ...manifest,
    models: manifest.models.map((one) => ({ ...one, ready: true })),
  }));
  const [{ test }] = await robustness.check(model, ["bar"]);
  expect(test.verdicts.training).toEqual({ held: 1, of: 1 });
});

test("boundaries move by a third of a period, unless no date is fine enough to tell", async () => {
  async function shifts({ changes, study, model }) {
    const { design } = await changes.prepare(model, OVER_TIME);
    return variationsOf(await study.text(model), design, 1)
      .filter(({ of }) => of === "boundaries")
      .map(({ design }) => 1800 + design.units.units.group.indexOf(1));
  }
  expect(await shifts(await study())).toEqual([1807, 1813]);
  const byDecade = (year) => `${year - (year % 10)}s/${"abcdefghij"[year % 10]}.txt`;
  expect(await shifts(await study(byDecade))).toEqual([]);
});

test("the table counts the reruns that agree, and gives the range of the rest", () => {
  const row = (kind, rank, onsetCell, finding = "large") => ({
    ...{ kind, rank, finding },
    timing: { onsetCell, onset: `18${onsetCell}0s`, shape: "sudden" },
  });
  const test = robustnessOf(row("meaning", 4, 3), [
    { of: "seed", row: row("meaning", 2, 3) },
    { of: "seed", row: row("topic", 90, 1, "ordinary") },
    { of: "documents", row: row("meaning", 9, 4) },
    { of: "documents" },
  ]);
  expect(robustnessSheet([{ query: "bar", test }])[1]).toEqual([
    ...["bar", "meaning", "1 of 2", null, "1 of 2", "not run", "drift, too few uses"],
    ...["4 (2 to 90)", "1830s (1830s to 1840s)", "1 of 4", null],
  ]);
});
