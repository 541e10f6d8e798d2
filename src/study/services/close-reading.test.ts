import { describe, expect, it } from "vitest";
import { isSettled } from "../../analyses/change/close-listing";
import { OVER_TIME } from "../../analyses/change/comparison";
import { TOPIC_WORDS, topicEmbedding, topicText } from "../../analyses/change/test-texts";
import { inMemory, tinyEncoder } from "../../analyses/contexts/encoder/test-encoder";
import { seededRandom, shuffle } from "../../numeric/random";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";
import { createServices } from "../services";

const GUESTS = ["bar", "brief", "mint", "charge", "cold", "war"];
const TINY = inMemory(tinyEncoder([...TOPIC_WORDS.flat(), ...GUESTS]));

/** "bar", "brief" and "cold war" move to another topic in 1820, and "charge" parts the parties. */
async function studyOf({ shuffled = false, trained = false } = {}) {
  const random = seededRandom(1);
  const texts = Array.from({ length: 40 }, (_, i) =>
    topicText(random, 60, (topic) => {
      if (topic === (i < 20 ? "sea" : "law")) return [random() < 0.5 ? "bar" : "brief"];
      if (topic === (i < 20 ? "art" : "farm")) return ["cold war"];
      return topic === (i % 2 ? "coin" : "war") ? ["charge"] : [];
    }).replaceAll("coinp", "mint"),
  );
  const rows = (shuffled ? shuffle(texts, random) : texts).map(
    (text, i) => `${1800 + i},${i % 2 ? "Whig" : "Tory"},${text}`,
  );
  const services = memoryStudy();
  await services.corpus.add([
    { path: "a.csv", data: new Blob([["year,party,text", ...rows].join("\n")]) },
  ]);
  const { corpus, periods } = await services.study.text();
  if (!trained) services.study.embedding = async () => topicEmbedding(corpus, periods);
  services.study.host.encoder = async () => TINY;
  const model = await services.training.create({ backend: "wasm", settings: { dimensions: 16 } });
  if (trained) await services.training.run(model);
  return { ...services, model };
}

describe("reading closely", () => {
  it("reads only words that changed, and moves no other row", async () => {
    const { close, changes, model } = await studyOf();
    const before = (await changes.list(model, OVER_TIME)).rows;
    const seen = [];
    const { rows } = await close.list(model, OVER_TIME, "tiny", {}, (reading) =>
      seen.push(reading),
    );
    const read = rows.filter((row) => row.close);
    expect(read.map(({ word }) => word)).toEqual(expect.arrayContaining(["bar", "brief"]));
    expect(read.map(({ score }) => score)).toEqual(
      read.map(({ score }) => score).sort((a, b) => b - a),
    );
    expect(read.every(({ finding }) => finding !== "none")).toBe(true);
    rows.forEach((row, at) => row.close || expect(row).toEqual(before[at]));
    const meanings = (some) =>
      some.filter(({ kind }) => kind === "meaning").map(({ word }) => word);
    expect(meanings(before)).toEqual(expect.arrayContaining(meanings(rows)));
    const depths = seen.map(({ words }) => words.find(({ word }) => word === "bar")?.depth);
    expect(new Set(depths).size).toBe(4);
    expect(isSettled(seen.at(-1))).toBe(true);
  });

  it("finds nothing where the dates are shuffled", async () => {
    const { close, model } = await studyOf({ shuffled: true });
    const { rows } = await close.list(model, OVER_TIME, "tiny");
    expect(rows.filter(({ finding, close }) => finding !== "none" || close)).toEqual([]);
    const [bar] = (await close.rowsFor({ model }, ["bar"], "tiny")).rows;
    expect([bar.finding, bar.close.atLeast]).toEqual(["none", 0]);
  });

  it("goes on after a reload to the same result", async () => {
    const [whole, cut] = [await studyOf(), await studyOf()];
    const stop = new AbortController();
    const watch = ({ rounds }) => rounds === 1 && stop.abort();
    await expect(
      cut.close.list(cut.model, OVER_TIME, "tiny", { signal: stop.signal }, watch),
    ).rejects.toThrow(/abort/i);
    const { close } = createServices(cut.study);
    expect((await close.readings(cut.model))[0].rounds).toBe(1);
    expect(await close.list(cut.model, OVER_TIME, "tiny")).toEqual(
      await whole.close.list(whole.model, OVER_TIME, "tiny"),
    );
  });

  it("reads any query, and groups", async () => {
    const { close, model } = await studyOf();
    const { rows, missing } = await close.rowsFor(
      { model },
      ["mint", "cold war", "bar", "absent"],
      "tiny",
    );
    expect([rows.at(-1).word, missing]).toEqual(["mint", ["absent"]]);
    expect(rows.map((row) => row.close.atLeast > 0)).toEqual([true, true, false]);
    const comparison = { kind: "groups", facet: "party", values: ["Whig", "Tory"] };
    const parted = await close.rowsFor({ model, comparison }, ["bar", "charge"], "tiny");
    expect(parted.rows.map(({ word, close }) => [word, close.atLeast > 0])).toEqual([
      ["charge", true],
      ["bar", false],
    ]);
    expect((await close.known({ model, query: "bar" }))[0].close).toMatchObject(
      rows.find(({ word }) => word === "bar").close,
    );
  });

  it("shows in a shared copy, with no encoder, and in the methods", async () => {
    const services = await studyOf({ trained: true });
    const list = await services.close.list(services.model, OVER_TIME, "tiny");
    const copy = await reopened(services, { kind: "shared" });
    const read = ({ rows }) => rows.flatMap(({ word, close }) => (close ? [[word, close]] : []));
    expect(read(await copy.close.list(services.model, OVER_TIME, "tiny"))).toEqual(read(list));
    expect((await copy.methods.describe(services.model)).paragraph).toContain('the encoder "tiny"');
    await expect(copy.close.list(services.model, OVER_TIME, "other")).rejects.toThrow(
      "needs the texts",
    );
  });

  it("keeps the English encoder from other languages", async () => {
    const { close, model } = await studyOf();
    await expect(close.list(model, OVER_TIME, "english")).rejects.toThrow("Use the multilingual");
  });
});
