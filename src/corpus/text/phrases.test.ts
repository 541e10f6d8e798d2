import { expect, test } from "vitest";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { testCorpus } from "../test-corpus";
import { findPhrases } from "./phrases";

test("phrases are found whole, by period, and never across punctuation", async () => {
  const random = seededRandom(1);
  const filler = () =>
    range(0, 6)
      .map(() => `w${Math.floor(random() * 900)}`)
      .join(" ");
  const written = (...phrases) =>
    range(0, 40)
      .flatMap(() => phrases.map((one) => `${filler()} ${one}`))
      .join(" ");
  const { text } = await testCorpus([
    [1850, written("rule of law", "yes, sir", "of the")],
    [1950, written("rule of law", "New South Wales", "civil war")],
  ]);
  const found = await findPhrases(text, new Set(["of", "the"]), {});
  expect(Object.fromEntries(found.map(({ phrase, uses }) => [phrase, uses]))).toEqual({
    "rule of law": [40, 40],
    "new south wales": [0, 40],
    "civil war": [0, 40],
  });
});
