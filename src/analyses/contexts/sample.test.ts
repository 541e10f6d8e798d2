import { expect, it } from "vitest";
import { testCorpus } from "../../corpus/test-corpus";
import { ChunkReader } from "../../corpus/text/chunks";
import { byDocument } from "../../corpus/text/partition";
import { parseQuery, resolveQuery } from "../../corpus/text/query";
import { sampleQuery, sampleWords, wordBeside } from "./sample";

it("samples whole documents from a large period and all of a small one, by word as by query", async () => {
  const line = (i) =>
    [..."abcdefghi"].map((letter) => `ship ${letter}${"x".repeat(i + 1)}`).join(" ");
  const texts = Array.from({ length: 45 }, (_, i) => [i < 5 ? 1850 : 1860, line(i)]);
  const { store, corpus, text } = await testCorpus(texts);
  const units = byDocument(corpus, text.periodOf);
  const budget = { unitsPerCell: 10, uses: 60, usesPerUnit: 1 };
  const query = resolveQuery(corpus, parseQuery("ship"));
  const { frequencies, sample, uses } = await sampleQuery(
    text,
    query,
    { units, cells: 2 },
    { budget, seed: 1 },
  );

  expect(frequencies).toEqual({ id: 0, uses: [45, 360], units: [5, 40] });
  expect(sample.cells).toEqual([...new Array(5).fill(0), ...new Array(10).fill(1)]);
  expect(sample.ends).toEqual(sample.cells.map((_, unit) => 4 * (unit + 1)));
  const passages = await text.quote(uses, 1);
  expect(new Set(passages.map(({ id }) => id)).size).toBe(60);
  expect(passages.map(({ after }) => after.trim())).toEqual(
    passages.map((_, use) => corpus.words[wordBeside(sample, use, 1)]),
  );
  expect(await sampleWords(new ChunkReader(store), units.parts, [frequencies], budget, 1)).toEqual([
    sample,
  ]);
});
