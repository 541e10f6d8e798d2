import { isUtf8 } from "node:buffer";
import { scan } from "../../words/scanner";
import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryStore } from "../../../ports/memory-store";
import { DEFAULT_CHOICES } from "../../choices";
import { CHUNK_TOKENS } from "../../corpus";
import { testReading } from "../../test-corpus";
import { utf8 } from "../../words/characters";
import { readWords } from "../../words/reading";
import { BLOCK_BYTES, BlockWriter } from "./blocks";
import { plainUtf8 } from "./decode";

async function tokensOf(bytes, cuts) {
  const edges = [
    0,
    ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b),
    bytes.length,
  ];
  async function* chunks() {
    for (let at = 1; at < edges.length; at++) yield bytes.subarray(edges[at - 1], edges[at]);
  }
  const store = memoryStore();
  const writer = new BlockWriter(store, (block) => `blocks/${block}`);
  for await (const part of plainUtf8(chunks())) await writer.write(part);
  const pieces = await writer.end();
  await writer.finish();
  const rules = { choices: DEFAULT_CHOICES, labels: [] };
  const texts = await Promise.all(
    pieces.map(async ({ block, from, to }) => (await store.get(block)).subarray(from, to)),
  );
  return texts.flatMap((text) => readWords(text, rules).map(({ word }) => word));
}

test("any text, cut into chunks anywhere, gives the same tokens", async () => {
  const awkward = fc.constantFrom(
    "\ufeff",
    "\r\n",
    "\r",
    "-\r\n",
    " ",
    "’",
    "ſ",
    "e\u0301",
    "国会",
    "𠮷",
    "@",
    "word",
  );
  const text = fc.string({
    unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 2 })),
    maxLength: 40,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(
      text,
      fc.array(fc.nat(), { maxLength: 30 }),
      fc.boolean(),
      async (text, cuts, wide) => {
        const bytes = wide ? Buffer.from(`\ufeff${text}`, "utf16le") : utf8(text);
        expect(await tokensOf(bytes, cuts)).toEqual(await tokensOf(utf8(text), []));
      },
    ),
    { seed: 2, numRuns: 150 },
  );
});

test.each([
  ["one long line", "tide and wörd ", 3],
  ["hyphenated lines", "the exami-\nnation of\n", 3],
  ["the shortest words", "a ", 1],
  ["words parted by commas alone", "ebb,flow,", 2],
])("%s loses no word between blocks", async (_, unit, words) => {
  const times = Math.ceil((BLOCK_BYTES * 2.2) / unit.length);
  const { corpus } = await testReading({ "1850.txt": unit.repeat(times) });
  expect([...corpus.counts]).toEqual(Array(words).fill(times));
  expect(corpus.chunks.length).toBe(3);
  for (const { spans } of corpus.chunks)
    expect(spans.end(spans.length - 1)).toBeLessThanOrEqual(CHUNK_TOKENS);
});

test("a paragraph longer than a block stays one document when texts are split", async () => {
  const text = `First.\n\n${"long text ".repeat(BLOCK_BYTES / 8)}\n \nLast one.`;
  const { corpus, report } = await testReading({ "1850.txt": text }, { splitAtBlankLines: true });
  expect(corpus.documents.map(({ tokens }) => tokens)).toEqual([1, BLOCK_BYTES / 4, 2]);
  expect(report.files[0].paragraphs).toBe(3);
});

test("the quick check passes no bytes that the decoder would refuse", () => {
  const bytes = fc.constantFrom(
    0x41,
    0x0d,
    0x1f,
    0x80,
    0x9f,
    0xa0,
    0xbf,
    0xc1,
    0xc3,
    0xe0,
    0xe2,
    0xed,
    0xef,
    0xf0,
    0xff,
  );
  const samples = fc.sample(fc.array(bytes, { maxLength: 4 }), { seed: 1, numRuns: 5000 });
  const passed = samples
    .map((some) => Buffer.from([...Array(14).fill(32), ...some]))
    .filter((text) => scan(text).isClean());
  expect(passed.some((text) => text.includes(0xe2))).toBe(true);
  for (const text of passed)
    expect(isUtf8(text) && !text.includes(13) && !text.includes(31)).toBe(true);
});
