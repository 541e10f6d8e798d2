import fc from "fast-check";
import { expect, test } from "vitest";
import { BREAK } from "../corpus/corpus";
import { buildShard, ROW } from "./shard";
import { cutEvenly, sampleText, splitIntoRounds, textOfPeriod, tokensIn } from "./text";

const positions = (slices) =>
  slices.flatMap(({ key, ranges }) =>
    Array.from({ length: ranges.length / 3 }, (_, i) => {
      const [start, end, period] = ranges.subarray(i * 3);
      return Array.from({ length: end - start }, (_, at) => `${key} ${start + at} ${period}`);
    }).flat(),
  );
const textWith = (lengths) =>
  lengths.map((tokens, key) => ({
    key: `${key}`,
    ranges: Uint32Array.of(0, tokens, 0, 5000, 5003, 1),
    tokens: tokens + 3,
  }));

test("cutting loses and repeats nothing, and its parts differ by a word at most", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(lengths, fc.integer({ min: 1, max: 30 }), (sizes, count) => {
    const parts = cutEvenly(textWith(sizes), count);
    expect(positions(parts.flat())).toEqual(positions(textWith(sizes)));
    expect(Math.max(...parts.map(tokensIn)) - Math.min(...parts.map(tokensIn))).toBeLessThanOrEqual(
      1,
    );
  });
  fc.assert(property, { seed: 1 });
});

test("the rounds hold the text once for each pass", () => {
  const text = textWith([3000, 10, 2000]);
  expect(positions(splitIntoRounds(text, 2, 5, 3, 1).flat()).sort()).toEqual(
    [...positions(text), ...positions(text)].sort(),
  );
  expect(tokensIn(textOfPeriod(text, 1))).toBe(9);
});

// Two documents, the first with a gap. Word 9 is not in the model.
const tokens = Uint32Array.of(0, 9, 1, 2, BREAK, 3, 4, 5, 6);
const text = [{ key: "", ranges: Uint32Array.of(0, 7, 0, 7, 9, 0), tokens: 9 }];
const subsampler = {
  indexOf: Int32Array.of(0, 1, 2, 3, 4, 5, 6),
  keep: new Uint32Array(7).fill(0xffffffff),
};

test("no window crosses a gap or the end of a document", async () => {
  const sample = await sampleText(async () => tokens, text, subsampler, 1);
  expect(sample.join("").split(`${BREAK}`).sort()).toEqual(["", "", "012", "34", "56"]);
});

test("a bag holds a word's contexts with their nearness, within the document", async () => {
  const periods = [{ words: Int32Array.of(0, 4), counts: Uint32Array.of(1, 1) }];
  const { rows, bags } = await buildShard(
    async () => tokens,
    { text, subsampler, window: 3, seed: 1, periods, usesKept: 5 },
    0,
    1,
  );
  const bagOf = (row) => {
    const [, , start, length] = rows.subarray(row * ROW.size);
    return [...bags.subarray(start, start + length)]
      .filter(Boolean)
      .map((entry) => `${entry >> 4}:${entry & 15}`)
      .sort();
  };
  expect([bagOf(0), bagOf(1)]).toEqual([["1:3", "2:2"], ["3:3"]]);
});
