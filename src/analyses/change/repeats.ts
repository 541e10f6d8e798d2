import { groupBy } from "../../numeric/indices";
import { EDGE, REACH, type Sample } from "../contexts/sample";

/** A passage is repeated if so many uses have the same run of so many other words around them. */
const REPEAT = { uses: 3, words: 6 };
const RUNS = REPEAT.words + 1;

/** By the top half of a run's hash, and all zero between calls. */
const tallies = new Uint16Array(1 << 16);

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** By use, then by how many of a run's words are on its left: the run's hash, or 0 past an edge. */
function hashRuns({ words, marks }: Sample): Int32Array {
  const hashes = new Int32Array(marks.length * RUNS);
  const right = new Int32Array(RUNS).fill(0x5bd1e995);
  for (let use = 0, at = 0; use < marks.length; use++, at += 2 * REACH) {
    let reach = 0;
    for (; reach < REPEAT.words && words[at + REACH + reach] !== EDGE; reach++)
      right[reach + 1] = mixed(right[reach], words[at + REACH + reach]);
    for (let taken = 0, left = 0x1b873593; taken < RUNS; taken++) {
      if (REPEAT.words - taken <= reach)
        hashes[use * RUNS + taken] = left ^ right[REPEAT.words - taken];
      if (words[at + taken] === EDGE) break;
      left = mixed(left, words[at + taken]);
    }
  }
  return hashes;
}

/** The uses that stand in boilerplate or a much-quoted line. One may be given more than once. */
export function repeatedUses(sample: Sample): number[] {
  const hashes = hashRuns(sample);
  // The tallies pool unlike runs, so they only say which are worth counting exactly.
  const likely: number[] = [];
  for (let at = 0; at < hashes.length; at++) tallies[hashes[at] >>> 16]++;
  for (let at = 0; at < hashes.length; at++)
    if (tallies[hashes[at] >>> 16] >= REPEAT.uses && hashes[at]) likely.push(at);
  for (let at = 0; at < hashes.length; at++) tallies[hashes[at] >>> 16] = 0;
  return [...groupBy(likely, (at) => hashes[at]).values()]
    .filter((same) => same.length >= REPEAT.uses)
    .flatMap((same) => same.map((at) => Math.floor(at / RUNS)));
}
