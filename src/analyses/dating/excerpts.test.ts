import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random";
import { readExcerpts, worksOf } from "./excerpts";
import { coin, datedCorpus } from "./test-texts";

test("parts cover a document of several chunks once, and excerpts stay within their part", async () => {
  const words = Array.from({ length: 60_000 }, (_, index) => coin("w", index));
  const { store, texts } = await datedCorpus([
    [1900, words.join(" ")],
    [1950, "too short to cut"],
  ]);
  expect(texts.corpus.chunks.length).toBeGreaterThan(1);
  const spell = (ids) => Array.from(ids, (id) => texts.corpus.words[id]).join(" ");
  const works = worksOf(texts).filter(({ document }) => document === 0);
  const read = [];
  const sampling = { total: 200, random: seededRandom(1) };
  const readings = readExcerpts(store, texts, works, sampling, (ids) => read.push(spell(ids)));
  for await (const { work, excerpts } of readings) {
    const part = words.slice(work.start, work.end).join(" ");
    expect(excerpts).toHaveLength(20);
    expect(excerpts.every((ids) => ids.length >= 10 && part.includes(spell(ids)))).toBe(true);
  }
  expect(read.filter(Boolean).join(" ") === words.join(" ")).toBe(true);
});
