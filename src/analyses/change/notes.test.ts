import { expect, it } from "vitest";
import { noteFinder, spreadNotes } from "./notes";

const [X, Y] = [
  [127, 0],
  [0, 127],
];

function notesOf(entries) {
  // Ids start beyond the commonest words.
  const pad = (key, filler) => [
    ...new Array(2000).fill(filler),
    ...entries.map((e) => e[key] ?? filler),
  ];
  const corpus = {
    words: pad("word", ""),
    counts: pad("count", 100),
    capitalised: pad("capitals", 0),
  };
  const tests = entries.map(({ before = X, after = X, oddShares = [0.02, 0.02] }, i) => ({
    id: 2000 + i,
    oddShares,
    settings: [before, after],
  }));
  const find = noteFinder(tests, corpus, new Set(["of"]));
  return Object.fromEntries(tests.map((test, i) => [entries[i].word, find(test).join()]));
}

it("marks stop words, names, scraps and misprints", () => {
  expect(
    notesOf([
      { word: "of" },
      { word: "bush", capitals: 0.9 },
      { word: "rn" },
      { word: "com", oddShares: [0.2, 0.03] },
      { word: "aka", oddShares: [0.2, 0.2] },
      { word: "電話" },
      { word: "are", count: 9000 },
      { word: "arc", after: Y },
      { word: "art", before: Y, after: Y },
    ]),
  ).toEqual({
    of: "stop",
    bush: "name",
    rn: "noise",
    com: "noise",
    電話: "",
    are: "",
    arc: "noise",
    art: "",
    aka: "",
  });
});

it("takes no short word for a fragment where all the text is badly read", () => {
  const scanned = ["ship", "sail", "mast"].map((word) => ({ word, oddShares: [0.1, 0.08] }));
  expect(notesOf([...scanned, { word: "bit", oddShares: [0.22, 0.11] }]).bit).toBe("");
});

it("takes no capital for a name where nouns have one", () => {
  const german = [{ word: "zug", capitals: 1 }, { word: "schnell" }];
  expect(notesOf(german).zug).toBe("");
});

it("notes a side that rests on few documents, or on one author of many", () => {
  const group = Array.from({ length: 80 }, (_, unit) => Number(unit >= 40));
  // The first side is all by one author, and the second by ten.
  const authors = group.map((cell, unit) => cell * (1 + (unit % 10)));
  const units = { units: { group, length: group.map(() => 100) } };
  const find = spreadNotes({ cells: [{}, {}], units, authors });
  const notes = (units, oneAuthor) => find({ all: { units, oneAuthor, timing: { cut: 1 } } });
  expect(notes([30, 30], [1, 0.2])).toEqual([]);
  expect(notes([30, 4], [1, 0.2])).toEqual(["narrow"]);
  expect(notes([30, 30], [1, 0.9])).toEqual(["narrow"]);
});
