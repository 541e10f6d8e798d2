import { direction, dot } from "../../numeric/vectors";
import type { Task } from "../../ports/task";
import { ChunkReader } from "./chunks";
import { eachUse, emptyContexts } from "./contexts";
import { type Part, partition } from "./partition";
import { batchesOf, scan } from "./scan";
import type { Text } from "./text";

/** The commonest words are counted as neighbours, on the left and on the right. */
const NEIGHBOURS = 400;
const WIDTH = NEIGHBOURS * 2;

/** For each of the words, how often each common word stands just before it, then just after it. */
export async function countNeighbours(
  chunks: ChunkReader,
  parts: Part[],
  words: number[],
): Promise<Uint32Array> {
  const counts = new Uint32Array(words.length * WIDTH);
  const beside = emptyContexts(1, 1);
  await eachUse(chunks, parts, { words }, (use) => {
    use.copyTo(beside, 0);
    for (let side = 0; side < 2; side++)
      if (beside.words[side] < NEIGHBOURS)
        counts[use.target * WIDTH + side * NEIGHBOURS + beside.words[side]]++;
  });
  return counts;
}

/** For each pair of words, from 0 to 1: how far the same words stand beside both more than by chance. */
export async function contextLikeness(
  { pool, corpus }: Text,
  pairs: [number, number][],
  task?: Task,
): Promise<number[]> {
  const words = [...new Set(pairs.flat())];
  if (words.length === 0) return [];
  const { parts } = partition(corpus, { group: () => 0 });
  const counts = new Uint32Array(words.length * WIDTH);
  await scan(
    pool,
    {
      label: "Comparing the words beside them",
      batches: batchesOf(parts),
      job: (lane, batch) => lane.countNeighbours(batch, words),
      gather: (more: Uint32Array) => {
        for (let at = 0; at < more.length; at++) counts[at] += more[at];
      },
    },
    task,
  );
  const tokens = corpus.counts.reduce((sum, count) => sum + count, 0);
  const profiles = new Map(
    words.map((word, row) => {
      const expected = (column: number): number =>
        (corpus.counts[word] * (corpus.counts[column % NEIGHBOURS] ?? 0)) / tokens;
      const seen = counts.subarray(row * WIDTH, (row + 1) * WIDTH);
      const profile = Float32Array.from(seen, (count, column) =>
        Math.sqrt(Math.max(0, count - expected(column))),
      );
      return [word, direction([profile])];
    }),
  );
  return pairs.map(([a, b]) => dot(profiles.get(a)!, profiles.get(b)!));
}
