import { beforeAll, expect, test } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { readTokens } from "../../corpus/text/chunks";
import { seededRandom } from "../../numeric/random";
import { memoryStore } from "../../ports/memory-store";
import { bytesOf } from "../../ports/store";
import { memoryStudy } from "../memory-study";
import { blobSource, readArchive } from "./read";
import { entriesOf } from "./test-entries";

const unpacked = async (blob) => Buffer.concat((await entriesOf(blob)).map(([, bytes]) => bytes));

const random = seededRandom(1);
const WORDS = [..."bcdfghklmnprs"].flatMap((first) =>
  ["ar", "el", "ot", "ux", "ib", "om", "ek", "az", "ul", "ip", "og"].map((rest) => first + rest),
);
const sentence = (length) =>
  Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ");
const rows = Array.from({ length: 60 }, (_, index) => ({
  year: 1840 + (index >> 1),
  party: index % 6 ? "Whig" : "Tory",
  headline: sentence(5),
  text: `${sentence(300)} ${index === 0 ? "zebra aardvark mongoose" : ""}`,
}));
const ALL = { query: "bar", order: "date" };
const RANGE = { start: 0, end: 5, context: 10 };

let owner, reader, model, file;
beforeAll(async () => {
  owner = memoryStudy();
  const table = [
    "year,party,headline,text",
    ...rows.map((row) => Object.values(row).join(",")),
  ].join("\n");
  await owner.corpus.add([{ path: "rows.csv", data: new Blob([table]) }]);
  const request = {
    division: { years: 10, filters: { party: ["Whig"] } },
    settings: { dimensions: 8, passes: 1, iterations: 1 },
  };
  model = await owner.training.create(request);
  await owner.training.run(model);
  await owner.training.create(request);
  // Whatever reads passages must not have stored them.
  await owner.texts.passages({ model }, ALL, RANGE);
  await owner.changes.typicalUses({ model, query: "bar" });

  const blob = await owner.archive.blob({ kind: "shared", names: true });
  file = await unpacked(blob);
  const store = memoryStore();
  reader = memoryStudy({ store, manifest: await readArchive(blobSource("copy", blob), store) });
});

test("a shared copy holds no run of words, as text or as ids, where a backup does", async () => {
  const { study, archive } = owner;
  const backup = await unpacked(await archive.blob({}));
  const ids = await readTokens(study.store, (await study.corpus()).chunks[0].key);
  const runs = [
    ...rows.flatMap(({ text, headline }) => [text.slice(0, 11), headline]),
    ...[0, 1000, 5000].map((start) => bytesOf(ids.subarray(start, start + 8))),
  ];
  expect(runs.filter((run) => !backup.includes(run))).toEqual([]);
  expect(runs.filter((run) => file.includes(run))).toEqual([]);
  // Every use of a word is in a passage, and passages have spaces.
  expect(file.toString("latin1")).not.toMatch(new RegExp(`( (${WORDS.join("|")})){3}`));
  expect(
    (await reader.study.store.list("")).filter(({ key }) =>
      /sources|chunks|checkpoint|pooled/.test(key),
    ),
  ).toEqual([]);
});

test("its index has no rare word, and no word's place", async () => {
  const { words, chunks } = await reader.study.corpus();
  expect(words.toSorted()).toEqual(WORDS.toSorted());
  expect(chunks).toEqual([]);
});

test.each([
  ["neighbours and trajectories", ({ words }) => words.overview({ model }, ["bar"])],
  ["frequencies", ({ texts }) => texts.evidence({ model }, "bar")],
  ["changes", ({ changes }) => changes.list(model, OVER_TIME)],
  ["epochs", ({ epochs }) => epochs.timeline()],
  ["date", async ({ dating }) => (await dating.date(rows[7].text)).interval],
  ["methods", ({ methods }) => methods.describe(model)],
])("it gives the same %s", async (_, ask) => {
  expect(await ask(reader)).toEqual(await ask(owner));
});

test("what needs the texts says so, and an unfinished model is left out", async () => {
  await expect(reader.texts.passages({ model }, ALL, RANGE)).rejects.toThrow("needs the texts");
  await expect(reader.training.create({})).rejects.toThrow("needs the texts");
  expect(reader.study.manifest.models.map(({ id }) => id)).toEqual([model]);
});
