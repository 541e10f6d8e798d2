import { expect, it } from "vitest";
import { testEmbedding } from "../../model/test-embedding";
import { spaceOf } from "../../model/word-space";
import { similarityBand, sizeBand } from "./chance-bands";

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

it("draws the size band over the whole range of frequency, narrowing as it rises", () => {
  const words = Array.from({ length: 900 }, (_, i) => ({ uses: [40, i], shuffled: 9 / (40 + i) }));
  const band = sizeBand({ words });
  expect([band[0].uses, band.at(-1).uses]).toEqual([40, 939]);
  expect(band[0].size).toBeGreaterThan(5 * band.at(-1).size);
});
