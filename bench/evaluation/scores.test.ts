import { expect, test } from "vitest";
import { testEmbedding } from "../../src/model/test-embedding";
import { scorePeriods } from "../men";
import { scorePlanted } from "./planted";
import { crossValidate, parseItems, scoreAnswers } from "./semeval";

const offered = 'no="1700-1706" yes="1707-1713" no="1714-1720"';
const items = parseItems(
  `<text id="a">\n<textF ${offered}>\n<textM ${offered}>\n<textC ${offered}>\nA ship.\n</text>\n`.repeat(
    10,
  ),
);

test("SemEval's score charges an answer by how many intervals it is off", () => {
  expect(items[0]).toMatchObject({ text: "A ship.", year: 1710 });
  const [{ precision, score }] = scoreAnswers(items.slice(0, 4), [[1, 0, 5, 40]]);
  expect(precision).toBe(0.25);
  expect(score).toBeCloseTo(1 - (0.1 + 0.4 + 0.99) / 4);
});

test("each item is tested once, and never while it is taught", async () => {
  const answers = await crossValidate(items, (training, tests) =>
    tests.map((item) => [items.indexOf(item), training.length, training.indexOf(item)]),
  );
  expect(answers).toEqual([[...items.keys()], items.map(() => 8), items.map(() => -1)]);
});

test("planted scores tell a swap that was followed from one that was missed", () => {
  const period = (words) =>
    [...words].map((word, axis) => [word, [0, 1, 2, 3].map((i) => Number(i === axis))]);
  const swaps = ["ab", "ba"].map(([word, partner]) => ({ word, partner, share: 1 }));
  const score = (last) => scorePlanted(swaps, testEmbedding([period("abcd"), period(last)]));
  expect(score("bacd")).toMatchObject({ self: 1, partner: 1 });
  expect(score("abdc")).toMatchObject({ self: 0, partner: 0 });
});

test("MEN ranks cosines, over the pairs that have vectors", () => {
  const vectors = { sun: [1, 0], star: [9, 1], lamp: [1, 1], mud: [0, 50] };
  const ratings = Object.entries({ star: 40, lamp: 20, mud: 1, absent: 50 }).map(
    ([second, rating]) => ({ first: "sun", second, rating }),
  );
  const thin = Object.entries(vectors).slice(0, 2);
  const embedding = testEmbedding([Object.entries(vectors), thin]);
  const { correlation, pairs } = scorePeriods(ratings, embedding, 3);
  expect([correlation, pairs]).toEqual([expect.closeTo(1), 3]);
});
