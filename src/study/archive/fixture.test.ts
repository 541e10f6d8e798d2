import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { spaceOf } from "../../model/word-space";
import { memoryStore } from "../../ports/memory-store";
import { memoryStudy } from "../memory-study";
import { blobSource, readArchive } from "./read";

// The file stands for those that users have saved: when this fails, mend the code, not the file.
async function openVersion(version, options = {}) {
  const name = `version-${version}.wordtide`;
  const file = new Blob([readFileSync(new URL(`fixtures/${name}`, import.meta.url))]);
  const store = memoryStore();
  const manifest = await readArchive(blobSource(name, file), store, options);
  return { ...memoryStudy({ store, manifest }), model: manifest.models[0].id };
}

test("a version 1 file gives its notes, vectors and passages, and can be read afresh", async () => {
  const { study, model, texts, corpus } = await openVersion(1);
  expect(study.manifest.notes).toEqual([{ word: "peace", starred: true, text: "A note" }]);
  expect(study.model().periods.map(({ label }) => label)).toEqual(["1840s", "1970s"]);
  expect(spaceOf(await study.embedding(model)).neighbours("peace", 1, 10)).toHaveLength(10);

  const range = { start: 0, end: 1, context: 5 };
  const { total, quotations } = await texts.passages(
    { model },
    { query: "peace", order: "date" },
    range,
  );
  expect(quotations[0].match).toBe("peace");
  await corpus.choose({ keepDuplicates: true });
  const [early, late] = await corpus.count(["peace"]);
  expect(early.counts[0] + late.counts[0]).toBe(total);
});

test("its stored results are read without the texts", async () => {
  const { model, texts, changes, epochs, dating } = await openVersion(1, { skipTexts: true });
  expect((await texts.evidence({ model }, "peace"))[1].uses).toBeGreaterThan(5);
  const { rows, hasKinds } = await changes.list(model, OVER_TIME);
  expect(rows.length).toBeGreaterThan(10);
  expect([hasKinds, rows[0].kind]).toEqual([false, undefined]);
  const { verdict } = await changes.report({ model, query: rows[0].word });
  expect(JSON.stringify(verdict)).not.toMatch(/NaN|undefined|Not tested|Too few/);
  expect((await epochs.timeline()).epochs.length).toBeGreaterThan(0);
  expect(
    (await dating.date("America seeks a generation of peace in the world")).year,
  ).toBeGreaterThan(1960);
});

test("with its texts, its changes are measured anew", async () => {
  const { model, changes } = await openVersion(1);
  expect(await changes.comparisons(model)).toEqual([]);
  expect((await changes.list(model, OVER_TIME)).hasKinds).toBe(true);
});

test("its passages and their ids are those of the same texts read afresh", async () => {
  const { model, texts, corpus } = await openVersion(1);
  const lines = async (source) => {
    const query = { query: "united states, the *", order: "date" };
    const { quotations } = await texts.passages(source, query, { start: 0, end: 999, context: 0 });
    return quotations.map(({ id, match }) => `${id} ${match}`);
  };
  const migrated = await lines({ model });
  await corpus.choose({ keepDuplicates: true });
  expect(migrated.length).toBeGreaterThan(500);
  expect(migrated).toEqual(await lines({}));
});

test("a version 2 file gives its passages, coding and results", async () => {
  const { model, texts, senses } = await openVersion(2);
  const range = { start: 0, end: 1, context: 5 };
  const { quotations } = await texts.passages(
    { model },
    { query: "united states", order: "date" },
    range,
  );
  expect(quotations[0].match).toBe("United States");
  const view = await senses.view({ model, query: "peace" });
  expect([view.senses[0].name, view.coding.random]).toEqual(["no war", 1]);
  const { changes } = await openVersion(2, { skipTexts: true });
  expect((await changes.list(model, OVER_TIME)).hasKinds).toBe(true);
});
