import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random";
import { calendarOf } from "./calendar";
import { NaiveBayes } from "./evidence";
import { readExcerpts, worksOf } from "./excerpts";
import { slotsOf } from "./slots";
import { datedCorpus, driftingTexts } from "./test-texts";
import { countUsage } from "./usage";

test("a withheld document weighs exactly as if it had never been counted", async () => {
  const { store, texts } = await datedCorpus(driftingTexts(4));
  const { slots, slotOf } = slotsOf(texts, calendarOf(texts));
  const witnessOf = async (slotOf, slots) =>
    new NaiveBayes(await countUsage(store, texts, slotOf, slots.length), slots);
  const [document, slot] = [30, slotOf[30]];
  const bayes = await witnessOf(slotOf, slots);
  const without = await witnessOf(
    slotOf.with(document, -1),
    slots.with(slot, { ...slots[slot], documents: 3 }),
  );

  const sampling = { total: 1, random: seededRandom(1) };
  const withhold = (ids) => bayes.withhold(ids, slot, true);
  const readings = readExcerpts(store, texts, [worksOf(texts)[document]], sampling, withhold);
  const words = (await readings.next()).value.excerpts[0].map((id) => texts.corpus.words[id]);
  const expected = without.weigh(words).scores;
  bayes.weigh(words).scores.forEach((score, i) => expect(score).toBeCloseTo(expected[i], 9));
  bayes.restore();
  expect(bayes.weigh(words).scores[slot]).toBeGreaterThan(expected[slot]);
});
