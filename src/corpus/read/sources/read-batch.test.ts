import fc from "fast-check";
import { gzipSync, strToU8 } from "fflate";
import { expect, test, vi } from "vitest";
import { LIMITS } from "../../limits";
import { testReading } from "../../test-corpus";
import { docxOf, pdfOf, teiOf, xlsxOf, zipOf } from "../formats/test-formats";
import { omissionsOf } from "../report";
import { gunzip } from "./gzip";

const gzip = (content) => gzipSync(typeof content === "string" ? strToU8(content) : content);
const LATIN = Buffer.from("caf\xe9 \x93noir\x94", "latin1");

test("opens archives within archives, and ignores litter", async () => {
  const inner = zipOf({ "1860.txt.gz": gzip("two"), "__MACOSX/._1860.txt": "x", ".DS_Store": "x" });
  const { texts, report } = await testReading({
    "all.zip": zipOf({ "1850s\\a.txt": "one", "more.zip": inner }),
    "._1870.txt": "x",
  });
  expect(texts).toEqual(["1850s: one", "1860: two"]);
  expect(report.files.map(({ path }) => path)).toEqual([
    "all.zip/1850s/a.txt",
    "all.zip/more.zip/1860.txt.gz",
  ]);
});

test("reads every member of a gzip file, also where the platform stops after the first", async () => {
  const files = { "1850.txt.gz": Buffer.concat([gzip("one "), gzip("two "), gzip("three")]) };
  expect((await testReading(files)).texts).toEqual(["1850: one two three"]);
  vi.stubGlobal("DecompressionStream", function firstMemberOnly() {
    return new TransformStream({
      transform: (_, controller) => controller.enqueue(strToU8("one ")),
      flush: (controller) =>
        controller.error(new TypeError("Junk found after end of compressed data.")),
    });
  });
  const { texts } = await testReading(files).finally(() => vi.unstubAllGlobals());
  expect(texts).toEqual(["1850: one two three"]);
});

test("follows a byte-order mark, and applies an encoding only where UTF-8 fails", async () => {
  const files = {
    "1850.txt": LATIN,
    "1860.txt": "thé",
    "1870.txt": Buffer.from("\ufeffpâté", "utf16le"),
    "1880.txt": "\ufeffclé",
  };
  const { texts } = await testReading(files, { encoding: "windows-1252" });
  expect(texts).toEqual(["1850: café noir", "1860: thé", "1870: pâté", "1880: clé"]);
});

function flipped(bytes, at) {
  return bytes.map((byte, index) =>
    index === (at + bytes.length) % bytes.length ? byte ^ 1 : byte,
  );
}

function encrypted(zip) {
  return flipped(flipped(zip, 6), Buffer.from(zip).indexOf("PK\x01\x02") + 8);
}

test.each([
  ["1850.txt", "", /empty/],
  ["1850.txt", "1 2 3", /no words/],
  ["1850.txt", LATIN, /not valid UTF-8/],
  ["1850.txt", Buffer.from("plain words", "utf16le"), /UTF-16/],
  ["1850.txt", Uint8Array.from({ length: 256 }, (_, byte) => byte), /binary/],
  ["notes.txt", "some words", /no date/],
  ["1850.txt.gz", gzip("some words here").subarray(0, 24), /damaged gzip/],
  ["1850.txt.gz", flipped(gzip("some words here"), -6), /damaged gzip/],
  ["1850.gz", gzip(gzip(gzip(gzip(gzip("deep"))))), /limit of 4 archives/],
  ["1850.zip", zipOf({ "a.txt": "words" }).subarray(0, 50), /damaged zip/],
  ["1850.zip", encrypted(zipOf({ "a.txt": "words" })), /encrypted/],
  ["1850.pdf", pdfOf([]), /scan without a text layer/],
  ["1850.pdf", "%PDF-1.4 and no more", /damaged PDF/],
  ["1850.docx", Buffer.from("d0cf11e0a1b11ae1", "hex"), /password-protected/],
  ["1850.png", Buffer.from("89504e470d0a1a0a", "hex"), /image/],
  ["1850.xml", teiOf("", "<p>open").slice(0, -6), /damaged TEI/],
  ["1850.xml", teiOf("", "<p>".repeat(6000)), /nested deeper/],
  ["1850.xml", "<rss><item>news</item></rss>", /Only TEI, ALTO and METS/],
  ["1850.jsonl", '{"text": "a"}\n{"text": ', /line 2/],
  ["1850.csv", 'date,text\n1850,"open\n1851,b', /row 2 is never closed/],
  ["1gram.tsv", "tide\t1850\t4\t2\ntide\t1851\t5\t2\ntide\t1852\t9\t3\n", /Google Ngram/],
  ["1850.txt", "2 5\ntide 0.1 -0.2 0.3 0.4 0.5\n", /word vectors/],
])("says what is wrong with %s (%#), and keeps the other files", async (path, content, cause) => {
  const { texts, report } = await testReading({ [path]: content, "z 1900.txt": "good" });
  expect(texts).toEqual(["1900: good"]);
  expect(omissionsOf(report.files[0]).join()).toMatch(cause);
});

test("refuses what unpacks past the limit", async () => {
  const spaces = new Uint8Array(1 << 19).fill(32);
  const { harmless } = LIMITS;
  LIMITS.harmless = 1 << 16;
  const reading = testReading({ "1850.gz": gzip(spaces), "1860.zip": zipOf({ "a.txt": spaces }) });
  const { report } = await reading.finally(() => (LIMITS.harmless = harmless));
  expect(report.files.map(({ problem }) => problem.message)).toEqual(
    Array(2).fill(expect.stringMatching(/500 times/)),
  );
});

const SOUND = Object.entries({
  txt: "PM: some words",
  md: "---\ndate: 1850\n---\n[a](b)",
  gz: gzip("some words"),
  zip: zipOf({ "a.txt": "some words" }),
  csv: 'date,text\n1850,"some words"\n',
  json: '[{"date": 1850, "text": "some words"}]',
  jsonl: '{"date": 1850, "text": "some words"}\n',
  xlsx: xlsxOf({
    one: [
      ["date", "text"],
      [1850, "some words"],
    ],
  }),
  docx: docxOf("<w:p><w:t>some words</w:t></w:p>"),
  pdf: pdfOf(["some words"]),
  xml: teiOf("<date>1850</date>", "<p>some words</p>"),
  html: "<p>some <b>words</b></p>",
  conllu: "1\twords\tword\t_\t_\t_\t0\troot\t_\t_\n",
  vrt: '<text year="1850">\nwords\tword\n</text>',
});

test.each(SOUND)("no bytes crash or hang the reader of .%s", async (extension, content) => {
  const sound = Buffer.from(content);
  const spliced = fc
    .tuple(fc.nat(sound.length), fc.nat(12), fc.uint8Array({ maxLength: 6 }))
    .map(([at, gone, added]) =>
      Buffer.concat([sound.subarray(0, at), added, sound.subarray(at + gone)]),
    );
  const samples = fc.sample(
    fc.oneof(fc.uint8Array({ maxLength: 200 }), spliced, spliced, spliced),
    { seed: 3, numRuns: 40 },
  );
  const files = samples.map((bytes, index) => [`1850/${index}.${extension}`, bytes]);
  const { report, corpus } = await testReading(Object.fromEntries(files));
  expect(report.files).toHaveLength(samples.length);
  for (const file of report.files)
    expect(file.tokens > 0 || omissionsOf(file).length > 0, file.path).toBe(true);
  expect(corpus?.words.join() ?? "").not.toContain("\ufffd");
});

test("stops unpacking a gzip file as soon as it grows too fast", async () => {
  const member = gzip(new Uint8Array(1 << 24).fill(32));
  let members = 0;
  async function* chunks() {
    for (; members < 100; members++) yield member;
  }
  const unpack = async () => {
    for await (const chunk of gunzip(chunks)) expect(chunk[0]).toBe(32);
  };
  await expect(unpack()).rejects.toThrow(/500 times/);
  expect(members).toBeLessThan(20);
});

test.each([
  ["8f9195b681408e9e955c", undefined, "書文　時表"],
  ["4b946c6e", undefined, "Köln"],
  ["afa8e1ecacae", "ibm866", "письмо"],
])("reads a zip's name %s, which is not UTF-8", async (hex, encoding, name) => {
  const raw = Buffer.from(hex, "hex");
  const stand = "x".repeat(raw.length);
  const zip = Buffer.from(zipOf({ [`1950/${stand}.txt`]: "words" }));
  for (let at; (at = zip.indexOf(stand)) >= 0;) raw.copy(zip, at);
  const { report } = await testReading({ "a.zip": zip }, { encoding });

  expect(report.files[0].path).toBe(`a.zip/1950/${name}.txt`);
});
