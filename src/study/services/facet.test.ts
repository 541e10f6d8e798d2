import { describe, expect, it } from "vitest";
import { partsOfName } from "../../corpus/own-facets";
import { reopened } from "../archive/test-copies";
import { BLOC, COUNTRY, plantedStudy } from "./test-groups";

const EAST = { facets: { bloc: ["East"] } };
const BLOCS = { kind: "groups", facet: "bloc", values: ["East", "West"] };

it("parts a file's name", () => {
  expect(partsOfName("un/ALB_13_1958.txt.gz")).toEqual(["ALB", "13", "1958"]);
  expect(partsOfName("1958-05 De Gaulle.xml")).toEqual(["1958", "05", "De", "Gaulle"]);
});

describe("a facet of the user's own", async () => {
  const services = await plantedStudy();
  const { facets, texts, changes, study, model } = services;
  const documents = async () =>
    (await texts.periods({ model, scope: EAST })).map(({ documents }) => documents);

  it("limits any scope, with no new training", async () => {
    expect(await documents()).toEqual([12, 12, 12, 12]);
    expect((await texts.facets(model)).map(({ name }) => name)).toEqual(["country", "bloc"]);
  });

  it("compares groups in chosen periods", async () => {
    const row = async (periods) =>
      (await changes.list(model, { ...BLOCS, periods })).rows.find(({ word }) => word === "peace");
    expect((await row([0])).q).toBeLessThan(0.01);
    expect((await row([3])).q).toBeGreaterThan(0.05);
  });

  it("lets authors be permuted, so that one's habit is no finding", async () => {
    const p = async (word, unit) =>
      (await changes.list(model, { ...BLOCS, unit })).rows.find((row) => row.word === word).p;
    expect(await changes.authorFacets(model)).toEqual(["country"]);
    expect(await p("habit")).toBeLessThan(0.01);
    expect(await p("habit", "country")).toBeGreaterThan(0.05);
    expect(await p("freedom", "country")).toBeLessThan(0.05);
    await expect(p("habit", "speaker")).rejects.toThrow("no facet “speaker”");
  });

  it("does not keep the test's preparation or the list of phrases from being stored", async () => {
    await changes.report({ model, query: "peace, freedom" });
    const phrases = await texts.phrases({ model });
    const again = await reopened(services, { kind: "backup" });
    again.study.pool.lane = () => {
      throw new Error("The texts were read again.");
    };
    expect(await again.texts.phrases({ model })).toEqual(phrases);
    expect(await again.study.store.has(`results/${model}/calibration`)).toBe(true);
  });

  it("stays in a backup and out of a shared copy", async () => {
    expect((await reopened(services, { kind: "backup" })).study.manifest.ownFacets).toHaveLength(2);
    expect((await reopened(services, { kind: "shared" })).study.manifest.ownFacets).toBeUndefined();
  });

  it("refuses what would be unclear, and loses nothing", async () => {
    const [east, west] = BLOC.groups;
    const overlapping = { ...BLOC, groups: [east, { ...west, members: ["Ea"] }] };
    await expect(facets.set("bloc", overlapping)).rejects.toThrow("“Ea” is in both");
    await expect(facets.set(undefined, COUNTRY)).rejects.toThrow("already a facet");
    await expect(facets.set("country")).rejects.toThrow("“bloc” is built on");
    expect(study.manifest.ownFacets).toEqual([COUNTRY, BLOC]);
  });

  it("leaves no earlier answer standing once it is edited", async () => {
    const uses = async () =>
      (
        await texts.passages(
          { model, scope: EAST },
          { query: "peace" },
          { start: 0, end: 1, context: 2 },
        )
      ).total;
    const tested = async () => (await changes.list(model, BLOCS)).cells[0].documents;
    const before = await uses();
    expect(await tested()).toBe(12);
    const [east, west] = BLOC.groups;
    await facets.set("bloc", { ...BLOC, groups: [{ ...east, members: ["Eb", "Ec"] }, west] });
    expect(await documents()).toEqual([2, 2, 2, 2]);
    expect(await uses()).toBeLessThan(before / 2);
    expect(await tested()).toBe(2);
  });
});
