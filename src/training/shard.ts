import { BREAK } from "../corpus/corpus";
import { deriveSeed, hash } from "../numeric/random";
import type { BagTask, RowIteration } from "./backend";
import { readAhead, type ReadTokens } from "./text";
import type { WordCounts } from "./vocabulary";

/** A row's entries in `Shard.rows`. */
export const ROW = { key: 0, period: 1, bagStart: 2, bagLength: 3, size: 4 } as const;
/** A row's entries in `stepPlansFor`. `rate` is a float; `tied` is 1 if it is stable with the row before. */
export const STEP_PLAN = { steps: 0, rate: 1, tied: 2, size: 3 } as const;
/** A step takes this many contexts, and as many negatives. */
export const STEP = 4;

/** Some words with all their periods, since equation 7 ties those. Rows go by word, then by period. */
export interface Shard {
  /** `ROW.size` entries a row. `key` seeds its random numbers, so no result depends on the sharding. */
  rows: Uint32Array;
  /** By row: its place among its period's rows. */
  places: Uint32Array;
  /**
   * Each row's contexts in random order, as context × 16 + nearness. Nearness runs from the window's size,
   * for an adjacent word, down to 1. Zeros pad a bag to a multiple of `STEP`, and weigh nothing.
   */
  bags: Uint32Array;
}

/** The rows of every `count`th word from `index`, by word and then by period. */
export function rowsOfShard(
  periods: readonly WordCounts[],
  index: number,
  count: number,
): { periodOf: Uint32Array; places: Uint32Array } {
  const most = Math.max(
    0,
    ...periods.map(({ words }) => words.reduce((a, b) => Math.max(a, b), 0)),
  );
  // A counting sort: by word, its next row.
  const next = new Uint32Array(most + 2);
  for (const { words } of periods)
    for (const word of words) if (word % count === index) next[word + 1]++;
  for (let word = 0; word <= most; word++) next[word + 1] += next[word];
  const [periodOf, places] = [0, 1].map(() => new Uint32Array(next[most + 1]));
  periods.forEach(({ words }, period) => {
    for (let place = 0; place < words.length; place++) {
      if (words[place] % count !== index) continue;
      periodOf[next[words[place]]] = period;
      places[next[words[place]]++] = place;
    }
  });
  return { periodOf, places };
}

/** Reads the whole text once. `allocate` gives zeroed room for the bags. */
export async function buildShard(
  read: ReadTokens,
  task: BagTask,
  index: number,
  count: number,
  allocate = (length: number): Uint32Array => new Uint32Array(length),
): Promise<Shard> {
  const { periods, subsampler, usesKept } = task;
  const { periodOf, places } = rowsOfShard(periods, index, count);
  const rows = new Uint32Array(places.length * ROW.size);
  const uses = new Uint32Array(places.length);
  const rowOf = periods.map(() => new Int32Array(subsampler.keep.length).fill(-1));
  let room = 0;
  places.forEach((place, row) => {
    const period = periodOf[row];
    const word = periods[period].words[place];
    rows.set([word * periods.length + period, period, room], row * ROW.size);
    uses[row] = periods[period].counts[place];
    rowOf[period][word] = row;
    room += Math.ceil((Math.min(uses[row], usesKept) * 2 * task.window) / STEP) * STEP;
  });
  const shard = {
    rows,
    places,
    bags: allocate(room),
  };

  const gather = gatherer(shard, task, uses);
  for await (const [{ ranges }, tokens, number] of readAhead(read, task.text)) {
    const seed = deriveSeed(task.seed, number);
    for (let at = 0; at < ranges.length; at += 3) {
      const period = ranges[at + 2];
      for (let start = ranges[at]; start < ranges[at + 1]; start++) {
        start = gather(tokens, start, ranges[at + 1], seed, rowOf[period]);
      }
    }
  }
  shuffleBags(shard, task.seed);
  return shard;
}

type Gather = (
  tokens: Uint32Array,
  start: number,
  end: number,
  seed: number,
  rowOf: Int32Array,
) => number;

/** Gathers contexts up to the first BREAK, and gives where it stopped. */
function gatherer(
  { rows, bags }: Shard,
  { text, subsampler, window, usesKept }: BagTask,
  uses: Uint32Array,
): Gather {
  const { indexOf, keep } = subsampler;
  const longest = text.reduce((most, slice) => Math.max(most, slice.tokens), 0);
  const kept = new Uint32Array(longest + 1);
  const chosen = new Uint32Array(longest * 3);
  // A row with more uses than are kept takes them at even intervals.
  const credit = new Uint32Array(uses.length);

  return (tokens, start, end, seed, rowOf) => {
    let length = 0;
    let found = 0;
    let at = start;
    for (; at < end && tokens[at] !== BREAK; at++) {
      const word = tokens[at] < indexOf.length ? indexOf[tokens[at]] : -1;
      if (word < 0) continue;
      const before = length;
      kept[length] = word << 4;
      length += Number(hash((seed + at) | 0) <= keep[word]);
      // Subsampling thins a word out as a context, but all its uses count for its own vector.
      const row = rowOf[word];
      if (row < 0 || (credit[row] += Math.min(usesKept, uses[row])) < uses[row]) continue;
      credit[row] -= uses[row];
      chosen[found++] = row;
      chosen[found++] = before;
      chosen[found++] = length;
    }
    for (let use = 0; use < found; use += 3) {
      const row = chosen[use] * ROW.size;
      const before = chosen[use + 1];
      const after = chosen[use + 2];
      let free = rows[row + ROW.bagStart] + rows[row + ROW.bagLength];
      for (let gap = 0; gap < window; gap++) {
        if (gap < before) bags[free++] = kept[before - 1 - gap] | (window - gap);
        if (after + gap < length) bags[free++] = kept[after + gap] | (window - gap);
      }
      rows[row + ROW.bagLength] = free - rows[row + ROW.bagStart];
    }
    return at;
  };
}

function shuffleBags({ rows, bags }: Shard, seed: number): void {
  for (let row = 0; row < rows.length; row += ROW.size) {
    const start = rows[row + ROW.bagStart];
    const length = Math.max(1, Math.ceil(rows[row + ROW.bagLength] / STEP)) * STEP;
    rows[row + ROW.bagLength] = length;
    const draw = deriveSeed(seed, rows[row + ROW.key]);
    for (let i = length - 1; i > 0; i--) {
      const j = start + Math.floor((hash((draw + i) | 0) / 2 ** 32) * (i + 1));
      const held = bags[start + i];
      bags[start + i] = bags[j];
      bags[j] = held;
    }
  }
}

/**
 * Each row's steps and learning rate for an iteration. A thin row goes round its bag many times, to
 * wash out its pooled start. A row with more steps takes smaller ones, and so ends with less noise.
 */
export function stepPlansFor(
  { rows, places }: Omit<Shard, "bags">,
  { budget, rateScales, constraint, stable }: RowIteration,
): Uint32Array<ArrayBuffer> {
  const stepPlans = new Uint32Array(places.length * STEP_PLAN.size);
  const floats = new Float32Array(stepPlans.buffer);
  for (let row = 0; row < places.length; row++) {
    const period = rows[row * ROW.size + ROW.period];
    // A low rate scale is shared between fewer steps and smaller ones.
    const share = Math.sqrt(rateScales[period][places[row]]);
    const least = Math.ceil(budget.leastSteps * share);
    const steps = Math.max(
      least,
      Math.ceil((budget.passes * rows[row * ROW.size + ROW.bagLength]) / STEP),
    );
    stepPlans[row * STEP_PLAN.size + STEP_PLAN.steps] = steps;
    floats[row * STEP_PLAN.size + STEP_PLAN.rate] = budget.rate * share * Math.sqrt(least / steps);
    // A word that is stable in a period has a row in the next one, which comes next here.
    if (constraint !== "none" && stable[period][places[row]]) {
      stepPlans[(row + 1) * STEP_PLAN.size + STEP_PLAN.tied] = 1;
    }
  }
  return stepPlans;
}
