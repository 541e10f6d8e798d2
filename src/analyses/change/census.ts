import type { Store } from "../../ports/store";
import { type Cell, LEAST_DOCUMENTS, LEAST_USES } from "./comparison";
import { type Design, scan } from "./design";

/** How often a word is used in each cell, and in how many of its units. */
export interface Tally {
  /** Its id in the corpus. */
  id: number;
  uses: number[];
  units: number[];
}

/** Tallies the words whose ids are below `limit`, and keeps those that can be tested. */
export async function takeCensus(store: Store, design: Design, limit: number): Promise<Tally[]> {
  const width = design.cells.length;
  const uses = new Uint32Array(limit * width);
  const units = new Uint32Array(limit * width);
  const lastUnit = new Int32Array(limit).fill(-1);
  await scan(store, design, (tokens, { unit, start, end }) => {
    const row = design.cellOf[unit] * limit;
    for (let at = start; at < end; at++) {
      const id = tokens[at];
      if (id >= limit) continue;
      uses[row + id]++;
      if (lastUnit[id] !== unit) units[row + id]++;
      lastUnit[id] = unit;
    }
  });
  const tallies: Tally[] = [];
  for (let id = 0; id < limit; id++) {
    const column = (table: Uint32Array): number[] =>
      design.cells.map((_, cell) => table[cell * limit + id]);
    const tally = { id, uses: column(uses), units: column(units) };
    if (isTestable(tally, design.cells)) tallies.push(tally);
  }
  return tallies;
}

export function areGroups(cells: Cell[]): boolean {
  return cells[0].group !== undefined;
}

function isTestable(tally: Tally, cells: Cell[]): boolean {
  if (!areGroups(cells)) return testableCuts(tally).length > 0;
  return [0, 1].every((group) => {
    const shared = (counts: number[]): number =>
      counts.reduce(
        (n, count, cell) => n + (cell % 2 === group && counts[cell ^ 1] ? count : 0),
        0,
      );
    return enough(shared(tally.uses), shared(tally.units));
  });
}

/** The cells in which a change could be seen to begin: those with enough before, and from them on. */
export function testableCuts({ uses, units }: Omit<Tally, "id">): number[] {
  const allUses = uses.reduce((sum, count) => sum + count);
  const allUnits = units.reduce((sum, count) => sum + count);
  const cuts: number[] = [];
  let usesBefore = 0;
  let unitsBefore = 0;
  uses.forEach((count, cell) => {
    const after = enough(allUses - usesBefore, allUnits - unitsBefore);
    if (count > 0 && after && enough(usesBefore, unitsBefore)) cuts.push(cell);
    usesBefore += count;
    unitsBefore += units[cell];
  });
  return cuts;
}

function enough(uses: number, units: number): boolean {
  return uses >= LEAST_USES && units >= LEAST_DOCUMENTS;
}
