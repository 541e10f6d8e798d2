import { scan } from "../../corpus/text/scan";
import type { Text } from "../../corpus/text/text";
import { stopWordsFor } from "../../corpus/words/stop-words";
import { firstWords } from "../../corpus/words/word-ids";
import type { Embedding } from "../../model/embedding";
import { groupBy } from "../../numeric/indices";
import { rowCount } from "../../numeric/rows";
import { reporterOf, type Task } from "../../ports/task";
import { type Frequencies, sampleSize } from "../contexts/sample";
import { timelessVectors } from "../contexts/spaces";
import { type Calibration, ordinaryWords } from "./calibration";
import { totalUses } from "./census";
import type { Design } from "./design";
import { cuesOf } from "./grammar";
import type { ChangeJobs } from "./jobs";
import { oddWords } from "./notes";
import { testBudget, type WordTest } from "./word-test";

/** A worker holds at most about this many uses at once, at 41 bytes each, and reads the text once for them. */
const SHARD_USES = 2_000_000;
const FEWEST_SHARDS = 4;
/** The time that a word takes, and a use that is passed over, in sampled uses. */
const [WORD_COST, PASSING_COST] = [100, 0.02];

export async function calibrationFor(
  { pool, corpus }: Text<ChangeJobs>,
  { embedding, seed }: { embedding: Embedding; seed: number },
  { units, cells }: Design,
  words: Frequencies[],
  task?: Task,
): Promise<Calibration> {
  reporterOf(task)({ task: "Learning how ordinary words are used", done: 0 });
  const vectors = timelessVectors(embedding, corpus);
  const letters = firstWords(corpus, rowCount(vectors)).map((word) => [...word].length);
  const stopWords = await stopWordsFor(corpus.words);
  const vocabulary = {
    vectors,
    letters,
    counts: corpus.counts,
    cues: cuesOf(corpus.words, stopWords),
    odd: oddWords(corpus, stopWords),
  };
  const some = ordinaryWords(words).map(({ id, uses, units }) => ({ id, uses, units }));
  const periods = cells.map(({ period }) => period);
  return pool.lane(0).calibrate(units.parts, { words: some, periods }, vocabulary, seed);
}

/** A word's result depends on nothing else in its shard, so any number of workers gives the same. */
export async function testAll(
  { pool }: Text<ChangeJobs>,
  { units, cells, authors, byAuthor }: Design,
  words: Frequencies[],
  calibration: Calibration,
  task?: Task,
): Promise<WordTest[]> {
  const budget = testBudget(cells.length);
  const costs = words.map(
    (word) => sampleSize(word, budget) + WORD_COST + totalUses(word) * PASSING_COST,
  );
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  const rounds = Math.ceil(Math.max(FEWEST_SHARDS, total / SHARD_USES) / pool.size);
  // Words of like frequency go together: a scan for a mixture cannot foresee its branches.
  let spent = 0;
  const shards = groupBy(words.keys(), (at) =>
    Math.floor((((spent += costs[at]) - costs[at]) / total) * rounds * pool.size),
  );
  const label = `Testing ${words.length.toLocaleString("en")} words`;
  const tests: WordTest[][] = [];
  reporterOf(task)({ task: label, done: 0 });
  await scan(
    pool,
    {
      label,
      batches: [...shards.values()].map((shard) => shard.map((at) => words[at])),
      job: (lane, shard) =>
        lane.testWords(units.parts, shard, { cells, authors, byAuthor }, calibration),
      gather: (results) => tests.push(results),
    },
    task,
  );
  return tests.flat();
}
