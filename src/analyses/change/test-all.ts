import type { Corpus } from "../../corpus/corpus";
import { mapOnPool, type Pool } from "../../ports/pool";
import type { Tally } from "./census";
import { LEAST_USES } from "./comparison";
import type { Design } from "./design";
import type { ChangeJobs } from "./jobs";
import { sampleSize, testBudget } from "./uses";
import type { WordTest } from "./word-test";
import type { Yardstick } from "./yardstick";

/** A worker holds about this many uses at once, at 24 bytes each, and reads the text once for them. */
const SHARD_USES = 3_000_000;
const FEWEST_SHARDS = 8;

export function tallyWords(
  pool: Pool<ChangeJobs>,
  { counts }: Corpus,
  design: Design,
): Promise<Tally[]> {
  return pool.lane(0).takeCensus(design, counts.findLastIndex((n) => n >= 2 * LEAST_USES) + 1);
}

/** A word's result depends on nothing else in its shard, so any number of workers gives the same. */
export async function testAll(
  pool: Pool<ChangeJobs>,
  design: Design,
  tallies: Tally[],
  yardstick: Yardstick,
  onDone: (share: number) => void,
): Promise<WordTest[]> {
  const budget = testBudget(design.cells.length);
  const uses = tallies.reduce((sum, tally) => sum + sampleSize(tally, budget), 0);
  const rounds = Math.ceil(Math.max(FEWEST_SHARDS, uses / SHARD_USES) / pool.size);
  const count = Math.min(tallies.length, rounds * pool.size);
  const shards = Array.from({ length: count }, (_, shard) =>
    tallies.filter((_, index) => index % count === shard),
  );
  let done = 0;
  const tests = await mapOnPool(pool, shards, async (lane, shard) => {
    const results = await lane.testWords(design, shard, yardstick);
    onDone(++done / count);
    return results;
  });
  return tests.flat().sort((a, b) => a.id - b.id);
}
