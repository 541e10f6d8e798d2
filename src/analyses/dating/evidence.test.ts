import { expect, test } from "vitest";
import { wordId } from "../../corpus/words/reading";
import { calendarOf } from "./calendar";
import { NaiveBayes } from "./evidence";
import { slotsOf } from "./slots";
import { datedText, driftingTexts } from "./test-texts";
import { countUsage } from "./usage";

test("a withheld document weighs exactly as if it had never been counted", async () => {
  const documents = driftingTexts(4);
  const texts = await datedText(documents);
  const { slots, slotOf } = slotsOf(texts, calendarOf(texts));
  const bayesOf = async (slotOf, slots) =>
    new NaiveBayes(await countUsage(texts, { slots, slotOf }, () => true), slots);
  const [document, slot] = [30, slotOf[30]];
  const bayes = await bayesOf(slotOf, slots);
  const without = await bayesOf(
    slotOf.with(document, -1),
    slots.with(slot, { ...slots[slot], documents: 3 }),
  );

  const words = documents[document][1].split(" ");
  bayes.withhold(
    Uint32Array.from(words, (word) => wordId(texts.corpus, word)),
    slot,
    true,
  );
  const expected = without.weigh(words);
  const { scores, agreement, likeness } = bayes.weigh(words);
  scores.forEach((score, i) => expect(score).toBeCloseTo(expected.scores[i], 9));
  expect(agreement).toBeCloseTo(expected.agreement, 9);
  expect(likeness).toBeCloseTo(expected.likeness, 9);
  bayes.restore();
  expect(bayes.weigh(words).scores[slot]).toBeGreaterThan(expected.scores[slot]);
});
