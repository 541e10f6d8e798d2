import { groupBy, range } from "../../numeric/indices";
import type { Random } from "../../numeric/random";
import { type Frequencies, pickUses, type Sample } from "./sample";

/** A sample whose units were joined. `units` names the first of each. */
export interface Pooled extends Sample {
  /** By use: its place in the sample that it came from. */
  origins: number[];
}

/** The sample's units, by their author or else alone. `authors` is by unit of the partition, or -1. */
function unitsByAuthor({ units }: Sample, authors: ArrayLike<number>): number[][] {
  const keyOf = (unit: number): number =>
    authors[units[unit]] < 0 ? -1 - unit : authors[units[unit]];
  return [...groupBy(units.keys(), keyOf).values()];
}

function joined(sample: Sample, sets: number[][]): Pooled {
  const { units, cells, ends, marks } = sample;
  const uses = sets.map((set) => set.flatMap((unit) => range(ends[unit - 1] ?? 0, ends[unit])));
  const origins = uses.flat();
  let end = 0;
  return {
    ...pickUses(sample, origins),
    origins,
    marks: Uint8Array.from(origins, (use) => marks[use]),
    units: sets.map(([first]) => units[first]),
    cells: sets.map(([first]) => cells[first]),
    ends: uses.map(({ length }) => (end += length)),
  };
}

/** All that an author wrote in a cell becomes one unit. */
export function pooledByAuthor(sample: Sample, authors: ArrayLike<number>): Pooled {
  const sets = unitsByAuthor(sample, authors).flatMap((own) => [
    ...groupBy(own, (unit) => sample.cells[unit]).values(),
  ]);
  return joined(sample, sets);
}

/**
 * Each author becomes one unit, in the cell of a document of theirs that is drawn at random. An
 * author who counted in several cells would bring the same habit to each, and could not be permuted.
 */
export function oneUnitAnAuthor(
  sample: Sample,
  authors: ArrayLike<number>,
  random: Random,
): Pooled {
  const sets = unitsByAuthor(sample, authors).map((own) => {
    const cell = sample.cells[own[Math.floor(random() * own.length)]];
    return own.filter((unit) => sample.cells[unit] === cell);
  });
  return joined(sample, sets);
}

/** What a sample holds, by cell. */
export function countsOf({ cells, ends }: Sample, count: number): Omit<Frequencies, "id"> {
  const [uses, units] = [0, 1].map(() => new Array<number>(count).fill(0));
  cells.forEach((cell, unit) => {
    uses[cell] += ends[unit] - (ends[unit - 1] ?? 0);
    units[cell]++;
  });
  return { uses, units };
}
