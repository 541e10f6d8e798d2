import { expect, test } from "vitest";
import { DECADES } from "../periods";
import { testCorpus, testReading } from "../test-corpus";
import { queryWord, wordsOfText } from "../words/reading";
import { Text } from "./text";

function passagesAt(store, corpus, places, context = 20) {
  const text = new Text(undefined, store, corpus, DECADES);
  return text.quote(text.usesAt(places), context);
}

const CHOICES = {
  phrases: ["social security"],
  merges: [{ kind: "letters", from: "qv", to: "kv" }],
};

test("a passage has the source's own spelling, and ends with its document", async () => {
  const { store, corpus } = await testCorpus(
    [
      [1850, "Before."],
      [1860, "PM: “Our 3 Social\nSecurity lawſ, Qvinna!”"],
    ],
    CHOICES,
  );
  const [phrase, last] = await passagesAt(
    store,
    corpus,
    [
      { chunk: 0, position: 3 },
      { chunk: 0, position: 5 },
    ],
    1,
  );
  expect(phrase).toMatchObject({
    document: 1,
    before: "Our 3 ",
    match: "Social\nSecurity",
    after: " lawſ",
    moreBefore: true,
    moreAfter: true,
  });
  expect(last).toMatchObject({ match: "Qvinna", after: "!”", moreAfter: false });
});

test("context reaches across chunks", async () => {
  const text = Array.from({ length: 9000 }, (_, at) => `w${at}`).join(" ".repeat(60));
  const { store, corpus } = await testCorpus([[1850, text]]);
  const edge = corpus.chunks[0].spans.end(0);
  const [last, first] = await passagesAt(
    store,
    corpus,
    [
      { chunk: 0, position: edge - 1 },
      { chunk: 1, position: 0 },
    ],
    2,
  );
  expect(last.after.replace(/ +/g, " ")).toBe(` w${edge} w${edge + 1}`);
  expect(first.before.replace(/ +/g, " ")).toBe(`w${edge - 2} w${edge - 1} `);
});

test("a lemma's passage shows the word as it was written", async () => {
  const file = "Two\ttwo\tmc\nroads\troad\tnn2\n,\t,\ty\nwent\tgo\tvvd\n";
  const { store, corpus } = await testReading({ "1916.vrt": file }, { lemmas: true });
  const [passage] = await passagesAt(store, corpus, [{ chunk: 0, position: 1 }]);
  expect(passage).toMatchObject({ before: "Two ", match: "roads" });
  expect(passage.after).toMatch(/^ ?, went$/);
});

test("typed words and pasted texts are read as the corpus was", async () => {
  const { corpus } = await testCorpus([[1850, "qvinna social security"]], CHOICES);
  const typed = [" “Qvinna” ", "Social  security", "social_security", "Don’t"];
  expect(typed.map((word) => queryWord(word, corpus.choices))).toEqual([
    "kvinna",
    "social_security",
    "social_security",
    "don't",
  ]);
  expect(wordsOfText(corpus, "PM: Qvinna, new").map(({ word, id }) => [word, id])).toEqual([
    [null, -1],
    ["kvinna", 0],
    ["new", -1],
  ]);
});
