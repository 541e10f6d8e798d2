import { mean, sum } from "simple-statistics";
import { beforeAll, describe, expect, test } from "vitest";
import { hash, seededRandom } from "../../numeric/random";
import { dateWords } from "./dating";
import { frequencyDater, learnFrequencies } from "./frequency-dater";
import { coin, datedText, driftingTexts, wordsOfYear } from "./test-texts";

async function learn(dated, years = undefined) {
  return learnFrequencies(await datedText(dated, years));
}

function overall({ bands }, name) {
  return sum(bands.map((band) => band[name] * band.passages)) / sum(bands.map((b) => b.passages));
}

describe("on a language that drifts", () => {
  let model, dater;
  beforeAll(async () => {
    model = await learn(driftingTexts(10));
    dater = frequencyDater(model);
  });

  test("dates texts from years that it has none of", () => {
    const errors = Array.from({ length: 19 }, (_, index) => {
      const year = 1901 + 2 * index;
      const dating = dateWords(dater, wordsOfYear(year, 300, seededRandom(year)));
      expect(sum(dating.periods.map(({ probability }) => probability))).toBeCloseTo(1, 6);
      return Math.abs(dating.year - year);
    });
    expect(mean(errors)).toBeLessThan(3);
  });

  test("is as often right on new texts as its probabilities and its stated accuracy say", () => {
    const random = seededRandom(7);
    const trials = Array.from({ length: 400 }, (_, index) => {
      const year = 1900 + 2 * (index % 20);
      const { periods } = dateWords(dater, wordsOfYear(year, 25, random));
      const best = periods.reduce((a, b) => (b.probability > a.probability ? b : a));
      return { right: Number(best.from <= year && year <= best.to), sure: best.probability };
    });
    const right = mean(trials.map((trial) => trial.right));
    expect(right).toBeGreaterThan(0.5);
    expect(Math.abs(right - mean(trials.map((trial) => trial.sure)))).toBeLessThan(0.08);
    expect(Math.abs(right - model.accuracy.bands[0].rightPeriod)).toBeLessThan(0.1);
  });

  test("names the words that pull either way", () => {
    const [old, late] = [coin("mode", 1901), coin("mode", 1937)];
    const dating = dateWords(dater, [...wordsOfYear(1919, 40, seededRandom(1), 0), old, late]);
    expect([dating.earlier[0].word, dating.later[0].word]).toEqual([old, late]);
  });

  test("judges a very long text from end to end", () => {
    const random = seededRandom(2);
    const words = [...wordsOfYear(1902, 2000, random), ...wordsOfYear(1930, 250_000, random)];
    expect(Math.abs(dateWords(dater, words).year - 1930)).toBeLessThanOrEqual(2);
  });

  test("gives a wide range to a text of another kind, however its words lean", () => {
    const random = seededRandom(8);
    const refrain = Array.from({ length: 150 }, (_, index) => coin("plain", 290 + (index % 6)));
    const unlike = dateWords(dater, [...wordsOfYear(1930, 50, random), ...refrain]);
    expect(unlike.interval.to - unlike.interval.from).toBeGreaterThan(25);
    expect(Math.abs(unlike.year - 1930)).toBeLessThan(5);
    expect(unlike.cautions.join(" ")).toMatch(/less like the study's/);
    const alike = Array.from({ length: 100 }, () =>
      dateWords(dater, wordsOfYear(1920, 150, random)),
    );
    expect(alike.filter(({ cautions }) => cautions.length > 0).length).toBeLessThan(15);
  });

  test("refuses a text of unknown words, and warns of one with few known", () => {
    const foreign = ["__proto__", "constructor", "ord", "på", "svenska"];
    expect(() => dateWords(dater, foreign)).toThrow(/None of the text's words/);
    const { cautions, known } = dateWords(dater, [...foreign, coin("plain", 1)]);
    expect(known).toBe(1);
    expect(cautions.join(" ")).toMatch(/under 10.*17%.*fits most/);
  });
});

test("claims no skill where documents have words of their own but language never changes", async () => {
  const texts = driftingTexts(6, 0).map(([year, text], index) => [
    year,
    text.replaceAll(/\bplainb\b/g, coin("hero", hash(index))),
  ]);
  const { accuracy } = await learn(texts);
  expect(accuracy.heldOut).toBe("documents");
  expect(overall(accuracy, "rightPeriod")).toBeLessThan(0.35);
  expect(overall(accuracy, "confidence")).toBeLessThan(0.4);
});

test("does not find a withheld document's year by the hole that it leaves", async () => {
  const random = seededRandom(3);
  const texts = Array.from({ length: 60 }, (_, index) => [
    1900 + (index >> 1),
    wordsOfYear(0, 600, random, 0).join(" "),
  ]);
  expect(overall((await learn(texts)).accuracy, "rightPeriod")).toBeLessThan(0.45);
});

test("dates a long text by a study of headlines", async () => {
  const random = seededRandom(5);
  const headlines = Array.from({ length: 600 }, (_, index) => {
    const year = 1900 + 10 * (index % 4);
    return [year, wordsOfYear(year, 8, random, 0.4).join(" ")];
  });
  const dater = frequencyDater(await learn(headlines));
  expect(dateWords(dater, wordsOfYear(1930, 2000, random, 0.4)).year).toBe(1930);
});

test("holds out parts, and says so, where each period is one file", async () => {
  const random = seededRandom(4);
  const model = await learn(
    [1900, 1910, 1920].map((year) => [`${year}s`, wordsOfYear(year + 5, 3000, random).join(" ")]),
  );
  expect(model.accuracy).toMatchObject({ heldOut: "parts", works: 30 });
  const { year, interval, periods } = dateWords(
    frequencyDater(model),
    wordsOfYear(1915, 400, random),
  );
  expect(periods[1].probability).toBeGreaterThan(0.8);
  expect(Math.abs(year - 1914.5)).toBeLessThan(2);
  expect(interval.to - interval.from).toBeGreaterThanOrEqual(7);
});

test("stores nothing of the words' order, and no short document's counts alone", async () => {
  const texts = [...driftingTexts(3), [1911, "meet me at midnight"]];
  const reversed = texts.map(([year, text]) => [year, text.split(" ").reverse().join(" ")]);
  const { usage, slots } = await learn(texts);
  expect((await learn(reversed)).usage).toEqual(usage);
  const sizes = slots.map((_, slot) =>
    sum([...usage.words.counts].filter((_, entry) => usage.words.slots[entry] === slot)),
  );
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(500);
});

test("says why it cannot learn from one period or a few lines", async () => {
  await expect(learn(driftingTexts(1), 100)).rejects.toThrow(/two periods/);
  const lines = [1900, 1950].map((year) => [year, "a few words"]);
  await expect(learn(lines)).rejects.toThrow(/too little text/);
});
