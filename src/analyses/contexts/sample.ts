import { BREAK } from "../../corpus/corpus";
import type { ChunkReader } from "../../corpus/text/chunks";
import { type Contexts, eachUse, emptyContexts } from "../../corpus/text/contexts";
import type { Part, Partition } from "../../corpus/text/partition";
import type { Sought, Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { range } from "../../numeric/indices";
import { type Random, seededRandom } from "../../numeric/random";
import type { Task } from "../../ports/task";

/** Words read on each side of a use. */
export const REACH = 10;
/** Ids take 16 bits here. These stand for any rarer word, and for a place past the text's edge. */
export const RARE = 0xfffe;
export const EDGE = 0xffff;
/** Past any count of uses, yet a small integer, which an engine need not box. */
const NEVER = 2 ** 30 - 1;

/** A word's or a query's uses by cell, which is a group of a partition such as a period. */
export interface Frequencies {
  /** A word's id in the corpus. Samples are seeded by it. */
  id: number;
  uses: number[];
  /** How many units have a use. */
  units: number[];
}

/** How much of a word is read. It bounds time and memory, whatever the size of the corpus. */
export interface Budget {
  unitsPerCell: number;
  uses: number;
  /** A unit may give this many uses even if that overruns `uses`. */
  usesPerUnit: number;
}

/** Some uses with their contexts, unit after unit. */
export interface Sample {
  /** By use: the words to its left, then to its right, nearest first. */
  words: Uint16Array;
  /** By use: as in `Contexts`. */
  marks: Uint8Array;
  /** By unit: its number in the partition, its cell, and where its uses end. */
  units: number[];
  cells: number[];
  ends: number[];
}

/** The word so many places to the left (negative) or right of a use. */
export function wordBeside({ words }: Sample, use: number, offset: number): number {
  return words[use * 2 * REACH + (offset < 0 ? -offset : REACH + offset) - 1];
}

/** By use: the place of its unit in the sample. */
export function unitsOfUses({ ends }: Pick<Sample, "ends">): Int32Array {
  const units = new Int32Array(ends.at(-1) ?? 0);
  ends.forEach((end, unit) => units.fill(unit, ends[unit - 1] ?? 0, end));
  return units;
}

/** The contexts of only these uses. */
export function pickUses({ words }: Sample, uses: number[]): Pick<Sample, "words"> {
  const picked = new Uint16Array(uses.length * 2 * REACH);
  for (let to = 0, use = 0; use < uses.length; use++)
    for (let from = uses[use] * 2 * REACH, k = 0; k < 2 * REACH; k++) picked[to++] = words[from++];
  return { words: picked };
}

/** The most uses that a sample can hold. */
export function sampleSize(frequencies: Frequencies, budget: Budget): number {
  return plan(frequencies, budget).capacity;
}

function plan(
  { uses, units }: Frequencies,
  budget: Budget,
): { wanted: number[]; perUnit: number; capacity: number } {
  const wanted = units.map((count) => Math.min(count, budget.unitsPerCell));
  const total = wanted.reduce((sum, count) => sum + count);
  const perUnit = Math.max(budget.usesPerUnit, Math.ceil(budget.uses / (total || 1)));
  const capacity = wanted.reduce((sum, count, i) => sum + Math.min(uses[i], count * perUnit), 0);
  return { wanted, perUnit, capacity };
}

/**
 * Draws whole units from each cell, and the same number of uses at most from every unit. Thinning
 * a large period's uses instead would favour the documents that dwell on the word, there alone.
 */
class Sampler {
  private readonly held: Sample;
  private readonly wanted: number[];
  private readonly left: number[];
  private readonly perUnit: number;
  private readonly random: Random;
  private unit = -1;
  private first = 0;
  private seen = 0;
  /** The unit's next use to be held: `NEVER` if it was not drawn, and 0 until it is full. */
  private next = 0;
  private chance = 1;

  constructor(frequencies: Frequencies, budget: Budget, seed: number) {
    const { wanted, perUnit, capacity } = plan(frequencies, budget);
    this.wanted = wanted;
    this.perUnit = perUnit;
    this.left = [...frequencies.units];
    this.random = seededRandom(seed, frequencies.id);
    const words = new Uint16Array(capacity * 2 * REACH);
    this.held = { words, marks: new Uint8Array(capacity), units: [], cells: [], ends: [] };
  }

  /** Where the next use goes, or -1 if it is passed over. */
  slotFor(unit: number, cell: number): number {
    if (unit !== this.unit) this.enter(unit, cell);
    return ++this.seen < this.next ? -1 : this.admit();
  }

  private enter(unit: number, cell: number): void {
    const { units, cells, ends } = this.held;
    this.unit = unit;
    this.seen = 0;
    this.next = this.random() * this.left[cell]-- < this.wanted[cell] ? 0 : NEVER;
    if (this.next) return;
    this.wanted[cell]--;
    this.first = ends.at(-1) ?? 0;
    units.push(unit);
    cells.push(cell);
    ends.push(this.first);
  }

  private admit(): number {
    const { ends } = this.held;
    if (this.seen <= this.perUnit) return ends[ends.length - 1]++;
    if (this.seen === this.perUnit + 1) this.skipFrom(this.perUnit, 1);
    if (this.seen < this.next) return -1;
    this.skipFrom(this.seen, this.chance);
    return this.first + Math.floor(this.random() * this.perUnit);
  }

  /** Li's reservoir sampling draws the gap to the next use, and no number for those within it. */
  private skipFrom(use: number, chance: number): void {
    this.chance = chance * (1 - this.random()) ** (1 / this.perUnit);
    const gap = Math.floor(Math.log(1 - this.random()) / Math.log1p(-this.chance));
    this.next = Math.min(NEVER, use + 1 + gap) | 0;
  }

  put(slot: number, from: Contexts, use: number): void {
    const { words, marks } = this.held;
    const source = from.words;
    for (let at = use * 2 * REACH, to = slot * 2 * REACH, end = at + 2 * REACH; at < end; at++) {
      const word = source[at];
      words[to++] = word < RARE ? word : word === BREAK ? EDGE : RARE;
    }
    marks[slot] = from.marks[use];
  }

  get sample(): Sample {
    const { words, marks, ends } = this.held;
    const uses = ends.at(-1) ?? 0;
    return {
      ...this.held,
      words: words.subarray(0, uses * 2 * REACH),
      marks: marks.subarray(0, uses),
    };
  }
}

/** In a worker: samples many words in one pass. A word's sample depends on no other word's. */
export async function sampleWords(
  chunks: ChunkReader,
  parts: Part[],
  words: Frequencies[],
  budget: Budget,
  seed: number,
): Promise<Sample[]> {
  const samplers = words.map((word) => new Sampler(word, budget, seed));
  const context = emptyContexts(1, REACH);
  await eachUse(chunks, parts, { words: words.map(({ id }) => id), marks: true }, (use) => {
    const slot = samplers[use.target].slotFor(use.unit, use.group);
    if (slot < 0) return;
    use.copyTo(context, 0);
    samplers[use.target].put(slot, context, 0);
  });
  return samplers.map(({ sample }) => sample);
}

/** Samples any query, with the uses that were drawn. Of one word, it is what `sampleWords` draws. */
export async function sampleQuery(
  text: Text,
  query: Sought,
  layout: { units: Partition; cells: number },
  drawing: { budget: Budget; seed: number },
  task?: Task,
): ReturnType<typeof sampleUses> {
  const all = await text.usesAnywhere(query, task);
  return sampleUses(text, { id: query.target.words[0] ?? -1, all }, layout, drawing, task);
}

/** The same of any uses that are in the order of the text. */
export async function sampleUses(
  text: Text,
  { id, all }: { id: number; all: Uses },
  { units, cells }: { units: Partition; cells: number },
  { budget, seed }: { budget: Budget; seed: number },
  task?: Task,
): Promise<{ frequencies: Frequencies; sample: Sample; uses: Uses }> {
  const unitOf = all.unitsIn(units);
  const { group } = units.units;
  const zeros = (): number[] => new Array<number>(cells).fill(0);
  const frequencies = { id, uses: zeros(), units: zeros() };
  unitOf.forEach((unit, use) => {
    if (unit < 0) return;
    frequencies.uses[group[unit]]++;
    if (unit !== unitOf[use - 1]) frequencies.units[group[unit]]++;
  });

  const sampler = new Sampler(frequencies, budget, seed);
  const drawn: number[] = [];
  unitOf.forEach((unit, use) => {
    const slot = unit < 0 ? -1 : sampler.slotFor(unit, group[unit]);
    if (slot >= 0) drawn[slot] = use;
  });
  const slots = range(0, drawn.length).sort((a, b) => drawn[a] - drawn[b]);
  const contexts = await text.contexts(all.pick(slots.map((slot) => drawn[slot])), REACH, task);
  slots.forEach((slot, use) => sampler.put(slot, contexts, use));
  return { frequencies, sample: sampler.sample, uses: all.pick(drawn) };
}
