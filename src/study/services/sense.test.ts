import { expect, test } from "vitest";
import { blindRows, parseBlindSample } from "../../analyses/senses/blind-sample";
import { inputFiles, testFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { toCsv } from "../../ports/csv";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";
import { resolve } from "./source";

const TOPICS = ["sea", "war", "law", "art"];
const SETTINGS = { dimensions: 16, passes: 5, iterations: 2, subsampling: 1 };

// "bar" is a word of the sea, and from the 1870s of the law too. "mast" is of the sea alone.
const random = seededRandom(1);
const TEXTS = range(0, 160).map((index) => {
  const [topic, year] = [TOPICS[index % 4], 1850 + 10 * Math.floor(index / 40)];
  const words = [..."abcdefghijklmnopqrst"].map((end) => topic + end);
  if (topic === "sea") words.push("bar", "mast");
  if (topic === "law" && year >= 1870) words.push("bar");
  return [
    year,
    range(0, 200)
      .map(() => words[Math.floor(random() * words.length)])
      .join(" "),
  ];
});

async function train({ training }, seed = 1) {
  const model = await training.create({ settings: { ...SETTINGS, seed } });
  await training.run(model);
  return model;
}

const original = memoryStudy();
await original.corpus.add(testFiles(TEXTS));
const model = await train(original);
const bar = { model, query: "bar" };
const fresh = () => reopened(original, { kind: "backup" });
const topicOf = ({ before, after }) => /sea|law/.exec(before + after)[0];
const file = (text) => inputFiles({ "codes.csv": text })[0];

/** Starts from the senses "sea" and "law", and codes so many passages rightly. */
async function coded(count, mode = "both") {
  const services = await fresh();
  const { senses } = services;
  await senses.edit(bar, { kind: "own" });
  for (const name of ["sea", "law"]) await senses.edit(bar, { kind: "add", name });
  for (let step = 0; step < count; step++) {
    const { passage, random } = await senses.next(bar, { mode });
    const sense = topicOf(passage) === "sea" ? 1 : 2;
    await senses.edit(bar, { kind: "code", codes: [{ use: passage.id, sense, random }] });
  }
  return services;
}

test("a sense that comes is suggested and dated, and a word with one sense has one", async () => {
  const { senses, suggested } = await original.senses.view(bar);
  const law = senses.find(({ words }) => words[0].startsWith("law"));
  expect([suggested, law.arrives, law.passages.map(topicOf)]).toEqual([
    true,
    2,
    ["law", "law", "law"],
  ]);
  expect(law.shares.map(({ share }) => Math.round(2 * share))).toEqual([0, 0, 1, 1]);
  expect((await original.senses.view({ model, query: "mast" })).senses).toHaveLength(1);
});

test("coding teaches it, corrects the shares, and makes each sense a query", async () => {
  const { senses, texts, words, methods } = await coded(30);
  const view = await senses.view(bar);
  expect(view.coding).toMatchObject({
    taught: 15,
    random: 15,
    accuracy: { share: 1, random: true },
  });
  expect(view.senses.map(({ attested }) => attested)).toEqual([0, 2]);
  expect(view.senses[1].shares.map(({ corrected }) => corrected)).not.toContain(false);
  const [all, sea, law] = await texts.uses({ model }, ["bar", "bar#sea", "bar#2"]);
  expect(sea.map((count, at) => count + law[at])).toEqual(all);
  expect(law.map(Boolean)).toEqual([false, false, true, true]);
  expect((await words.overview({ model }, ["bar#law"])).rows[3].neighbours[0].word).toMatch(/^law/);
  await expect(words.find({ model }, "bar#pub")).rejects.toThrow("It has sea, law");
  expect((await methods.describe(model)).paragraph).toContain(
    "(sea and law), 30 uses were coded, 15 of them drawn at random",
  );
});

test("coding outlasts a backup, other files, splitting, merging, new periods and retraining", async () => {
  const services = await reopened(await coded(12), { kind: "backup" });
  await services.corpus.add(inputFiles({ "A 1840.txt": "seaa bar seab" }));
  await services.corpus.choose({
    splitAtBlankLines: true,
    merges: [{ kind: "words", from: ["bar"], to: "barre" }],
  });
  await services.corpus.setDivision({ years: 20 });
  const view = await services.senses.view({ model: await train(services, 2), query: "barre" });
  expect(view.senses.map(({ name, passages }) => [name, topicOf(passages[0])])).toEqual([
    ["sea", "sea"],
    ["law", "law"],
  ]);
  expect(view.coding).toMatchObject({ elsewhere: 0, accuracy: { codes: 12 } });
});

test("a merge keeps the codes, a split asks for them again, and both are undone", async () => {
  const { senses, study } = await coded(10);
  const [before] = study.manifest.inventories;
  const earlier = await senses.edit(bar, { kind: "merge", sense: 2, into: 1 });
  expect((await senses.view(bar)).senses).toMatchObject([{ name: "sea", share: 1 }]);
  await senses.split(bar, 1);
  const view = await senses.view(bar);
  expect([view.coding.stale, view.senses.map(({ passages }) => topicOf(passages[0]))]).toEqual([
    10,
    ["sea", "law"],
  ]);
  expect((await senses.next(bar, { mode: "teach" })).passage.id).toBe(before.codes[0].use);
  await senses.restore(bar, earlier);
  expect(study.manifest.inventories).toEqual([before]);
});

test("a blind sample says nothing of dates, and comes back for agreement", async () => {
  const { senses } = await coded(20, "random");
  const written = toCsv(blindRows(await senses.blindSample(bar)));
  expect(written).not.toMatch(/\b18[5-8]0\b|\.txt/);
  const sample = parseBlindSample("sample.csv", written);
  // The second coder takes every passage for the sea.
  for (const passage of sample.passages) passage.sense = "Sea";
  await senses.addCodes(bar, file(toCsv(blindRows(sample)).replaceAll(",", ";")), "second");
  const { agreement } = await senses.view(bar);
  expect(agreement).toMatchObject({ pairs: 20, waiting: 80 });
  expect(agreement.alpha).toBeLessThan(0);
  await senses.edit(bar, { kind: "settle", use: agreement.disagreements[0].passage.id, sense: 1 });
  expect((await senses.view(bar)).agreement).toMatchObject({
    alpha: agreement.alpha,
    open: agreement.open - 1,
  });
  await expect(
    senses.addCodes(bar, file(`id,sense\n${sample.passages[0].id},pub`), "second"),
  ).rejects.toThrow("none of the senses");
});

test("a table of documents and starts teaches it, and names a row that does not fit", async () => {
  const { senses } = original;
  const uses = await senses.uses(bar);
  const textOf = ({ document }) =>
    TEXTS[Number(document.slice(0, 6).replace(/./g, (letter) => letter.charCodeAt(0) - 97))][1];
  const truth = (use) => textOf(use).match(/sea|law/)[0];
  expect(new Set(uses.map((use) => textOf(use).slice(use.start, use.start + 3)))).toEqual(
    new Set(["bar"]),
  );
  const examples = ["sea", "law"].map((topic) => uses.find((use) => truth(use) === topic));
  const rows = examples.map((use) => `${use.document},${use.start + 1},${truth(use)}`);
  const inventory = await senses.inventoryOf(bar, file(`document,start,sense\n${rows.join("\n")}`));
  expect((await senses.uses({ ...bar, inventory })).map(({ sense }) => sense)).toEqual(
    uses.map(truth),
  );
  await expect(senses.inventoryOf(bar, file("document,start,sense\nnone.txt,1,a"))).rejects.toThrow(
    'row 2: no document called "none.txt"',
  );
});

test("DURel's file marks each use, takes clusters back, and reads as texts", async () => {
  const { senses } = await fresh();
  const written = await senses.durelFile(bar);
  const [header, ...rows] = written
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  expect(header.slice(4)).toEqual([
    "identifier",
    "description",
    "context",
    "indexes_target_token",
    "indexes_target_sentence",
  ]);
  expect(new Set(rows.map((row) => row[6].slice(...row[7].split(":"))))).toEqual(new Set(["bar"]));
  await senses.addCodes(
    bar,
    file(`identifier\tcluster\n${rows[0][4]}\t0\n${rows[1][4]}\t-1`),
    "first",
  );
  expect(await senses.view(bar)).toMatchObject({ senses: [{ name: "0" }], coding: { unclear: 1 } });

  const { corpus } = memoryStudy();
  await corpus.add(inputFiles({ "uses.csv": written }), { keepDuplicates: true });
  const periods = await corpus.count(["bar"]);
  expect(periods.map(({ documents }) => documents)).toEqual((await senses.view(bar)).uses);
});

test("a shared copy has the senses only by choice, and never their passages", async () => {
  const owner = await coded(12);
  const plain = await reopened(owner, { kind: "shared" });
  expect(plain.study.manifest.inventories).toBeUndefined();
  await expect(plain.senses.view(bar)).rejects.toThrow("needs the texts");
  const reader = await reopened(owner, { kind: "shared", senses: true });
  const [own, shown] = await Promise.all([owner, reader].map(({ senses }) => senses.view(bar)));
  expect(shown.senses).toEqual(own.senses.map((sense) => ({ ...sense, passages: [] })));
  expect(JSON.stringify(reader.study.manifest)).not.toContain(
    owner.study.manifest.inventories[0].codes[0].use,
  );
});

test("SCAN's groups are shown, queried, kept once edited, and cited", async () => {
  const services = await fresh();
  const { senses, methods, study } = services;
  const question = { ...bar, method: "scan" };
  const view = await senses.view(question);
  expect(view.senses.map(({ words, arrives }) => [words[0].slice(0, 3), arrives])).toEqual([
    ["sea", undefined],
    ["law", 2],
  ]);
  const { label, chosen } = await resolve(study, model, "bar#2@scan");
  expect(label).toBe("bar#Group 2@scan");
  const uses = await senses.uses(question);
  expect(await chosen.uses()).toHaveLength(uses.filter(({ sense }) => sense === "Group 2").length);

  await senses.edit(question, { kind: "name", sense: 2, name: "law" });
  expect((await senses.view(bar)).senses[1].name).toBe("law");
  expect((await senses.view({ ...question, inventory: null })).senses[1].name).toBe("Group 2");
  expect((await methods.describe(model)).references.join()).toContain("Frermann, L.");
});
