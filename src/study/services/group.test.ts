import { describe, expect, it } from "vitest";
import { topicText } from "../../analyses/change/test-texts";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { plantedStudy } from "./test-groups";

describe("groups through time", async () => {
  const services = await plantedStudy();
  const { groups, model } = services;
  const blocs = { model, facet: "bloc", groups: ["East", "West"] };
  const report = async (query, more) => (await groups.compare({ ...blocs, query, ...more }))[0];

  it("tells groups that converge from those that stay apart, and those that never differed", async () => {
    const peace = await report("peace");
    expect(peace.verdict).toMatchObject({ headline: "East and West converge", cautions: [] });
    expect(peace.periods[0].atLeast).toBeGreaterThan(peace.periods[3].atMost);
    expect((await report("freedom")).finding).toBe("apart");
    expect(await report("tide")).toMatchObject({ finding: "alike", sides: [] });
    expect((await report("peace", { unit: "country" })).finding).toBe("converge");
  });

  it("shows each side's words, and passages from several members", async () => {
    const [east, west] = (await report("freedom")).sides;
    expect(east.words.slice(0, 5).every((word) => word.startsWith("farm"))).toBe(true);
    expect(west.words.slice(0, 5).every((word) => word.startsWith("coin"))).toBe(true);
    expect(east.passages.map(({ match, member }) => match + member[0])).toEqual(
      Array(4).fill("freedomE"),
    );
    expect(new Set(east.passages.map(({ member }) => member)).size).toBe(4);
  });

  it("names the member that carries a difference, which goes once members are the unit", async () => {
    const { members, verdict } = await report("habit");
    expect(members.filter(({ carries }) => carries).map(({ name }) => name)).toEqual(["Ea"]);
    expect(verdict.cautions[0]).toContain("Without Ea, most of the difference is gone");
    expect(verdict.cautions[1]).toContain("With each country counted once");
    expect((await report("habit", { unit: "country" })).finding).toBe("alike");
  });

  it("takes lists, scopes and more than two groups", async () => {
    expect((await report("peace, freedom", { scope: { to: 1969 } })).periods).toHaveLength(2);
    const three = await groups.compare({
      model,
      query: "freedom",
      facet: "country",
      groups: ["Ea", "Wa", "Wb"],
    });
    expect(three.map(({ finding }) => finding)).toEqual(["apart", "apart", "alike"]);
  });

  it("splits a word's views", async () => {
    const rows = await groups.split({ ...blocs, query: "freedom" }, "collocates");
    const [whole] = await services.texts.uses({ model }, ["freedom"]);
    expect(rows[0].uses + rows[4].uses).toBe(whole[0]);
    expect(rows.map(({ items }) => items[0].name.slice(0, 4))).toEqual([
      ...Array(4).fill("farm"),
      ...Array(4).fill("coin"),
    ]);
  });

  it("splits its senses, which are the same for every group", async () => {
    const rows = await groups.split({ ...blocs, query: "freedom" }, "senses");
    const [east, west] = [rows[0], rows[4]].map(({ items }) => items);
    expect(east.map(({ name }) => name)).toEqual(west.map(({ name }) => name));
    expect(Math.abs(east[0].value - west[0].value)).toBeGreaterThan(0.8);
  });

  it("says why there is no answer", async () => {
    expect((await report("absent")).finding).toBe("untested");
    const east = await report("peace", { scope: { facets: { bloc: ["East"] } } });
    expect(east.verdict.detail).toBe("No period has texts of both.");
    await expect(report("peace", { groups: ["East", "South"] })).rejects.toThrow("“South”");
    await expect(report("peace", { groups: ["East"] })).rejects.toThrow("from two to 4");
    await expect(report("peace", { unit: "bloc" })).rejects.toThrow("cannot be both");
  });
});

it("warns of groups that take turns within each period, and not of those that are mixed", async () => {
  const cautions = async (isFirst) => {
    const random = seededRandom(1);
    const speeches = range(0, 80).map((at) => {
      const [year, first] = [1900 + (at >> 2), isFirst(at)];
      const guests = (topic) => (topic === (first ? "sea" : "war") ? ["tide"] : []);
      return [`${first ? "Whig" : "Tory"}_${year}_${at}.txt`, topicText(random, 40, guests)];
    });
    const party = { name: "party", origin: { part: 1 }, groups: [] };
    const { groups, model } = await plantedStudy(Object.fromEntries(speeches), [party]);
    const question = { model, query: "tide", facet: "party", groups: ["Whig", "Tory"] };
    return (await groups.compare(question))[0].verdict.cautions.join();
  };
  expect(await cautions((at) => at % 40 < 20)).toContain("mostly of different years");
  expect(await cautions((at) => at % 2 === 0)).toBe("");
});

describe("groups with unlike mixes of periods", async () => {
  const random = seededRandom(1);
  const speeches = range(0, 2).flatMap((period) =>
    range(0, 48).map((at) => {
      const early = at < (period === 0 ? 40 : 8);
      const guests = (topic) => [
        // "bond" changes with time for both, and only now and then tells them apart.
        ...(topic === (random() < 0.35 ? (early ? "farm" : "art") : ["coin", "law"][period])
          ? ["bond"]
          : []),
        ...(topic === (early === (period === 0) ? "sea" : "war") ? ["swap"] : []),
      ];
      return [
        `${early ? "Early" : "Late"}_${1900 + 10 * period}_${at}.txt`,
        topicText(random, 60, guests),
      ];
    }),
  );
  const party = { name: "party", origin: { part: 1 }, groups: [] };
  const { groups, model } = await plantedStudy(Object.fromEntries(speeches), [party]);
  const report = async (query) =>
    (await groups.compare({ model, query, facet: "party", groups: ["Early", "Late"] }))[0];

  it("are not given their periods' words", async () => {
    const { sides } = await report("bond");
    const topics = sides.map(({ words }) => [...new Set(words.map((word) => word.slice(0, -1)))]);
    expect(topics).toEqual([["farm"], ["art"]]);
  });

  it("are not called alike when their differences cancel out", async () => {
    expect((await report("swap")).finding).toBe("shifting");
  });
});
