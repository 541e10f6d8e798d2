import { BREAK, CHUNK_TOKENS } from "../../corpus/corpus";
import { seededRandom } from "../../numeric/random";
import type { Store } from "../../ports/store";
import type { Tally } from "./census";
import { type Design, scan } from "./design";

/** Words read on each side of a use. */
export const REACH = 5;

/** How much of a word is read. It bounds time and memory, whatever the size of the corpus. */
export interface Budget {
  unitsPerCell: number;
  uses: number;
  /** A unit may give this many uses even if that overruns `uses`. */
  usesPerUnit: number;
}

/** A sample of one word's uses, unit after unit. */
export interface Uses {
  /** By use: the context rows of the words to its left, then to its right, nearest first. */
  contexts: Uint16Array;
  /** By use: its chunk × CHUNK_TOKENS + its place there. */
  positions: Uint32Array;
  /** By unit: its cell, and where its uses end. */
  cells: number[];
  ends: number[];
}

export function testBudget(cells: number): Budget {
  return { unitsPerCell: Math.max(60, Math.ceil(1500 / cells)), uses: 2400, usesPerUnit: 2 };
}

/** The share of the uses in some cells that have a rare or unknown word right beside them. */
export function shareBesideRare(
  { contexts, cells, ends }: Uses,
  firstRare: number,
  isWanted: (cell: number) => boolean,
): number {
  const isRare = (row: number): boolean => row === 0 || row >= firstRare;
  let all = 0;
  let rare = 0;
  ends.forEach((end, unit) => {
    if (!isWanted(cells[unit])) return;
    for (let use = ends[unit - 1] ?? 0; use < end; use++, all++)
      if (isRare(contexts[2 * use * REACH]) || isRare(contexts[(2 * use + 1) * REACH])) rare++;
  });
  return rare / all;
}

/** The most uses that a sample of the word can hold. */
export function sampleSize(tally: Tally, budget: Budget): number {
  return plan(tally, budget).capacity;
}

function plan(
  { uses, units }: Tally,
  budget: Budget,
): { wanted: number[]; perUnit: number; capacity: number } {
  const wanted = units.map((count) => Math.min(count, budget.unitsPerCell));
  const total = wanted.reduce((sum, count) => sum + count);
  const perUnit = Math.max(budget.usesPerUnit, Math.ceil(budget.uses / total));
  const capacity = wanted.reduce((sum, count, i) => sum + Math.min(uses[i], count * perUnit), 0);
  return { wanted, perUnit, capacity };
}

/**
 * Draws whole units from each cell, and the same number of uses at most from every unit. Thinning
 * a large period's uses instead would favour the documents that dwell on the word, there alone.
 */
class Sampler {
  private readonly uses: Uses;
  private readonly wanted: number[];
  private readonly left: number[];
  private readonly perUnit: number;
  private readonly random;
  private unit = -1;
  private taken = false;
  private first = 0;
  private seen = 0;

  constructor(tally: Tally, budget: Budget, seed: number) {
    const { wanted, perUnit, capacity } = plan(tally, budget);
    this.wanted = wanted;
    this.perUnit = perUnit;
    this.left = [...tally.units];
    this.random = seededRandom(seed, tally.id);
    const contexts = new Uint16Array(capacity * 2 * REACH);
    this.uses = { contexts, positions: new Uint32Array(capacity), cells: [], ends: [] };
  }

  /** Where the next use goes, or -1 if it is passed over. */
  slotFor(unit: number, cell: number): number {
    const { cells, ends } = this.uses;
    if (unit !== this.unit) {
      this.unit = unit;
      this.taken = this.random() * this.left[cell]-- < this.wanted[cell];
      if (!this.taken) return -1;
      this.wanted[cell]--;
      this.first = ends.at(-1) ?? 0;
      this.seen = 0;
      cells.push(cell);
      ends.push(this.first);
    }
    if (!this.taken) return -1;
    if (this.seen++ < this.perUnit) return ends[ends.length - 1]++;
    const slot = Math.floor(this.random() * this.seen);
    return slot < this.perUnit ? this.first + slot : -1;
  }

  get sample(): Uses {
    return this.uses;
  }
}

/** `rowOf` gives each word id's context row, or 0. A word's sample depends on no other word's. */
export async function gatherUses(
  store: Store,
  design: Design,
  tallies: Tally[],
  { rowOf, budget, seed }: { rowOf: Uint16Array; budget: Budget; seed: number },
): Promise<Uses[]> {
  const samplers = tallies.map((tally) => new Sampler(tally, budget, seed));
  const limit = tallies.reduce((most, { id }) => Math.max(most, id + 1), 0);
  const indexOf = new Int32Array(limit).fill(-1);
  tallies.forEach(({ id }, index) => (indexOf[id] = index));
  await scan(store, design, (tokens, { unit, start, end }, chunk) => {
    const cell = design.cellOf[unit];
    for (let at = start; at < end; at++) {
      if (tokens[at] >= limit || indexOf[tokens[at]] < 0) continue;
      const sampler = samplers[indexOf[tokens[at]]];
      const slot = sampler.slotFor(unit, cell);
      if (slot < 0) continue;
      const { contexts, positions } = sampler.sample;
      positions[slot] = chunk * CHUNK_TOKENS + at;
      for (let step = -1, to = slot * 2 * REACH; step <= 1; step += 2) {
        let open = true;
        for (let k = 1, from = at + step; k <= REACH; k++, from += step) {
          open &&= from >= start && from < end && tokens[from] !== BREAK;
          contexts[to++] = open && tokens[from] < rowOf.length ? rowOf[tokens[from]] : 0;
        }
      }
    }
  });
  return samplers.map(({ sample }) => sample);
}
