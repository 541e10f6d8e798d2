import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testEmbedding } from "../test-embedding";
import { ByteReader } from "./byte-reader";
import { readWord2vec } from "./read-word2vec";
import { VECTOR_FORMATS, writeWord2vec } from "./write-word2vec";

async function read(content, limits = {}, step = 7) {
  const bytes = new Uint8Array(await new Blob([content].flat()).arrayBuffer());
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
  }
  return readWord2vec(new ByteReader(chunks()), { bytes: 1 << 20, ...limits });
}

const floats = (...values) => new Float32Array(values);

describe.each(VECTOR_FORMATS)("%s", (format) => {
  const write = (rows) => {
    const embedding = testEmbedding([rows]);
    return writeWord2vec(embedding, embedding.periods[0], format);
  };

  test("what is written is read back bit for bit", async () => {
    const value = fc.float({ noNaN: true, noDefaultInfinity: true }).filter((x) => x !== 0);
    const word = fc.constantFrom(
      "a",
      "café",
      "1914",
      "nan",
      "__proto__",
      "日本",
      "3.5",
      "a\u00a0b",
    );
    const row = fc.tuple(word, fc.array(value, { minLength: 3, maxLength: 3 }));
    const rows = fc.uniqueArray(row, { minLength: 1, selector: ([word]) => word });
    await fc.assert(
      fc.asyncProperty(rows, async (rows) => {
        const table = await read(write(rows));
        expect(table.words).toEqual(rows.map(([word]) => word));
        expect([...table.vectors]).toEqual(rows.flatMap(([, vector]) => vector));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("a phrase becomes one word, and takes no other word's spelling", async () => {
    const rows = ["new york", "civil war", "new_york"].map((word) => [word, [1, 2]]);
    expect((await read(write(rows))).words).toEqual(["new_york_", "civil_war", "new_york"]);
  });

  test("a file cut short is refused", async () => {
    const whole = write(["one", "two"].map((word) => [word, [0.1, 0.2, 0.3]]));
    await expect(read(whole.slice(0, whole.size - 13))).rejects.toThrow(/cut short|Row 2/);
  });
});

test("gensim's binary rows have no newline between them", async () => {
  const table = await read(["2 2\nsea ", floats(0.1, 0.2), "tide ", floats(0.3, 0.4)]);
  expect(table.words).toEqual(["sea", "tide"]);
  expect(table.vectors).toEqual(floats(0.1, 0.2, 0.3, 0.4));
});

test("a BOM, CRLF, tabs, trailing blanks and empty lines change nothing", async () => {
  const table = await read("\ufeff2 2\r\nsea\t1\t2 \r\n\r\ntide 3e0  4\r\n\r\n");
  expect(table.words).toEqual(["sea", "tide"]);
  expect(table.vectors).toEqual(floats(1, 2, 3, 4));
});

test("GloVe has no header, and its words may be numbers or hold spaces", async () => {
  const table = await read("1914 1 2\n. . . 3 4");
  expect(table.words).toEqual(["1914", ". . ."]);
  expect(table.dimensions).toBe(2);
});

test("zero rows, repeats and words that are not UTF-8 are left out", async () => {
  const table = await read(["a 1 2\nb 0 0\na 3 4\ncaf", Uint8Array.of(0xe9), " 5 6\n"]);
  expect(table.words).toEqual(["a"]);
  expect(table.vectors).toEqual(floats(1, 2));
  expect(table.skipped).toEqual({ repeated: 1, undecodable: 1 });
});

test.each([
  ["a value too few", "2 2\na 1 2\nb 3\n", /row 2/i],
  ["a value too many", "a 1 2\nb 0.5 3 4\n", /row 2/i],
  ["a header that disagrees with the rows", "1 2\na 0.1 0.2 0.3\n", /row 1/i],
  ["NaN", "1 2\na nan 2\n", /"a".*not a number/],
  ["decimal commas", "1 2\na 0,5 0,25\n", /"a".*not a number/],
  ["too many dimensions", "1 5000\n", /5000 dimensions/],
  ["more words than fit", "9000000 300\n", /first 873 words/],
])("%s is refused", async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("a limit on words makes a large file fit", async () => {
  const table = await read("9000000 2\na 1 2\nb 3 4\nc 5 6\n", { maxWords: 2 });
  expect(table.words).toEqual(["a", "b"]);
});
