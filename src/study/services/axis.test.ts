import { describe, expect, it } from "vitest";
import { plantedStudy } from "./test-groups";

describe("an axis", async () => {
  const { axes, epochs, model } = await plantedStudy();
  const poles = { model, low: "seaa, seab, seac", high: "wara, warb, warc, unheard" };
  const report = await axes.follow({ ...poles, queries: ["tide", "freedom", "absent"] });
  const [tide, freedom, absent] = report.courses;

  it("follows a word that moves along it, and not one that stays", () => {
    expect(tide.verdict).toMatchObject({ headline: "“tide” moves towards “wara”", cautions: [] });
    expect(tide.course[0].high).toBeLessThan(-1);
    expect(tide.course[3].low).toBeGreaterThan(1);
    expect([freedom.drift, absent.drift]).toEqual(["still", "untested"]);
    for (const { value } of tide.ordinary) expect(Math.abs(value)).toBeLessThan(0.15);
  });

  it("shows what lies at each end, and what it could not use", () => {
    expect(report.missing).toEqual(["unheard"]);
    expect(report.nearest.map(([word]) => word.slice(0, 3))).toEqual(["sea", "war"]);
    const [low, high] = tide.passages.map((some) =>
      some.map(({ before, after }) => before + after).join(),
    );
    expect(low.split("sea").length).toBeGreaterThan(5 * low.split("war").length);
    expect(high.split("war").length).toBeGreaterThan(5 * high.split("sea").length);
  });

  it("says when one pole word makes the answer", async () => {
    const { courses } = await axes.follow({
      model,
      low: "coina, coinb",
      high: "coinc, wara",
      queries: ["tide"],
    });
    const without = Object.fromEntries(
      courses[0].dropped.map(({ word, trend }) => [word, trend.change]),
    );
    expect(without.wara).toBeLessThan(without.coinc / 2);
    expect(courses[0].verdict.cautions).toEqual([
      "The answer changes, or loses half its size, without “wara”.",
    ]);
  });

  it("keeps to a scope", async () => {
    const drift = async (bloc) => {
      const scope = { facets: { bloc: [bloc] } };
      const question = { model, scope, low: "wara, warb", high: "lawa, lawb", queries: ["peace"] };
      return (await axes.follow(question)).courses[0].drift;
    };
    expect([await drift("East"), await drift("West")]).toEqual(["up", "still"]);
  });

  it("refuses poles that make no axis, and offers none whose words the texts lack", async () => {
    const follow = (low, high) => axes.follow({ model, low, high, queries: ["tide"] });
    await expect(follow("seaa", "unheard")).rejects.toThrow("No word of this pole has a vector");
    await expect(follow("seaa", "wara, seaa")).rejects.toThrow("“seaa” is at both poles");
    expect(await axes.ready(model)).toEqual([]);
  });

  it("follows a word's emotions, by the study's lexicon", async () => {
    await expect(axes.emotions({ model, query: "tide" })).rejects.toThrow("do not look English");
    const rows = [..."abcdefgh"].map((letter) => `war${letter},fear\nsea${letter},joy\n`);
    await epochs.useLexicon({ path: "mine.csv", data: new Blob(["word,emotion\n", ...rows]) });
    const { emotions } = await axes.emotions({ model, query: "tide" });
    const drifts = Object.fromEntries(emotions.map(({ label, drift }) => [label, drift]));
    expect(drifts).toMatchObject({ fear: "up", joy: "down", anger: "still" });
  });
});
