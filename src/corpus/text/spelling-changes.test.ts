import { expect, test } from "vitest";
import { testCorpus } from "../test-corpus";
import { suggestSpellings } from "./spelling-changes";

test("suggests a spelling that takes another's place, but not a new word that only looks alike", async () => {
  const text = (woman, other) =>
    `en ung ${woman} gick hem och ${other} stod vid huset men vi såg den `.repeat(30);
  const texts = await testCorpus([
    [1850, text("qvinna", "hästen")],
    [1860, text("qvinna", "hästen")],
    [1880, text("kvinna", "gästen")],
    [1890, text("kvinna", "gästen")],
  ]);
  const changes = await suggestSpellings(texts.text);
  expect(changes.flatMap(({ words }) => words)).toEqual([
    { from: "qvinna", to: "kvinna", period: "1880s", uses: 120 },
  ]);
});
