import { expect, test } from "vitest";
import { CATEGORIES, englishLexicon, hasTag } from "./lexicon";
import { parseLexicon } from "./lexicon-file";

const named = (lexicon) =>
  new Map(lexicon.map(([word, tags]) => [word, CATEGORIES.filter((_, i) => hasTag(tags, i))]));

test.each([
  [
    "NRC's lines",
    "\nNotes, first\n\nskräck\tanger\t0\nskräck\tfear\t1\nskräck\tnegative\t1\nbord\tjoy\t0\nglad\tjoy\t1\n",
  ],
  [
    "NRC's translations",
    "English Word\tfear\tjoy\tnegative\tSwedish Word\nhorror\t1\t0\t1\tskräck\ntable\t0\t0\t0\tbord\nglad\t0\t1\t0\tglad\n",
  ],
  [
    "a spreadsheet's columns",
    "My list\r\nOrd;Fear;Joy;Negative\r\nskräck;x;;x\r\n;;;\r\nglad;;1;0\r\n",
  ],
  ["a word and its categories", 'word,emotion\nskräck,"fear, negative"\nglad, Joy\n'],
  ["commas, with a stray semicolon", "skräck,fear;negative\nglad,joy"],
  ["spaces", "skra\u0308ck fear negative\nglad joy"],
])("reads %s", async (_, text) => {
  const { lexicon, notice } = await parseLexicon("list.txt", text);
  expect(notice).toBeUndefined();
  expect([...named(lexicon)]).toEqual([
    ["skräck", ["fear", "negative"]],
    ["glad", ["joy"]],
  ]);
});

test.each([
  ["lines", "kiss,love\nglad,love,joy\nskräck,fera"],
  ["columns", "word,love,joy,fera\nkiss,1,0,0\nglad,1,1,0\nskräck,0,0,1"],
])("names the unknown categories in %s, and keeps the known ones beside them", async (_, text) => {
  const { lexicon, notice } = await parseLexicon("list.csv", text);
  expect([...named(lexicon)]).toEqual([["glad", ["joy"]]]);
  expect(notice).toMatch(/“love” \(2 words\), “fera” \(1 word\)/);
});

test("a file that is no lexicon is refused by name", async () => {
  await expect(parseLexicon("a.txt", "It was a dark night.")).rejects.toThrow(
    /a.txt: It marks no word/,
  );
  await expect(parseLexicon("a.txt", "word,joy\nmerry,1\nglad,maybe")).rejects.toThrow(
    /"glad" is marked "maybe"/,
  );
});

test("the English lexicon has the plain cases, with their inflections, and WordNet's licence", async () => {
  const { lexicon, licence } = await englishLexicon();
  const words = named(lexicon);
  expect(words.get("angry")).toEqual(["anger", "negative"]);
  expect(words.get("rejoicing")).toEqual(["joy", "positive"]);
  expect(words.get("hoped")).toEqual(["anticipation"]);
  for (const neutral of ["table", "government", "the"]) expect(words.has(neutral)).toBe(false);
  expect(licence).toMatch(/Princeton University/);
});
