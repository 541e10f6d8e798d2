import { expect, it } from "vitest";
import { testCorpus } from "../../corpus/test-corpus";
import { byDocument } from "../../corpus/text/partition";
import { parseQuery, resolveQuery } from "../../corpus/text/query";
import { sampleQuery } from "../contexts/sample";
import { classShift, cuesOf } from "./grammar";

const NOUN = "He was the host of a fair. ";
const VERB = "We will host a fair. ";

it.each([
  [NOUN, VERB, "eng", ["noun", "verb"]],
  [NOUN, "It was the host city. ", "eng", ["noun", "modifier"]],
  [NOUN, NOUN + VERB, "eng", undefined],
  [NOUN, VERB, "fin", undefined],
])("reads %j and then %j in %s as %j", async (before, after, language, classes) => {
  const { corpus, text } = await testCorpus([
    [1850, before.repeat(12)],
    [1860, after.repeat(12)],
  ]);
  const { sample } = await sampleQuery(
    text,
    resolveQuery(corpus, parseQuery("host")),
    { units: byDocument(corpus, text.periodOf), cells: 2 },
    { budget: { unitsPerCell: 1, uses: 99, usesPerUnit: 1 }, seed: 1 },
  );
  const uses = [...sample.marks.keys()];
  const cues = cuesOf(corpus.words, { language, has: () => false });
  expect(classShift(sample, [uses.slice(0, 12), uses.slice(12)], cues)).toEqual(classes);
});
