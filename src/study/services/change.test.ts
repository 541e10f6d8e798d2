import { describe, expect, it } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { topicEmbedding, topicText } from "../../analyses/change/test-texts";
import { testFiles } from "../../corpus/test-corpus";
import { seededRandom, shuffle } from "../../numeric/random";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";

const PARTIES = { kind: "groups", facet: "party", values: ["Whig", "Tory"] };

const FOOTER = "Kindly address all further letters concerning this page unto the clerk.";

/** Words of the farm that gain a phrase, a name and a line of boilerplate, and a phrase that changes. */
function decoys(random, decade) {
  const text = topicText(random, 60, (topic) => {
    if (topic === "farm") return [["net", "bush", "page"][Math.floor(3 * random())]];
    if (topic === (decade < 2 ? "art" : "sea")) return ["cold war"];
    if (decade < 3 || random() < 0.5) return [];
    return { law: ["safety net"], war: ["Bush"] }[topic] ?? [];
  });
  return decade < 3 ? text : text + ` ${FOOTER}`.repeat(3);
}

/** Ten documents in each of six decades, by two parties in turn. */
function speeches() {
  const random = seededRandom(1);
  return Array.from({ length: 60 }, (_, i) => {
    const decade = Math.floor(i / 10);
    const party = PARTIES.values[i % 2];
    const text = topicText(random, 90, (topic) => {
      const guests = [];
      if (topic === (decade < 3 ? "sea" : "law")) guests.push(random() < 0.5 ? "bar" : "brief");
      if (topic === (random() < decade / 5 ? "art" : "farm")) guests.push("culture");
      if (topic === (party === "Whig" ? "coin" : "war")) guests.push("charge");
      // One document alone, however long it dwells on a new sense, is no change.
      if (i === 55 ? topic !== "coin" : topic === "coin" && random() < 0.3) guests.push("mint");
      return guests;
    });
    return { year: 1800 + i, party, text: `${text} ${decoys(random, decade)}` };
  });
}

async function studyOf(files, { threads = 1, phrases } = {}) {
  const services = memoryStudy({ threads });
  await services.corpus.add(files);
  if (phrases) await services.corpus.choose({ phrases });
  const { corpus, periods } = await services.study.text();
  services.study.embedding = async () => topicEmbedding(corpus, periods);
  return { ...services, model: await services.training.create({ backend: "wasm" }) };
}

const lines = speeches().map(({ year, party, text }) => `${year},${party},${text}\n`);
const table = [{ path: "speeches.csv", data: new Blob(["year,party,text\n", ...lines]) }];
const flagged = ({ rows }) => rows.filter(({ q }) => q <= 0.05).map(({ word }) => word);

describe("a corpus with known changes", async () => {
  const progress = [];
  const { changes, model, study } = await studyOf(table);
  const list = await changes.list(model, OVER_TIME, {
    onProgress: ({ done }) => progress.push(done),
  });
  const row = (word) => list.rows.find((row) => row.word === word);

  it("puts them first, with their dates and pace", () => {
    const first = list.rows.slice(0, 3).map(({ word }) => word);
    expect(first.sort()).toEqual(["bar", "brief", "culture"]);
    expect(row("bar").timing).toMatchObject({ still: "1820s", onset: "1830s", shape: "sudden" });
    expect(row("culture").timing.shape).toBe("gradual");
    const { course } = row("bar").timing;
    expect(Math.min(...course.slice(3)) - Math.max(...course.slice(0, 3))).toBeGreaterThan(50);
  });

  it("tells a new meaning from a new phrase, a new name and boilerplate", () => {
    const kinds = ["bar", "net", "bush", "page"].map((word) => row(word).kind);
    expect(kinds).toEqual(["meaning", "phrase", "name", "noise"]);
    expect(row("net").phrases).toEqual([
      { words: ["safety", "net"], shares: [0, expect.closeTo(0.6, 1)] },
    ]);
    expect(row("net").timing.onset).toBe("1830s");
    for (const word of ["net", "bush", "page"])
      expect(row(word).score).toBeLessThan(row("bar").score / 5);
  });

  it("gives a verdict on a phrase, a pattern or a concept, and within a scope", async () => {
    const rowOf = async (query, scope) => (await changes.report({ model, query, scope })).row;
    expect(await rowOf("cold war")).toMatchObject({ kind: "meaning", timing: { onset: "1820s" } });
    expect((await rowOf("bar, brief")).uses).toBe(row("bar").uses + row("brief").uses);
    expect(await rowOf("cultur*")).toMatchObject({
      kind: "meaning",
      size: expect.closeTo(row("culture").size, 1),
    });
    expect((await rowOf("bar", { from: 1830 })).finding).toBe("none");
    const whigs = await rowOf("bar", { facets: { party: ["Whig"] } });
    expect(whigs).toMatchObject({ kind: "meaning", unitsByCell: new Array(6).fill(5) });
    expect(await rowOf("bar", { to: 1809 })).toBeUndefined();
    const [before] = await changes.typicalUses({ model, query: "cold war" });
    expect(before.passages[0].match).toBe("cold war");
  });

  it("places a word alike whatever else is asked for", async () => {
    const { rows, missing } = await changes.rowsFor({ model }, ["mint", "zeppelin", "Bar"]);
    expect([rows, missing]).toEqual([[row("bar"), row("mint")], ["zeppelin"]]);
  });

  it("says which uses a joined phrase took", async () => {
    const joined = await studyOf(table, { phrases: ["safety net"] });
    const { verdict } = await joined.changes.report({ model: joined.model, query: "net" });
    expect(verdict.finding).toBe("none");
    expect(verdict.cautions).toEqual([expect.stringMatching(/“safety net” \(\d+\) are set aside/)]);
  });

  it("keeps marks in backups, and in shared copies only with notes", async () => {
    const own = await studyOf(table);
    await own.changes.mark(own.model, OVER_TIME, row("bar"), "wrong");
    await own.changes.mark(own.model, OVER_TIME, row("bar"), "right");
    await own.changes.mark(own.model, PARTIES, row("bar"), "wrong");
    await own.changes.mark(own.model, PARTIES, row("bar"));
    const marks = [{ comparison: "over time", word: "bar", kind: "meaning", mark: "right" }];
    const copied = async (options) => (await reopened(own, options)).study.manifest.marks;
    expect(await copied({})).toEqual(marks);
    expect(await copied({ kind: "shared" })).toEqual(marks);
    expect(await copied({ kind: "shared", notes: false })).toBeUndefined();
  });

  it("stops when it is cancelled, and stores nothing for a model that was deleted meanwhile", async () => {
    const own = await studyOf(table);
    const stop = new AbortController();
    const stopped = own.changes.list(own.model, OVER_TIME, {
      signal: stop.signal,
      onProgress: ({ done }) => done > 0.3 && stop.abort(),
    });
    await expect(stopped).rejects.toThrow("abort");
    expect(await own.changes.comparisons(own.model)).toEqual([]);

    let removal;
    const onProgress = ({ done }) => done > 0.3 && (removal ??= own.training.remove(own.model));
    await own.changes.list(own.model, OVER_TIME, { onProgress }).catch(() => undefined);
    await removal;
    expect(own.study.manifest.models).toEqual([]);
    expect(await own.study.store.list("results/")).toEqual([]);
  });

  it("is not moved by one document", () => expect(row("mint").finding).toBe("none"));

  it("reports progress to the end", () => {
    expect(progress).toEqual(progress.toSorted());
    expect(progress.at(-1)).toBe(1);
  });

  it("gives the same on any number of workers", async () => {
    const other = await studyOf(table, { threads: 3 });
    expect(await other.changes.list(other.model, OVER_TIME)).toEqual(list);
  });

  it("gives verdicts and companions", async () => {
    const report = (word) => changes.report({ model, query: word });
    const bar = await report("bar");
    // In so small a vocabulary it is one of the commonest words, which costs it nothing.
    expect(bar.row.notes).toEqual(["common"]);
    expect(bar.verdict.headline).toMatch(/changes? of meaning, from the 1830s/);
    expect(bar.companions).toEqual(["brief"]);
    expect((await report("mint")).verdict.headline).toBe("No evidence of change");
    expect((await report("constructor")).verdict.headline).toBe("Too few uses to tell");
  });

  it("quotes each side's sense from different documents", async () => {
    const sides = await changes.typicalUses({ model, query: "bar" });
    expect(sides.map(({ label }) => label)).toEqual(["1800s to 1820s", "1830s to 1850s"]);
    for (const [side, topic] of ["sea", "law"].entries()) {
      const { passages, company } = sides[side];
      expect(company.map((word) => word.slice(0, 3))).toEqual(company.map(() => topic));
      expect(new Set(passages.map(({ document }) => document)).size).toBe(4);
      for (const { before, match, after } of passages) {
        const sentence = before.split(".").at(-1) + after.split(".")[0];
        expect(match).toBe("bar");
        expect(sentence.split(` ${topic}`).length).toBeGreaterThan(6);
      }
    }
  });

  it("compares any two periods", async () => {
    const between = (...periods) => changes.list(model, { kind: "periods", periods });
    expect(flagged(await between(3, 2))).toContain("bar");
    expect(flagged(await between(0, 2))).not.toContain("bar");
    await expect(between(1, 1)).rejects.toThrow("two different periods");
  });

  it("compares two groups within the periods", async () => {
    const [grouping] = await changes.groupings(model);
    expect([grouping.facet, ...grouping.values.sort()]).toEqual(["party", "Tory", "Whig"]);
    const parties = await changes.list(model, PARTIES);
    expect(parties.cells.map(({ documents }) => documents)).toEqual(new Array(12).fill(5));
    expect(parties.rows[0].word).toBe("charge");
    expect(flagged(parties)).not.toContain("bar");
    const absent = { ...PARTIES, values: ["Whig", "Radical"] };
    await expect(changes.list(model, absent)).rejects.toThrow('both "Whig" and "Radical"');
  });

  it("keeps its results without the texts, and says what needs them", async () => {
    const manifest = { ...study.manifest, hasTexts: false };
    const shared = memoryStudy({ store: study.store, manifest }).changes;
    expect(await shared.list(model, OVER_TIME)).toEqual(list);
    await expect(shared.typicalUses({ model, query: "bar" })).rejects.toThrow("needs the texts");
    const fresh = { kind: "periods", periods: [0, 5] };
    await expect(shared.list(model, fresh)).rejects.toThrow("needs the texts");
  });
});

it("claims only that periods differ where a file holds a whole one", async () => {
  const all = speeches().map(({ text }) => text);
  const decades = [0, 1, 2, 3, 4, 5].map((d) => [
    `18${d}0s`,
    all.slice(10 * d, 10 * d + 10).join("\n\n"),
  ]);
  const { changes, model } = await studyOf(testFiles(decades));
  const { verdict } = await changes.report({ model, query: "bar" });
  expect(verdict.headline).toMatch(/differences? in meaning, from the 1830s/);
  expect(verdict.cautions[0]).toContain("a few authors could be the cause");
});

it("finds no change once the documents' dates are shuffled", async () => {
  const texts = shuffle(speeches(), seededRandom(2)).map(({ text }, i) => [1800 + i, text]);
  const { changes, model } = await studyOf(testFiles(texts));
  const { rows } = await changes.list(model, OVER_TIME);
  expect(new Set(rows.map(({ finding, kind }) => `${finding} ${kind}`))).toEqual(
    new Set(["none noise"]),
  );
});

it("lists nothing for a corpus too small to test", async () => {
  const text = (last) => `${"the ship sails on ".repeat(8)}${last}`;
  const { changes, model } = await studyOf(
    testFiles([
      [1850, text("east")],
      [1860, text("west")],
    ]),
  );
  expect((await changes.list(model, OVER_TIME)).rows).toEqual([]);
});
