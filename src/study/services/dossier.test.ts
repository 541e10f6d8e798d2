import { execFileSync } from "node:child_process";
import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { inputFiles } from "../../corpus/test-corpus";
import { METHODS } from "../../training/methods";
import { reopened } from "../archive/test-copies";
import { bibtexOf } from "../dossier/bibtex";
import { argumentsOf, commandLine } from "../dossier/command";
import { tableOf } from "../dossier/table";
import { memoryStudy } from "../memory-study";
import { WORKS } from "../methods/analyses";
import { plantedStudy } from "./test-groups";

const MARKUP = `<script>alert("&")</script>`;
const passage = {
  kind: "passage",
  before: "a \f",
  match: "zqpinned",
  after: MARKUP,
  source: "1901",
};
const pinOf = (content, rest = {}) => ({ title: "A title", note: "", view: "", content, ...rest });
const html = async ({ dossier }) => (await dossier.file("html")).text();

test("a dossier has the pins in order, with methods, comparisons, commands and data", async () => {
  const services = await plantedStudy();
  const { dossier, changes, model } = services;
  const { rows } = await changes.list(model, OVER_TIME);
  const data = tableOf(
    [
      ["period", "share", "none"],
      ["1950s", 0.123456, NaN],
      ["1960s", 1],
    ],
    1,
  );
  const figure = { kind: "figure", png: new Uint8Array(3), width: 9, height: 9, caption: "", data };
  const scope = { from: 1960, facets: { bloc: ["East"] } };
  const repeat = { command: "changes", scope, repeated: { word: ["tide"] } };
  const verdict = { kind: "verdict", headline: "A change", lines: [] };
  await dossier.pin(pinOf(figure, { model, view: "screen=word&word=tide" }));
  await dossier.move(await dossier.pin(pinOf(verdict, { model, scope, repeat })), -1);
  await dossier.unpin(await dossier.pin(pinOf(passage)));

  const page = await html(services);
  const expected = [
    "Verdict 1. A title",
    "Only these texts count: from 1960; bloc: East.",
    "Figure 1. A title",
    "skip-gram with negative sampling",
    `across all periods: ${rows.length} words tested`,
    `wordtide changes study.wordtide --word tide --filter 'bloc=East' --from 1960 --model ${model}`,
    "screen=word&#38;word=tide",
    "@inproceedings{mikolov2013distributed,",
    "The first 1 of 2 rows.",
    ">0.123</td></tr>",
  ].map((text) => page.indexOf(text));
  expect(expected).not.toContain(-1);
  expect(expected).toEqual(expected.toSorted((a, b) => a - b));
  expect(page).not.toContain("zqpinned");
  expect(await services.study.store.list("pins/")).toHaveLength(2);

  await services.study.update((manifest) => ({ ...manifest, models: [] }));
  expect(await html(services)).toMatch(/Figure 1.*It has been deleted/s);
});

test("what was found without a model has its method too", async () => {
  const services = memoryStudy();
  await services.notebook.describeSource("From the attic.");
  await services.dossier.pin(pinOf(passage, { repeat: { command: "new-words" } }));
  expect(await html(services)).toMatch(/From the attic.*New, lost, rising and falling/s);
});

test("the user's text stays text in both files", async () => {
  const services = memoryStudy();
  const data = tableOf([[MARKUP], [MARKUP]]);
  for (const content of [passage, { kind: "table", data }])
    await services.dossier.pin(pinOf(content, { title: MARKUP, note: MARKUP, view: MARKUP }));
  expect(await html(services)).not.toContain("<script");

  const parts = unzipSync(
    new Uint8Array(await (await services.dossier.file("docx")).arrayBuffer()),
  );
  const texts = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => texts.push(text));
  parser.write(strFromU8(parts["word/document.xml"])).close();
  expect(texts.filter((text) => text.includes(MARKUP))).toHaveLength(8);
});

test("pins are in a backup, and in a shared copy only by choice", async () => {
  const services = memoryStudy();
  await services.corpus.add(inputFiles({ "1901.txt": "the tide ".repeat(99) }));
  const id = await services.dossier.pin(pinOf(passage, { note: "zqnote" }));
  const chosen = await reopened(services, { kind: "shared", pins: true });
  for (const copy of [chosen, await reopened(services, { kind: "backup" })])
    expect(await copy.dossier.content(id)).toEqual(passage);
  for (const { archive } of [services, chosen])
    expect(await (await archive.blob({ kind: "shared" })).text()).not.toMatch(/zqpinned|zqnote/);
});

test("a shell reads a command's words as they were", () => {
  const args = ["nation*", "it's", "$HOME `id`", '"yes, sir"', "a;b", ""];
  const line = commandLine(args).replace("wordtide", "printf '%s\\n'");
  expect(execFileSync("sh", ["-c", line], { encoding: "utf8" })).toBe(`${args.join("\n")}\n`);
});

test("no command is given where the terminal would test something else", () => {
  expect(argumentsOf({ command: "changes", repeated: { word: ["oil, coal"] } })).toBeUndefined();
});

test("every work that can be cited has a BibTeX entry", () => {
  const cited = Object.values(METHODS).flatMap(({ citation }) => Object.values(citation.works));
  for (const work of [...cited, ...Object.values(WORKS)])
    expect(bibtexOf(work)).toMatch(/^@\w+\{\w+,\n {2}author = .*(pages|booktitle) = \{.+\}\n\}$/s);
  expect(bibtexOf(WORKS["Rodriguez, Spirling and Stewart, 2023"]))
    .toBe(`@article{rodriguez2023embedding,
  author = {Rodriguez, P. L. and Spirling, A. and Stewart, B. M.},
  title = {{Embedding regression: models for context-specific description and inference}},
  year = {2023},
  journal = {American Political Science Review},
  volume = {117},
  number = {4},
  pages = {1255--1274}
}`);
});
