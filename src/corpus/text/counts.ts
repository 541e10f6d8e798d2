import type { Pool } from "../../ports/pool";
import type { Task } from "../../ports/task";
import { BREAK } from "../corpus";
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
  slice: number;
  inSlice: Uint16Array;
}

function endSlice({ counts: { roots }, inSlice }: Running): void {
  for (let target = 0; target < inSlice.length; target++)
    if (inSlice[target] > 0) roots[target] += Math.sqrt(inSlice[target]);
  inSlice.fill(0);
}

function countFlagged(tokens: Uint32Array, flags: Uint8Array): number {
  let flagged = 0;
  for (let at = 0; at < tokens.length; at++) if (tokens[at] !== BREAK) flagged += flags[tokens[at]];
  return flagged;
}

/** In a worker: the counts of each group that these parts hold. */
export async function countParts(
  chunks: ChunkReader,
  parts: Part[],
  counting: Counting,
): Promise<Map<number, Counts>> {
  const { of, spread, slice } = counting;
  const width = widthOf(counting);
  const matcher = typeof of === "number" ? undefined : new Matcher(of);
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
    if (Math.floor(entry / slice) !== group.slice) endSlice(group);
    group.slice = Math.floor(entry / slice);
    group.inSlice[target]++;
  };

  await eachPart(chunks, parts, matcher?.needsMarks ?? false, (part, tokens, codes) => {
    const { segments } = part;
    const owners: Running[] = [];
    const origins: number[] = [];
    for (let segment = 0; segment < segments.length; segment += SEGMENT) {
      const [start, end] = [segments[segment + START], segments[segment + END]];
      let group = groups.get(segments[segment + GROUP]);
      if (!group) {
        const inSlice = new Uint16Array(slice ? width : 0);
        group = { counts: noCounts(counting), entries: 0, slice: 0, inSlice };
        groups.set(segments[segment + GROUP], group);
      }
      const origin = group.entries - start;
      owners.push(group);
      origins.push(origin);
      group.entries += end - start;

      const { uses } = group.counts;
      const limit = matcher ? 0 : width;
      let breaks = 0;
      for (let at = start; at < end; at++) {
        const word = tokens[at];
        if (word >= limit) breaks += Number(word === BREAK);
        else if (spread || slice) add(group, word, segments[segment + UNIT], origin + at);
        else uses[word]++;
      }
      group.counts.words += end - start - breaks;
      if (counting.flags)
        group.counts.flagged += countFlagged(tokens.subarray(start, end), counting.flags);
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
