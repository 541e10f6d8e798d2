import { expect, test } from "vitest";
import { tokensIn } from "../../text";
import { batchesOf, LARGEST_BATCH, PART_TOKENS, splitRound } from "./batches";

const tokens = 3 * PART_TOKENS + 17;
const round = {
  text: [{ key: "a", ranges: Uint32Array.of(0, tokens, 0), tokens }],
  seed: 1,
  rateFrom: 0.5,
  rateTo: 0.25,
};

test("parts cover a round, fit the text buffer, and carry on its falling rate", () => {
  const parts = splitRound(round);
  expect(tokensIn(parts.flatMap(({ text }) => text))).toBe(tokens);
  expect(parts.every(({ text }) => tokensIn(text) <= PART_TOKENS)).toBe(true);
  expect(parts.map(({ rateFrom }) => rateFrom)).toEqual([0.5, 0.4375, 0.375, 0.3125]);
  expect(parts.map(({ rateTo }) => rateTo)).toEqual([0.4375, 0.375, 0.3125, 0.25]);
  expect(new Set(parts.map(({ seed }) => seed)).size).toBe(4);
});

test.each([1, LARGEST_BATCH, LARGEST_BATCH + 1, 30_001])(
  "batches take each of %i positions once",
  (length) => {
    const batches = batchesOf(splitRound(round)[0], length);
    const positions = batches.flatMap(({ windows, first, spacing }) =>
      Array.from({ length: windows }, (_, i) => first + i * spacing),
    );
    expect(positions.sort((a, b) => a - b)).toEqual([...Array(length).keys()]);
    expect(batches.every(({ windows }) => windows <= LARGEST_BATCH)).toBe(true);
  },
);
