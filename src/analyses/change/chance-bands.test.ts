import { expect, it } from "vitest";
import { testEmbedding } from "../../model/test-embedding";
import { spaceOf } from "../../model/word-space";
import { similarityBand } from "./chance-bands";

it("takes the similarity band from unchanged words as frequent as the word", () => {
  const peers = (prefix, count, q, angle) =>
    Array.from({ length: 40 }, (_, i) => ({ word: prefix + i, count, q, angle: angle + i / 400 }));
  const words = [
    ...peers("still", 100, 0.5, 0.2),
    ...peers("moved", 100, 0.001, 1),
    ...peers("rare", 5, 0.5, 0.7),
    { word: "the", count: 90_000, q: 0.5, angle: 0 },
  ];
  const space = spaceOf(
    testEmbedding([
      words.map(({ word, count }) => [word, [1, 0], count]),
      words.map(({ word, count, angle }) => [word, [Math.cos(angle), Math.sin(angle)], count]),
    ]),
  );
  const [own, later] = similarityBand({ words }, space, "moved0", 0);
  expect(own).toEqual({ low: 1, high: 1 });
  expect(later.low).toBeCloseTo(Math.cos(0.294), 2);
  expect(later.high).toBeCloseTo(Math.cos(0.204), 2);
  expect(similarityBand({ words }, space, "the", 0)[1]).toBeNull();
});
