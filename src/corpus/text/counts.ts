import type { Pool } from "../../ports/pool";
import type { Task } from "../../ports/task";
import type { ChunkReader } from "./chunks";
import type { TextJobs } from "./jobs";
import { Matcher, type Search } from "./matcher";
import { eachRun, END, GROUP, type Part, type Partition, SEGMENT, START, UNIT } from "./partition";
import { batchesOf, eachPart, scan } from "./scan";

export interface Counting {
  /** A search's targets, or so many of the commonest words. */
  of: Search | number;
  /** Also counts how the uses spread over units. */
  spread?: boolean;
  /** Also sums the square roots of the counts in slices of so many entries. */
  slice?: number;
  /** By word: 1 to count it among `flagged`, which is far quicker than a target for common words. */
  flags?: Uint8Array;
}

/** One group's counts. The arrays are by target or word, and empty unless they were asked for. */
export interface Counts {
  words: number;
  flagged: number;
  uses: Uint32Array;
  /** The units that have a use, the one with the most, and how many that is. */
  units: Uint32Array;
  largest: Uint32Array;
  largestUses: Uint32Array;
  /** The sum of the squares of the uses in each unit. */
  squares: Float64Array;
  roots: Float64Array;
}

const WORDS_A_CHUNK = 10_000;

function widthOf({ of }: Counting): number {
  return typeof of === "number" ? of : of.targets.length;
}

function noCounts(counting: Counting): Counts {
  const width = widthOf(counting);
  const spread = counting.spread ? width : 0;
  return {
    words: 0,
    flagged: 0,
    uses: new Uint32Array(width),
    units: new Uint32Array(spread),
    largest: new Uint32Array(spread),
    largestUses: new Uint32Array(spread),
    squares: new Float64Array(spread),
    roots: new Float64Array(counting.slice ? width : 0),
  };
}

/** A group's counts, with its unfinished slice. */
interface Running {
  counts: Counts;
  entries: number;
  /** The entry at which the slice ends. */
  sliceEnd: number;
  inSlice: Uint16Array;
  /** The targets that it has. */
  met: Int32Array;
  metCount: number;
}

function endSlice(group: Running): void {
  const { counts, inSlice, met } = group;
  for (let at = 0; at < group.metCount; at++) {
    counts.roots[met[at]] += Math.sqrt(inSlice[met[at]]);
    inSlice[met[at]] = 0;
  }
  group.metCount = 0;
}

/** By word: its target, or -1. Only for a search of single words, none of them in two targets. */
function targetsByWord({ targets, near = [] }: Search): Int32Array | undefined {
  const words = targets.flatMap(({ words }) => words);
  const isPlain = near.length === 0 && targets.every(({ phrases }) => phrases.length === 0);
  if (!isPlain || new Set(words).size < words.length) return;
  const table = new Int32Array(words.reduce((most, word) => Math.max(most, word + 1), 0)).fill(-1);
  targets.forEach(({ words }, target) => words.forEach((word) => (table[word] = target)));
  return table;
}

/** In a worker: the counts of each group that these parts hold. */
export async function countParts(
  chunks: ChunkReader,
  parts: Part[],
  counting: Counting,
): Promise<Map<number, Counts>> {
  const { of, spread, slice } = counting;
  const width = widthOf(counting);
  const table = typeof of === "number" ? undefined : targetsByWord(of);
  const matcher = typeof of === "number" || table ? undefined : new Matcher(of);
  const limit = matcher ? 0 : (table?.length ?? width);
  const flags = counting.flags ?? new Uint8Array(0);
  const lastUnit = new Int32Array(spread ? width : 0).fill(-1);
  const inUnit = new Uint32Array(lastUnit.length);
  const groups = new Map<number, Running>();

  /** `entry` counts from the start of the group's text. */
  const add = (group: Running, target: number, unit: number, entry: number): void => {
    const { counts } = group;
    counts.uses[target]++;
    if (spread) {
      if (lastUnit[target] !== unit) {
        lastUnit[target] = unit;
        inUnit[target] = 0;
        counts.units[target]++;
      }
      counts.squares[target] += 2 * inUnit[target] + 1;
      if (++inUnit[target] > counts.largestUses[target]) {
        counts.largestUses[target] = inUnit[target];
        counts.largest[target] = unit;
      }
    }
    if (!slice) return;
    if (entry >= group.sliceEnd) {
      endSlice(group);
      group.sliceEnd = (Math.floor(entry / slice) + 1) * slice;
    }
    if (group.inSlice[target]++ === 0) group.met[group.metCount++] = target;
  };

  await eachPart(chunks, parts, matcher?.needsMarks ?? false, (part, tokens, codes) => {
    const { segments } = part;
    // Signed, a break is -1, so the loop stays in small integers.
    const signed = new Int32Array(tokens.buffer, tokens.byteOffset, tokens.length);
    const owners: Running[] = [];
    const origins: number[] = [];
    for (let segment = 0; segment < segments.length; segment += SEGMENT) {
      const [start, end] = [segments[segment + START], segments[segment + END]];
      let group = groups.get(segments[segment + GROUP]);
      if (!group) {
        const inSlice = new Uint16Array(slice ? width : 0);
        group = {
          counts: noCounts(counting),
          entries: 0,
          sliceEnd: 0,
          inSlice,
          met: new Int32Array(inSlice.length),
          metCount: 0,
        };
        groups.set(segments[segment + GROUP], group);
      }
      const origin = group.entries - start;
      owners.push(group);
      origins.push(origin);
      group.entries += end - start;

      const { uses } = group.counts;
      const unit = segments[segment + UNIT];
      let breaks = 0;
      let flagged = 0;
      for (let at = start; at < end; at++) {
        const word = signed[at];
        if (word < 0) {
          breaks++;
          continue;
        }
        if (word < flags.length) flagged += flags[word];
        const target = word >= limit ? -1 : table ? table[word] : word;
        if (target < 0) continue;
        if (spread || slice) add(group, target, unit, origin + at);
        else uses[target]++;
      }
      group.counts.words += end - start - breaks;
      group.counts.flagged += flagged;
    }

    if (matcher)
      eachRun(part, (start, end, segment) =>
        matcher.match(tokens, codes, start, end, (target, at) => {
          while (at >= segments[segment + END]) segment += SEGMENT;
          const index = segment / SEGMENT;
          add(owners[index], target, segments[segment + UNIT], origins[index] + at);
        }),
      );
  });
  groups.forEach(endSlice);
  return new Map([...groups].map(([number, { counts }]) => [number, counts]));
}

function addCounts(sum: Counts, more: Counts): void {
  sum.words += more.words;
  sum.flagged += more.flagged;
  for (const name of ["uses", "units", "squares", "roots"] as const) {
    const [to, from] = [sum[name], more[name]];
    for (let target = 0; target < from.length; target++) to[target] += from[target];
  }
  more.largestUses.forEach((uses, target) => {
    if (uses <= sum.largestUses[target]) return;
    sum.largestUses[target] = uses;
    sum.largest[target] = more.largest[target];
  });
}

/** The counts of groups 0 up to `groups`. */
export async function countGroups(
  pool: Pool<TextJobs>,
  { parts }: Partition,
  groups: number,
  counting: Counting,
  task?: Task,
): Promise<Counts[]> {
  const sums = new Array<Counts | undefined>(groups).fill(undefined);
  const gather = (found: Map<number, Counts>): void =>
    found.forEach((counts, group) => {
      if (sums[group]) addCounts(sums[group], counts);
      else sums[group] = counts;
    });
  // A batch sends back a count of every word, which must not outweigh its reading.
  const least = widthOf(counting) / WORDS_A_CHUNK;
  const batches = batchesOf(parts, { wholeUnits: counting.spread, least });
  await scan(
    pool,
    { label: "Counting", batches, job: (lane, batch) => lane.countParts(batch, counting), gather },
    task,
  );
  return sums.map((counts) => counts ?? noCounts(counting));
}
