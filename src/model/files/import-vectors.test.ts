import { gzipSync, zipSync } from "fflate";
import { dump } from "npyjs";
import { describe, expect, test } from "vitest";
import { cosine } from "../../numeric/vectors";
import { memoryStudy } from "../../study/memory-study";
import { spaceOf } from "../word-space";
import { importVectors } from "./import-vectors";
import { unpickleWords } from "./pickled-words";

const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const filesOf = (contents) =>
  Object.entries(contents).map(([path, content]) => ({ path, data: new Blob([content]) }));
const read = (contents, options = {}) =>
  importVectors(filesOf(contents), { sharedSpace: true, ...options });
const labels = ({ embedding }) => embedding.periods.map(({ label }) => label);

const EARLY = "3 2\nsea 1 0\ntide 0.9 0.2\nwar -0.1 1\n";
const TURNED = "3 2\nsea 0 1\ntide -0.2 0.9\nwar -1 -0.1\n";
const PICKLE = "(lp0\nS'sea'\np1\naS'caf\\xc3\\xa9'\np2\naS'war'\np3\na.";
const matrix = (...values) => dump(new Float64Array(values), [values.length / 2, 2]);

test("periods come from names, in order, through gzip and zip", async () => {
  const zip = zipSync({ "set/1860-1879.vec": latin1(EARLY), "set/README.md": latin1("Hello") });
  const result = await read({
    "1900.txt": EARLY,
    "glove_1850s_300d.txt.gz": gzipSync(latin1("sea 1 2\n")),
    "more.zip": zip,
    ".DS_Store": "x",
  });
  expect(labels(result)).toEqual(["1850s", "1860-1879", "1900"]);
  expect(result.notices).toEqual([expect.stringContaining("README.md")]);
});

test("a model that has been converted may stay in the folder", async () => {
  const result = await read({ "1850.w2v": latin1("\x80\x04gensim.models"), "1850.txt": EARLY });
  expect(labels(result)).toEqual(["1850"]);
  expect(result.notices).toEqual([expect.stringContaining("1850.w2v")]);
});

test("separate spaces are aligned, and shared ones left alone", async () => {
  const selfSimilarity = async (sharedSpace) => {
    const { embedding } = await read({ "1840s.txt": EARLY, "1850s.txt": TURNED }, { sharedSpace });
    expect(embedding.aligned).toBe(true);
    return cosine(...[0, 1].map((period) => spaceOf(embedding).vector("tide", period)));
  };
  expect(await selfSimilarity(false)).toBeCloseTo(1, 5);
  expect(await selfSimilarity(true)).toBeCloseTo(0, 5);
});

test("HistWords' years are decades, and a zero row is an absent word", async () => {
  const result = await read({
    "sgns/1850-w.npy": matrix(1, 0, 0, 0, 0, 1),
    "sgns/1850-vocab.pkl": PICKLE,
    "sgns/1860-w.npy": matrix(1, 0, 1, 0.1, 0, 1),
    "sgns/1860-vocab.pkl": PICKLE,
  });
  expect(labels(result)).toEqual(["1850s", "1860s"]);
  expect(result.notices).toEqual([]);
  const space = spaceOf(result.embedding);
  const neighbours = (period) => space.neighbours("sea", period).map(({ word }) => word);
  expect([neighbours(0), neighbours(1)]).toEqual([["war"], ["café", "war"]]);
});

test.each([
  ["Python 2 strings as text", "(lp0\nS'caf\\xc3\\xa9'\np1\naS'\\xe2\\x82\\xac\\\\'\np2\na."],
  ["Python 2 strings as bytes", "\x80\x02]q\x00(U\x05caf\xc3\xa9q\x01U\x04\xe2\x82\xac\\q\x02e."],
  ["Unicode as text", "(lp0\nVcaf\xe9\np1\naV\\u20ac\\u005c\np2\na."],
  ["Unicode as bytes", "\x80\x04]\x94(\x8c\x05caf\xc3\xa9\x94\x8c\x04\xe2\x82\xac\\\x94e."],
])("a vocabulary of %s keeps its spelling", (_, pickle) => {
  expect(unpickleWords(latin1(pickle))).toEqual(["café", "€\\"]);
});

describe("a refusal names the file and the cause", () => {
  const fastText = (...fields) => new Int32Array([...fields, ...Array(20).fill(0)]);
  test.each([
    [
      {
        "1850.w2v": latin1("\x80\x04\x95\x8c\x16gensim.models.word2vec"),
        "1850.w2v.wv.vectors.npy": matrix(1, 2),
      },
      /^1850\.w2v: .*gensim pickle.*load\("1850\.w2v"\).*save_word2vec_format\("1850\.txt"\)/,
    ],
    [{ "1850.bin": fastText(793712314, 12) }, /fastText.*load_facebook_vectors/],
    [{ "old.bin": fastText(100, 5, 5, 5, 5, 1, 2, 2) }, /fastText/],
    [{ "glove.txt": "sea 1 2\n" }, /^glove\.txt: .*period/],
    [
      { "1840s.txt": EARLY, "1850s.txt": "Fellow citizens, in 1850" },
      /^1850s\.txt: .*no word vectors/,
    ],
    [{ "1840s.txt": EARLY, "1850s.txt": "" }, /^1850s\.txt: /],
    [{ "1840s.txt": EARLY, "1845.txt": EARLY }, /both cover 1845/],
    [{ "1840s.txt": EARLY, "1850s.txt": "sea 1 2 3" }, /2 dimensions and 1850s\.txt has 3/],
    [{ "1850-w.npy": matrix(1, 2) }, /1850-vocab\.pkl/],
    [{ "1850-w.npy": matrix(1, 2), "1850-vocab.pkl": PICKLE }, /1 rows.*3 words/],
    [{ "1850-w.npy": matrix(1, 2), "1850-vocab.pkl": "(dp0\n." }, /not a pickled list/],
    [{ "1850-w.npy": "junk", "1850-vocab.pkl": PICKLE }, /not a matrix/],
    [
      { "1850-w.npy": matrix(1, 2, 3, 4, 5, 6).slice(0, -4), "1850-vocab.pkl": PICKLE },
      /cut short/,
    ],
    [{ "notes.md": "Hello" }, /None of the files/],
  ])("%#", async (contents, message) => {
    await expect(read(contents)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });
});

test.each(["text", "binary"])("an exported zip of %s imports as the same model", async (format) => {
  const { vectors, study } = memoryStudy();
  const options = { sharedSpace: true };
  const first = await vectors.import(filesOf({ "1840s.txt": EARLY, "1850s.txt": TURNED }), options);
  const zip = await vectors.exportZip(first.model, format);
  const second = await vectors.import([{ path: "out.zip", data: zip }], options);
  expect(await study.embedding(second.model)).toEqual(await study.embedding(first.model));
  expect(study.manifest.models.map(({ ready }) => ready)).toEqual([true, true]);
});
