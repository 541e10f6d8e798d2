import { expect, it } from "vitest";
import { asideFinder } from "./asides";

const [X, Y] = [
  [127, 0],
  [0, 127],
];

function asidesOf(entries) {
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
  const tests = entries.map(({ before = X, after = X, units = [30, 30], besideRare = 0 }, i) => ({
    ...{ id: 2000 + i, units, besideRare, timing: { cut: 1 } },
    bearings: Int8Array.from([...before, ...after, 0, 0]),
  }));
  const find = asideFinder(tests, corpus, new Set(["of"]), [40, 40]);
  return Object.fromEntries(tests.map((test, i) => [entries[i].word, find(test).join()]));
}

it("marks stop words, names, scraps, misprints and narrow evidence", () => {
  expect(
    asidesOf([
      { word: "of" },
      { word: "bush", capitals: 0.9 },
      { word: "rn" },
      { word: "com", besideRare: 0.8 },
      { word: "電話" },
      { word: "are", count: 9000 },
      { word: "arc", after: Y },
      { word: "art", before: Y, after: Y },
      { word: "whale", units: [30, 4] },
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
    whale: "narrow",
  });
});

it("takes no capital for a name where nouns have one", () => {
  const german = [{ word: "zug", capitals: 1 }, { word: "schnell" }];
  expect(asidesOf(german).zug).toBe("");
});
