import { expect, test } from "vitest";
import { seededRandom, shuffle } from "../../numeric/random";
import { divide } from "../periods";
import { omissionsOf } from "../read/report";
import { testReading } from "../test-corpus";

const random = seededRandom(1);
const letter = () => "abcdefghijklmnopqrstuvwxyz"[Math.floor(random() * 26)];
const VOCABULARY = Array.from({ length: 2000 }, (_, at) =>
  Array.from({ length: 2 + (at % 6) }, letter).join(""),
);
const prose = (words, size = 2000) =>
  Array.from({ length: words }, () => VOCABULARY[Math.floor(size ** random()) - 1]).join(" ");
const misread = (text) => text.replace(/./g, (one) => (random() < 0.03 ? letter() : one));

const counted = (corpus, division = {}) => {
  const { periodOf } = divide(corpus, { years: 10, ...division });
  return [...corpus.documents].filter((_, at) => periodOf[at] >= 0).map(({ name }) => name);
};

test("finds noisy reprints, and nothing else", async () => {
  const texts = Array.from({ length: 200 }, (_, at) => prose(150 + at));
  const { corpus } = await testReading(
    { "1850.txt": texts.join("\n\n"), "1890.txt": texts.slice(0, 40).map(misread).join("\n\n") },
    { splitAtBlankLines: true },
  );
  const names = counted(corpus);
  expect(names.filter((name) => name.startsWith("1850"))).toHaveLength(200);
  expect(names.length).toBeLessThanOrEqual(202);
});

test("texts that share a pattern, a passage or their sentences are no copies", async () => {
  const [opening, close, sentences] = [
    prose(100),
    prose(100),
    Array.from({ length: 40 }, () => prose(10)),
  ];
  const { corpus } = await testReading({
    "1850 notice.txt": `${opening} ${prose(60)} ${close}`,
    "1860 notice.txt": `${opening} ${prose(60)} ${close}`,
    "1870 excerpt.txt": opening,
    "1850 sentences.txt": sentences.join(". "),
    "1860 sentences.txt": shuffle(sentences, random).join(". "),
    "1850 few words.txt": prose(3000, 8),
    "1860 few words.txt": prose(3000, 8),
  });
  expect(counted(corpus)).toHaveLength(7);
});

test.each([
  ["near", misread],
  ["exact", String],
])("a copy (%s) counts where the filters leave its original out", async (kind, copy) => {
  const text = prose(300);
  const files = { "times/1850.txt": text, "post/1870.txt": copy(text) };
  const { corpus, report } = await testReading(files);
  expect(counted(corpus)).toEqual(["times/1850.txt"]);
  expect(omissionsOf(report.files[0]).join()).toMatch(/duplicate of times\/1850.txt/);
  for (const division of [
    { filters: { folder: ["post"] } },
    { excluded: ["times/1850.txt"] },
    { from: 1860 },
  ])
    expect(counted(corpus, division)).toEqual(["post/1870.txt"]);
  expect(counted((await testReading(files, { keepDuplicates: true })).corpus)).toHaveLength(2);
  expect(counted((await testReading(files, { keepNearDuplicates: true })).corpus)).toHaveLength(
    kind === "near" ? 2 : 1,
  );
});

test("a file's copy counts once in all its parts, however short", async () => {
  const files = { "1850.txt": "Yes.\n\nYes.\n\nNo.", "1860.txt": "Yes.\n\nYes.\n\nNo." };
  expect(counted((await testReading(files, { splitAtBlankLines: true })).corpus)).toEqual(
    [1, 2, 3].map((part) => `1850.txt, part ${part}`),
  );
});
