import { expect, test } from "vitest";
import { testEmbedding } from "../../model/test-embedding";
import { dateWords } from "./dating";
import { documentVector, forestDater, learnForest, splitForTest } from "./forest-dater";
import { datedText, driftingTexts } from "./test-texts";

const embedding = testEmbedding([
  [
    ["horse", [1, 0]],
    ["the", [0, 2]],
  ],
  [
    ["motor", [-3, 0]],
    ["the", [0, 4]],
  ],
]);

test("a text's vector is its mean in each period, end to end", () => {
  const words = ["the", "horse", "horse", "horse", "unknown"];
  expect([...documentVector(embedding, words)]).toEqual([0.75, 0.5, 0, 4]);
  expect([...documentVector(embedding, ["motor"])]).toEqual([0, 0, -3, 0]);
});

test("dates by the vectors, and finds the word that decided", async () => {
  const texts = await datedText(
    ["horse", "motor"].map((word, index) => [1900 + 10 * index, `the ${word} `.repeat(1500)]),
  );
  const dater = forestDater(await learnForest(texts.pool, texts, embedding), embedding);
  const dating = dateWords(dater, ["the", "motor"]);
  expect(dating.periods[1].probability).toBeGreaterThan(0.9);
  expect(dating.later[0].word).toBe("motor");
});

test("a test holds out a fifth of each period, and no document is on both sides", async () => {
  const texts = await datedText(driftingTexts(2));
  const { seen, unseen } = splitForTest(texts);
  expect(unseen.periods.map(({ documents }) => documents)).toEqual([2, 2, 2, 2]);
  texts.periodOf.forEach((period, at) =>
    expect([seen.periodOf[at], unseen.periodOf[at]].sort()).toEqual([-1, period]),
  );
});
