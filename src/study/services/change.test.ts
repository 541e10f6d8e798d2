import { describe, expect, it } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { topicContexts, topicText } from "../../analyses/change/test-texts";
import { testFiles } from "../../corpus/test-corpus";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";

const PARTIES = { kind: "groups", facet: "party", values: ["Whig", "Tory"] };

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
    return { year: 1800 + i, party, text };
  });
}

async function studyOf(files, threads = 1) {
  const services = memoryStudy({ threads });
  await services.corpus.add(files);
  const contexts = topicContexts(await services.study.corpus());
  services.training.pooledContexts = async () => contexts;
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

  it("is not moved by one document", () => expect(row("mint").finding).toBe("none"));

  it("reports progress to the end", () => {
    expect(progress).toEqual(progress.toSorted());
    expect(progress.at(-1)).toBe(1);
  });

  it("gives the same on any number of workers", async () => {
    const other = await studyOf(table, 3);
    expect(await other.changes.list(other.model, OVER_TIME)).toEqual(list);
  });

  it("gives verdicts and companions", async () => {
    const report = (word) => changes.report(model, OVER_TIME, word);
    const bar = await report("bar");
    // In so small a vocabulary it is one of the commonest words.
    expect(bar.row.asides).toEqual(["common"]);
    expect(bar.verdict.headline).toBe("A large shift in use, from the 1830s");
    expect(bar.companions).toEqual(["brief"]);
    expect((await report("mint")).verdict.headline).toBe("No evidence of change");
    expect((await report("constructor")).verdict.headline).toBe("Too few uses to tell");
  });

  it("quotes each side's sense from different documents", async () => {
    const sides = await changes.typicalUses(model, OVER_TIME, "bar");
    expect(sides.map(({ label }) => label)).toEqual(["1800s to 1820s", "1830s to 1850s"]);
    for (const [side, topic] of ["sea", "law"].entries()) {
      const { passages, company } = sides[side];
      expect(company.every((word) => word.startsWith(topic))).toBe(true);
      expect(new Set(passages.map(({ document }) => document)).size).toBe(4);
      for (const { match, after } of passages)
        expect(match + after).toMatch(new RegExp(`^bar (\\w+ )?${topic}`));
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
    await expect(shared.typicalUses(model, OVER_TIME, "bar")).rejects.toThrow("needs the texts");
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
  const { verdict } = await changes.report(model, OVER_TIME, "bar");
  expect(verdict.headline).toBe("Among the largest differences between periods, from the 1830s");
  expect(verdict.cautions[0]).toContain("a few authors could be the cause");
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
