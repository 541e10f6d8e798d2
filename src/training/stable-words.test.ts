import { expect, test } from "vitest";
import { range } from "../numeric/indices";
import { seededRandom, shuffle } from "../numeric/random";
import { discover } from "./discovery";
import { findStableWords } from "./stable-words";
import { testPool } from "./test-tasks";

const period = (words) => ({
  words: Int32Array.from(words),
  counts: new Uint32Array(words.length),
});
const earlier = period([...Array(20).keys()]);
const later = period([...Array(19).keys()].reverse());

/** Word 0 has these neighbours, and no other word has any. */
function neighboursIn({ words }, neighbours) {
  const rows = new Int32Array(words.length * 10).fill(-1);
  rows.set(
    neighbours.map((word) => words.indexOf(word)),
    words.indexOf(0) * 10,
  );
  return rows;
}

test.each([
  [[1, 2, 3, 4, 5, 6, 11, 12, 13, 14], 1],
  [[1, 2, 3, 4, 5, 11, 12, 13, 14, 15], 0],
  [[1, 2, 3, 4, 5], 0],
])("a word is stable with more than five shared neighbours: %j", (neighbours, stable) => {
  const flags = findStableWords(
    [earlier, later],
    [neighboursIn(earlier, [6, 5, 4, 3, 2, 1, 7, 8, 19]), neighboursIn(later, neighbours)],
  );
  expect([...flags[0]]).toEqual([stable, ...Array(19).fill(0)]);
  expect([...flags[1]]).toEqual(Array(19).fill(0));
});

test.each([1, 2, 3, 9])("%i workers find what one thread does", async (threads) => {
  const random = seededRandom(1);
  const periods = [14, 12, 0, 13, 14, 11].map((words) => period(shuffle(range(0, words), random)));
  const neighbours = periods.map(({ words }) =>
    Int32Array.from([...words].flatMap(() => shuffle([...words.keys()], random).slice(0, 10))),
  );
  const wanted = findStableWords(periods, neighbours);
  expect(new Set(wanted.flatMap((flags) => [...flags]))).toEqual(new Set([0, 1]));
  const pool = await testPool(threads);
  expect(await discover({ pool, threads }, periods, neighbours)).toEqual(wanted);
});
