import type { Text } from "../../corpus/text/text";
import type { Task } from "../../ports/task";
import type { Frequencies } from "../contexts/sample";
import { type Cell, LEAST_DOCUMENTS, LEAST_USES } from "./comparison";
import type { Design } from "./design";

/** The words that can be tested, in the order of their ids. */
export async function testableWords(
  text: Text,
  { cells, units }: Design,
  task?: Task,
): Promise<Frequencies[]> {
  const words = text.corpus.counts.findLastIndex((count) => count >= LEAST_USES.inAll) + 1;
  const counts = await text.count(units, cells.length, { of: words, spread: true }, task);
  return Array.from({ length: words }, (_, id) => ({
    id,
    uses: counts.map(({ uses }) => uses[id]),
    units: counts.map(({ units }) => units[id]),
  })).filter((word) => isTestable(word, cells));
}

export function areGroups(cells: Cell[]): boolean {
  return cells[0].group !== undefined;
}

type Counts = Omit<Frequencies, "id">;

export function isTestable(word: Counts, cells: Cell[]): boolean {
  return totalUses(word) >= LEAST_USES.inAll && hasTwoSides(word, cells);
}

export function hasTwoSides(word: Counts, cells: Cell[]): boolean {
  if (!areGroups(cells)) return testableCuts(word).length > 0;
  return [0, 1].every((group) => {
    const shared = (counts: number[]): number =>
      counts.reduce(
        (n, count, cell) => n + (cell % 2 === group && counts[cell ^ 1] ? count : 0),
        0,
      );
    return shared(word.uses) >= LEAST_USES.aSide && shared(word.units) >= LEAST_DOCUMENTS;
  });
}

export function totalUses({ uses }: { uses: number[] }): number {
  return uses.reduce((sum, count) => sum + count, 0);
}

/**
 * The cells in which a change could be seen to begin: those with enough before, and from them on.
 * A cut with the bare minimum on a side is noisy, so is tried only if there is no better.
 */
export function testableCuts(word: Counts): number[] {
  const ample = cutsWith(word, 2 * LEAST_USES.aSide);
  return ample.length > 0 ? ample : cutsWith(word, LEAST_USES.aSide);
}

function cutsWith({ uses, units }: Counts, leastUses: number): number[] {
  const enough = (uses: number, units: number): boolean =>
    uses >= leastUses && units >= LEAST_DOCUMENTS;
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
