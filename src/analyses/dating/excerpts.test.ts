import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random";
import { sampleOf } from "./excerpts";
import { coin, datedText } from "./test-texts";

test("a document of several chunks gives excerpts evenly, each from within one of its parts", async () => {
  const words = Array.from({ length: 60_000 }, (_, index) => coin("w", index));
  const texts = await datedText([
    [1900, words.join(" ")],
    [1950, "too short to cut"],
  ]);
  expect(texts.corpus.chunks.length).toBeGreaterThan(1);
  const spell = (ids) => Array.from(ids, (id) => texts.corpus.words[id]).join(" ");
  const sample = sampleOf(texts, 200, seededRandom(1));
  const excerpts = await texts.pool.lane(0).collectExcerpts(sample);
  const own = excerpts.filter(({ document }) => document === 0);
  expect(own).toHaveLength(200);
  own.forEach(({ ids }, index) => {
    const start = 6000 * Math.floor(index / 20);
    const part = words.slice(start, start + 6000).join(" ");
    expect(ids.length >= 10 && part.includes(spell(ids))).toBe(true);
  });
});
