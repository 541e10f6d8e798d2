import { describe, expect, it } from "vitest";
import { topicText } from "../../analyses/change/test-texts";
import { testFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";

/** Forty speeches in each of four decades, and the later ones twice as long. */
function speeches() {
  const random = seededRandom(1);
  return range(0, 160).map((at) => {
    const decade = Math.floor(at / 40);
    const guests = (topic) =>
      ({
        sea: [decade < 2 ? "to-day" : "today", decade < 1 ? "telex" : ""],
        farm: [decade < 1 && random() < 0.3 ? "mean time" : "meantime"],
        law: [decade === 3 && random() < 0.3 ? "covid-19" : ""],
        art: [decade === 1 && random() < 0.5 ? "cold fusion" : ""],
        war: [random() < (decade < 2 ? 0.05 : 0.6) ? "drone" : ""],
        coin: [decade === 2 && random() < 0.4 ? "Keating" : ""],
      })[topic] ?? [];
    // One speech harps on a word that two others let fall.
    const hobby = " hobby seaa.".repeat({ 150: 300, 151: 1, 152: 1 }[at] ?? 0);
    const chatty = " Well I've done.".repeat(decade === 3 ? 40 : 0);
    return [
      1980 + 10 * decade + (at % 10),
      topicText(random, decade < 2 ? 30 : 60, guests) + hobby + chatty,
    ];
  });
}

describe("new and lost words, with no model", async () => {
  const { corpus, turnover } = memoryStudy();
  await corpus.add(testFiles(speeches()));
  const { rows, labels } = await turnover.list({});
  const turns = (word) =>
    rows
      .filter((row) => row.word === word)
      .map(({ turn, cut }) => `${turn} ${labels[cut]}`)
      .sort();

  it("dates what appears, vanishes and rises, even in one period alone", () => {
    expect(turns("covid-19")).toEqual(["new 2010s"]);
    expect(turns("telex")).toEqual(["lost 1990s"]);
    expect(turns("drone")).toEqual(["rising 2000s"]);
    expect(turns("cold fusion")).toContain("lost 2000s");
  });

  it("lists no steady word, and none that one document repeats", () => {
    expect(turns("hobby")).toEqual([]);
    expect(rows.filter(({ word }) => /^(sea|law|art|war|coin|farm).$/.test(word))).toEqual([]);
  });

  it("marks spellings and names", () => {
    const row = (word) => rows.find((one) => one.word === word);
    expect(row("today")).toMatchObject({ turn: "new", note: "spelling", twin: "to-day" });
    expect(row("to-day")).toMatchObject({ turn: "lost", note: "spelling", twin: "today" });
    expect(row("mean time")).toMatchObject({ turn: "lost", note: "spelling", twin: "meantime" });
    const notes = ["keating", "covid-19", "i've"].map((word) => row(word).note);
    expect(notes).toEqual(["name", undefined, undefined]);
  });

  it("keeps to a scope, and needs two periods", async () => {
    const early = await turnover.list({ scope: { to: 2009 } });
    expect(early.rows.map(({ word }) => word)).not.toContain("covid-19");
    await expect(turnover.list({ scope: { from: 2010 } })).rejects.toThrow("two periods");
  });
});
