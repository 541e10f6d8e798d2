import { groupBy, range } from "../../../numeric/indices";
import { seededRandom, shuffle } from "../../../numeric/random";
import { mapOnPool, type Pool } from "../../../ports/pool";
import { reporterOf, type Task } from "../../../ports/task";
import type { Sense } from "../inventory";
import type { Reading } from "../reading";
import { type Bags, bagsOf } from "./bags";
import type { ScanJobs } from "./jobs";
import { chainFrom } from "./sampler";

const MOST_SENSES = 8;
const USES_A_SENSE = 15;
/** One more sense must raise a context word's log likelihood by the first, and by the second over √words. */
const SENSE_COST = { least: 0.015, noise: 0.5 };
/** The sampler reports, and can be cancelled, between rounds. The first are not counted. */
const ROUNDS = { all: 12, dropped: 4, sweeps: 25 };
/** A sense that ends with less than this share of the uses gives them to the others. */
const LEAST_SHARE = 0.02;

/** The uses of each sense, largest first. */
export async function scanGroups(
  pool: Pool<ScanJobs>,
  bags: Bags,
  task?: Task,
): Promise<number[][]> {
  const uses = range(0, bags.words.length);
  const most = Math.min(MOST_SENSES, Math.floor(uses.length / USES_A_SENSE));
  if (most < 2 || bags.vocabulary === 0) return [uses];
  let done = 0;
  const report = (): void =>
    reporterOf(task)({ task: "Finding senses by SCAN", done: done++ / (most + ROUNDS.all) });

  // More senses fit even words that were dealt at random better, so that gain is taken off.
  const dealt = shuffle(bags.words.flat(), seededRandom(0));
  const cost = SENSE_COST.least + SENSE_COST.noise / Math.sqrt(dealt.length);
  const unrelated = { ...bags, words: bags.words.map((bag) => bag.map(() => dealt.pop()!)) };
  const starts = await mapOnPool(pool, range(1, most + 1), async (lane, count) => {
    report();
    const { senses, fit } = await lane.startScan(bags, count);
    const chance = await lane.startScan(unrelated, count);
    return { senses, count, worth: fit - chance.fit - cost * count };
  });
  const { senses, count } = starts.reduce((best, next) => (next.worth > best.worth ? next : best));
  if (count === 1) return [uses];

  let chain = chainFrom(bags, senses, count);
  const chances = new Float64Array(uses.length * count);
  for (let round = 0; round < ROUNDS.all; round++) {
    report();
    const next = await pool.lane(0).advanceScan(bags, chain, ROUNDS.sweeps);
    chain = next.chain;
    if (round >= ROUNDS.dropped) next.chances.forEach((chance, at) => (chances[at] += chance));
  }
  const among = (kept: number[]): Map<number, number[]> =>
    groupBy(uses, (use) =>
      kept.reduce((a, b) => (chances[use * count + b] > chances[use * count + a] ? b : a)),
    );
  const large = [...among(range(0, count))].filter(
    ([, own]) => own.length >= LEAST_SHARE * uses.length,
  );
  return [...among(large.map(([sense]) => sense)).values()].sort((a, b) => b.length - a.length);
}

/** Groups all the uses that were read. `accept` says which words may be context. */
export async function scanSenses(
  pool: Pool<ScanJobs>,
  reading: Reading,
  accept: (word: number) => boolean,
  task?: Task,
): Promise<Sense[]> {
  const uses = reading.base.toSorted((a, b) => a - b);
  const groups = await scanGroups(pool, bagsOf(await reading.contexts(uses, task), accept), task);
  return groups.map((group, at) => ({
    id: at + 1,
    suggested: group.map((use) => reading.idOf(uses[use])),
  }));
}
