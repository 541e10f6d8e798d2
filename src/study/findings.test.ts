import { expect, test, vi } from "vitest";
import { reopened } from "./archive/test-copies";
import { BLOC, plantedStudy } from "./services/test-groups";

async function asked() {
  const services = await plantedStudy();
  const { model } = services;
  await services.study.update((manifest) => ({
    ...manifest,
    concepts: [{ name: "mine", words: ["tide"] }],
  }));
  const ask = ({ groups, axes, turnover }) =>
    Promise.all([
      groups.compare({ model, query: "peace", facet: "bloc", groups: ["East", "West"] }),
      axes.follow({ model, queries: ["@mine"], low: "seaa, seab", high: "wara, warb" }),
      turnover.list({ model }),
    ]);
  return { ...services, ask, answers: await ask(services) };
}

test("groups, axes and new words are kept, and their methods and log follow", async () => {
  const services = await asked();
  const { ask, answers, model, methods, notebook, dossier, archive } = services;
  const copy = await reopened(services, { kind: "backup" });
  const text = vi.spyOn(copy.study.pool, "lane");
  expect(await ask(copy)).toEqual(answers);
  expect(text).not.toHaveBeenCalled();

  await notebook.describeSource("The speeches are made up");
  expect((await methods.describe(model)).paragraph).toMatch(
    /^The speeches are made up\. The corpus.*as “bloc” by country, into East \(Ea, Eb.*Groups were compared.*An axis runs.*New, lost/s,
  );
  expect(await (await dossier.file("html")).text()).toMatch(
    /“peace” by bloc, counting each document: East and West converge.*wordtide groups.*“mine” moves towards “wara”.*wordtide axis/s,
  );
  expect(await (await archive.blob({ kind: "shared" })).text()).not.toContain("/findings/");
});

test("an answer is worked out again once a name in its question means something else", async () => {
  const services = await asked();
  const { ask, answers, facets, study, dossier } = services;
  const [east, west] = BLOC.groups.map(({ members }) => members);
  const groups = [
    { name: "East", members: [...east.slice(4), ...west.slice(4)] },
    { name: "West", members: [...east.slice(0, 4), ...west.slice(0, 4)] },
  ];
  await facets.set("bloc", { ...BLOC, groups });
  await study.update((manifest) => ({
    ...manifest,
    concepts: [{ name: "mine", words: ["freedom"] }],
  }));
  const [[pair], axis] = await ask(services);
  expect([answers[0][0].finding, answers[1].courses[0].drift]).toEqual(["converge", "up"]);
  expect([pair.finding, axis.courses[0].drift]).toEqual(["alike", "still"]);
  const page = await (await dossier.file("html")).text();
  expect(page.match(/have since been changed/g)).toHaveLength(2);
  expect(page.match(/wordtide (groups|axis)/g)).toHaveLength(2);
});

test("pinned senses that nobody coded are described as suggestions", async () => {
  const { dossier, methods, model } = await plantedStudy();
  const repeat = { command: "senses", query: "tide", options: { method: "scan" } };
  const content = { kind: "verdict", headline: "", lines: [] };
  await dossier.pin({ title: "Senses", note: "", view: "", model, repeat, content });
  const { paragraph, references } = await methods.describe(model);
  expect(paragraph).toMatch(/found by SCAN.*no coder has checked/);
  expect(references.join()).toContain("Frermann");
});
