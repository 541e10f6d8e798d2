import { quantile } from "simple-statistics";
import type { ChunkReader } from "../../corpus/text/chunks";
import { evenCuts, type Part, partition } from "../../corpus/text/partition";
import { batchesOf, scan } from "../../corpus/text/scan";
import type { Text } from "../../corpus/text/text";
import { eachUnit } from "../../corpus/text/unit-words";
import { groupBy } from "../../numeric/indices";
import { hash } from "../../numeric/random";
import { cosine } from "../../numeric/vectors";
import type { Task } from "../../ports/task";
import type { ChangeJobs } from "./jobs";

/** The whole text starts as this many runs, and ends as no fewer than `FEWEST_RUNS`. */
const MOST_RUNS = 768;
const FEWEST_RUNS = 24;
const FEWEST_RUNS_A_FILE = 4;
const SHORTEST_RUN = 250;
const PROFILE_SIZE = 512;
/** Neighbouring runs are alike if only this share of a file's distant pairs is more so. */
const ALIKE = 0.1;

interface Run {
  /** From the start of its file. */
  start: number;
  profile: Float32Array;
}

/**
 * Cuts files that join unknown documents into runs that can stand in for them: short runs are
 * joined until neighbours are no more alike than distant runs of one file. A novel thus becomes
 * one run, while short speeches stay apart. Gives each file's cuts, as offsets from its start.
 */
export async function findRuns(
  text: Text<ChangeJobs>,
  documents: number[],
  totalTokens: number,
  task?: Task,
): Promise<Map<number, number[]>> {
  if (documents.length === 0) return new Map();
  const length = Math.max(SHORTEST_RUN, totalTokens / MOST_RUNS);
  let files = await firstRuns(text, documents, length, task);
  const fewest = documents.map((index) =>
    Math.max(
      FEWEST_RUNS_A_FILE,
      (FEWEST_RUNS * text.corpus.documents.tokensOf(index)) / totalTokens,
    ),
  );
  for (;;) {
    const joined = joinAlike(files, fewest);
    if (joined.flat().length === files.flat().length) break;
    files = joined;
  }
  return new Map(files.map((runs, i) => [documents[i], runs.slice(1).map(({ start }) => start)]));
}

/** Equal runs, each described by how its vocabulary departs from the file's. */
async function firstRuns(
  { corpus, pool }: Text<ChangeJobs>,
  documents: number[],
  roughLength: number,
  task?: Task,
): Promise<Run[][]> {
  const { parts, units } = partition(corpus, {
    group: (index) => documents.indexOf(index),
    cuts: (_, length) => evenCuts(length, Math.round(length / roughLength)),
  });
  const profiles: Float32Array[] = [];
  await scan(
    pool,
    {
      label: "Looking for the documents in each file",
      batches: batchesOf(parts, { wholeUnits: true }),
      job: (lane, batch) => lane.profileRuns(batch),
      gather: (found) => profiles.push(...found),
    },
    task,
  );
  return [...groupBy(units.group.keys(), (unit) => units.group[unit]).values()].map((own) => {
    for (let i = 0; i < PROFILE_SIZE; i++) {
      const mean = own.reduce((sum, unit) => sum + profiles[unit][i], 0) / own.length;
      for (const unit of own) profiles[unit][i] -= mean;
    }
    let end = 0;
    return own.map((unit) => {
      end += units.length[unit];
      return { start: end - units.length[unit], profile: profiles[unit] };
    });
  });
}

/** In a worker: a profile for each unit. */
export async function profileRuns(chunks: ChunkReader, parts: Part[]): Promise<Float32Array[]> {
  const profiles: Float32Array[] = [];
  const counts = new Map<number, number>();
  await eachUnit(chunks, parts, {
    words: (words) => words.forEach((word) => counts.set(word, (counts.get(word) ?? 0) + 1)),
    end() {
      profiles.push(profileOf(counts));
      counts.clear();
    },
  });
  return profiles;
}

// Logarithms, so that the words a work keeps repeating count, and words used once do not.
function profileOf(counts: Map<number, number>): Float32Array {
  const profile = new Float32Array(PROFILE_SIZE);
  for (const [word, count] of counts) {
    const code = hash(word + 1);
    profile[(code >>> 1) % PROFILE_SIZE] += (code & 1 ? 1 : -1) * Math.log(count);
  }
  return profile;
}

/** One round of joining. Changes nothing once alike neighbours are as rare as chance makes them. */
function joinAlike(files: Run[][], fewest: number[]): Run[][] {
  const likeness = (runs: Run[], gap: number): number[] =>
    runs.slice(gap).map((run, i) => cosine(run.profile, runs[i].profile));
  const distant = files.flatMap((runs) =>
    [0.25, 0.35, 0.45, 0.55].flatMap((share) =>
      likeness(runs, Math.max(2, Math.round(share * runs.length))),
    ),
  );
  if (distant.length === 0) return files;
  const limit = quantile(distant, 1 - ALIKE);
  const adjacent = files.map((runs) => likeness(runs, 1));
  const all = adjacent.flat();
  if (all.filter((value) => value > limit).length <= ALIKE * all.length) return files;

  return files.map((runs, file) => {
    const pairs = adjacent[file];
    const chosen = new Set<number>();
    for (const pair of [...pairs.keys()].sort((a, b) => pairs[b] - pairs[a])) {
      if (pairs[pair] <= limit || runs.length - chosen.size - 1 < fewest[file]) break;
      // A run joins only its more alike neighbour, so one that straddles two works links neither.
      if (!(pairs[pair - 1] >= pairs[pair] || pairs[pair + 1] > pairs[pair])) chosen.add(pair);
    }
    return runs.flatMap((run, i) => {
      if (chosen.has(i - 1)) return [];
      if (!chosen.has(i)) return [run];
      return [{ ...run, profile: run.profile.map((value, k) => value + runs[i + 1].profile[k]) }];
    });
  });
}
