import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { divide } from "../../corpus/periods";
import { testFiles } from "../../corpus/test-corpus";
import { saveEmbedding } from "../../model/embedding";
import { testEmbedding } from "../../model/test-embedding";
import { memoryStudy } from "../memory-study";

const TEXTS = [
  ["1905-03-02", "Zeal and Energy won.\nTheir energy, and =SUM(A1) energy, failed."],
  [1901, "All energy burns brightly"],
  [1912, "Solar energy grows; solar energy spreads; the solar age. Rare constructor"],
];
const VECTORS = [
  [
    ["energy", [1, 0], 4],
    ["and", [1, 0.1], 50],
    ["zeal", [1, 0.2], 5],
    ["their", [1, 0.3], 50],
    ["won", [1, 0.4], 50],
  ],
  [
    ["solar", [0, 1], 3],
    ["energy", [0, 2], 2],
  ],
];
const m = { model: "m" };
const reasons = ({ remarks }) => remarks.map(({ kind, see }) => [kind, ...see]);
const page = { start: 0, end: 10, context: 2 };

async function study({ imported = false, aligned = true, vectors = VECTORS } = {}) {
  const services = memoryStudy();
  await services.corpus.add(testFiles(TEXTS));
  const { manifest, store } = services.study;
  const { periods } = divide(await services.study.corpus(), manifest.division);
  await saveEmbedding(store, "m", testEmbedding(vectors, aligned));
  const training = imported
    ? undefined
    : { corpus: manifest.corpus, division: manifest.division, settings: { minCount: 5 } };
  const models = [{ id: "m", name: "Model", ready: true, periods, training }];
  await services.study.update((manifest) => ({ ...manifest, models }));
  return services;
}

test("search forgives case, completes, and says why a word is missing", async () => {
  const { words } = await study();
  expect(await words.find(m, " ENERGY ")).toMatchObject({
    query: "energy",
    vectors: "trained",
    remarks: [],
  });
  expect((await words.find(m, "constructor")).remarks[0].text).toMatch(
    /has 1 use, .* under the minimum of 5/,
  );
  expect(reasons(await words.find(m, "enrgy"))).toEqual([["absent", "energy"]]);
  expect(reasons(await words.find(m, "solar enrgy"))).toEqual([["absent", "solar energy"]]);
  expect(reasons(await words.find(m, "energy solar"))).toEqual([["absent"]]);
  expect(reasons(await words.find(m, "article 5"))).toEqual([["number"]]);
  expect(reasons(await words.find(m, "zeal, enrgy"))).toEqual([["absent", "energy"]]);
  expect(reasons(await words.find({ scope: { from: 1910 } }, "zeal"))).toEqual([["out of scope"]]);
  expect(await words.complete("m", "solar ene")).toEqual(["solar energy"]);
  expect(await words.complete("m", "Ze")).toEqual(["zeal"]);
  expect(await words.complete(undefined, "con")).toEqual(["constructor"]);
});

test("rare words and stop words can be left out of the neighbours", async () => {
  const { words } = await study();
  const listed = async (filters) =>
    (await words.overview(m, ["energy"], filters)).rows[0].neighbours.map(({ word }) => word);
  expect(await listed({})).toEqual(["and", "zeal", "their", "won"]);
  expect(await listed({ hideRare: true })).toEqual(["and", "their", "won"]);
  expect(await listed({ hideStop: true })).toEqual(["zeal", "won"]);
});

test("a curve has a gap where either word is absent", async () => {
  const { words } = await study();
  const curves = await words.similarities(m, "energy", ["zeal", "solar"]);
  expect(curves.map((points) => points.map(({ period }) => period))).toEqual([[0], [1]]);
  const own = await words.selfSimilarity(m, "energy", 1);
  expect(own.map(({ similarity }) => similarity)).toEqual([0, 1]);
});

test("evidence names the document with the most uses, which can be left out", async () => {
  const services = await study();
  const [early, late] = await services.texts.evidence(m, "energy");
  const zeal = await services.texts.evidence(m, "zeal");
  expect(early).toMatchObject({ uses: 4, documents: 2, largest: { uses: 3 } });
  expect([late.uses, zeal[1]]).toEqual([2, { uses: 0, documents: 0 }]);
  await services.words.leaveOut(early.largest.name);
  expect(await services.texts.uses({}, ["energy"])).toEqual([[1, 2]]);
  expect(await services.texts.uses(m, ["energy"])).toEqual([[4, 2]]);
  expect(reasons(await services.words.find({}, "zeal"))).toEqual([["left out"]]);
});

test("a document's share of a concept counts all of the concept's words", async () => {
  const { corpus, texts, words } = memoryStudy();
  await corpus.add(
    testFiles([
      [1981, "oil oil coal coal gas gas"],
      [1982, "oil oil oil"],
    ]),
  );
  await words.setConcept(undefined, { name: "fuel", words: ["oil", "coal", "gas"] });
  expect(await texts.evidence({}, "@fuel")).toMatchObject([
    { uses: 9, documents: 2, largest: { date: "1981", uses: 6 } },
  ]);
});

test("a merged word keeps its note in sight, and a joined phrase says what it took", async () => {
  const { corpus, words, notebook } = memoryStudy();
  await corpus.add(testFiles([[1901, "to-day social security, and today security"]]));
  await notebook.annotate("to-day", { text: "Old spelling" });
  await corpus.choose({ merges: [{ kind: "words", from: ["to-day"], to: "today" }] });
  await corpus.joinPhrase("social security", true);
  expect(await words.find({}, "today")).toMatchObject({ noted: ["to-day"], remarks: [] });
  expect(await words.find({}, "To-day")).toMatchObject({
    query: "today",
    remarks: [{ kind: "merged" }],
  });
  expect(reasons(await words.find({}, "security"))).toEqual([["joined", "social_security"]]);
  expect(reasons(await words.find({}, "social"))).toEqual([["joined", "social_security"]]);
  expect((await words.find({}, "Social Security")).query).toBe("social_security");
});

test("collocates are scored by log-Dice, within a document", async () => {
  const { texts } = await study();
  const query = { query: "energy", period: 1, position: "before" };
  expect(await texts.collocates(m, query)).toEqual({
    period: 1,
    uses: 2,
    collocates: [{ word: "solar", together: 2, count: 3, logDice: 14 + Math.log2(4 / 5) }],
  });
  expect((await texts.collocates(m, { ...query, position: "after" })).collocates).toEqual([]);
  const near = { ...query, period: 0, position: "near" };
  const listed = async (filters) =>
    (await texts.collocates(m, near, filters)).collocates.map(({ word }) => word);
  expect(await listed({})).toContain("and");
  expect(await listed({})).not.toContain("all");
});

test("the concordance keeps the source's spelling, and sorts", async () => {
  const { texts } = await study();
  const lines = async (query) =>
    (await texts.passages(m, { query: "energy", ...query }, page)).quotations;
  const byDate = await lines({ order: "date" });
  expect(byDate.map(({ date }) => date.match(/\d{4}/)[0]).join()).toBe(
    "1901,1905,1905,1905,1912,1912",
  );
  expect(byDate[1]).toMatchObject({ before: "Zeal and ", match: "Energy", after: " won.\nTheir" });
  const next = (await lines({ order: "right" })).map(({ after }) => after.match(/\w+/)[0]);
  expect(next).toEqual(["and", "burns", "failed", "grows", "spreads", "won"]);
  const previous = (await lines({ order: "left", period: 0 })).map(({ before }) => before);
  expect(previous.slice(1)).toEqual(["All ", "Zeal and ", "won.\nTheir "]);
  const mixed = await lines({ order: "mixed", period: 0 });
  expect(mixed[0].source).not.toBe(mixed[1].source);
  const collocate = { word: "solar", position: "before" };
  expect(await lines({ order: "date", collocate })).toHaveLength(2);
});

test("the concordance saves every use, with no formula", async () => {
  const { texts } = await study();
  const file = await texts.concordanceFile(m, { query: "sum, and", order: "date" });
  const rows = parse(await file.text(), { bom: true });
  expect(rows.map((row) => row[3])).toEqual(["Word", "and", "and", "SUM"]);
  expect(rows[2][4]).toMatch(/^'=SUM/);
});

test("a shared study keeps neighbours and says what needs the texts", async () => {
  const services = await study();
  await services.study.update((manifest) => ({ ...manifest, hasTexts: false }));
  const { texts } = services;
  expect(await texts.uses(m, ["zeal"])).toEqual([[5, null]]);
  const query = { query: "energy", order: "date" };
  await expect(texts.passages(m, query, page)).rejects.toThrow(/shared study/);
  await expect(texts.evidence(m, "energy")).rejects.toThrow(/shared study/);
});

test("imported vectors keep their own letter case, and unrelated spaces are not compared", async () => {
  const rows = ["Bush", "bush", "NATO"].map((word, index) => [word, [1, index], 0]);
  const { words, texts } = await study({ imported: true, aligned: false, vectors: [rows, rows] });
  const found = await Promise.all(["Bush", "BUSH", "nato"].map((word) => words.find(m, word)));
  expect(found.map(({ query }) => query)).toEqual(["Bush", "bush", "NATO"]);
  expect(reasons(await words.find(m, "bush bush"))).toEqual([["no texts"]]);
  expect(await texts.uses(m, ["bush"])).toEqual([[null, null]]);
  await expect(texts.evidence(m, "bush")).rejects.toThrow(/imported vectors/);
  await expect(words.analogies(m, "bush", 0)).rejects.toThrow(/do not share a space/);
  await expect(words.selfSimilarity(m, "bush", 0)).rejects.toThrow(/do not share a space/);
});

test("a concept is renamed and removed, and never replaces another", async () => {
  const { words, study: open } = await study();
  await words.setConcept("a", { name: "a", words: ["zeal"] });
  await words.setConcept("b", { name: "b", words: ["solar"] });
  await expect(words.setConcept("b", { name: "a", words: [] })).rejects.toThrow(/already/);
  await words.setConcept("b", { name: "__proto__", words: ["solar"] });
  await words.setConcept("a");
  expect(open.manifest.concepts).toEqual([
    { name: "__proto__", words: ["solar"], formerly: ["b"] },
  ]);
  expect(await words.find(m, "@b")).toMatchObject({ label: "__proto__", members: ["solar"] });
});
