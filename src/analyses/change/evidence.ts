import { groupBy } from "../../numeric/indices";
import { addRow, dotRows, type Rows, zeroRows } from "../../numeric/rows";
import { Shortlist } from "../../numeric/shortlist";
import { RARE, type Sample, wordBeside } from "../contexts/sample";
import type { Contrasts } from "./contrast";

const PASSAGES = 4;
const COMPANY = { words: 40, offsets: [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5] };
/** A context word must come from this many units to be called typical. */
const LEAST_UNITS = 3;

/** What sets one side's uses of a word apart. */
export interface SideEvidence {
  /** The most typical uses, by their places in the sample, each from a different unit. */
  uses: number[];
  /** The ids of the words that are found far more on this side, most telling first. */
  company: number[];
  /** The cells in which it has uses. */
  cells: number[];
}

/** Uses with their weights, which sum to 1 and let no document speak for the side. */
type Side = { use: number; unit: number; weight: number }[];

/**
 * Of the uses that are not set aside if `free`, or else of all. Units with one `sourceOf` give one
 * passage between them, and count as one for a typical word.
 */
export function evidenceFor(
  contrasts: Contrasts,
  free: boolean,
  sourceOf = (unit: number): number => unit,
): SideEvidence[] {
  const { sample, unitOf, points, aside, all } = contrasts;
  const chosen = (free && contrasts.free) || all;
  const sides = chosen.sides.map((uses): Side => {
    const own = groupBy(
      chosen === all ? uses : uses.filter((use) => !aside.reasons[use]),
      (use) => unitOf[use],
    );
    // Two groups get the same mix of periods, or the earlier group's words would be its century's.
    const { units } = chosen.counts;
    const shareOf = (cell: number): number =>
      chosen.cut === undefined ? units[cell ^ 1] / (units[cell] + units[cell ^ 1]) : 1;
    const total = [...own.keys()].reduce((sum, unit) => sum + shareOf(sample.cells[unit]), 0);
    return [...own].flatMap(([unit, some]) => {
      const weight = shareOf(sample.cells[unit]) / (some.length * total);
      return some.map((use) => ({ use, unit: sourceOf(unit), weight }));
    });
  });
  return sides.map((side, index) => ({
    uses: typicalUses(sample, points, side, sides[1 - index]),
    company: tellingWords(sample, side, sides[1 - index]),
    cells: [...new Set(side.map(({ use }) => sample.cells[unitOf[use]]))].sort((a, b) => a - b),
  }));
}

/** Uses that are like the rest of their own side, and unlike the other. */
function typicalUses(sample: Sample, points: Rows, own: Side, other: Side): number[] {
  const way = zeroRows(1, points.width);
  for (const { use, weight } of own) addRow(way, 0, points, use, weight);
  for (const { use, weight } of other) addRow(way, 0, points, use, -weight);
  const beside = (use: number, offset: number): number => wordBeside(sample, use, offset);
  const candidates = [...groupBy(own, ({ unit }) => unit).values()]
    .flatMap((fellows) => {
      // Its own unit is left out, so that a passage cannot vouch for itself.
      const echo = zeroRows(1, points.width);
      for (const { use, weight } of fellows) addRow(echo, 0, points, use, weight);
      return fellows.map(({ use, unit }) => {
        // A passage that is cut short, or full of misread words, is hard to judge.
        const flaws = COMPANY.offsets.filter((offset) => beside(use, offset) >= RARE).length;
        const fit = dotRows(points, use, way, 0) - dotRows(points, use, echo, 0);
        return { use, unit, score: fit - (Math.abs(fit) * flaws) / COMPANY.offsets.length };
      });
    })
    .sort((a, b) => b.score - a.score);

  // One formula quoted four times would show little: prefer uses with other words beside them.
  const chosen: typeof candidates = [];
  const best = candidates.slice(0, Math.ceil(candidates.length / 2));
  for (const [pool, varied] of [[best, true] as const, [candidates, false] as const]) {
    for (const next of pool) {
      if (chosen.length === PASSAGES) break;
      const repeats = ({ use, unit }: typeof next): boolean =>
        unit === next.unit ||
        (varied && [-1, 1].some((offset) => beside(use, offset) === beside(next.use, offset)));
      if (!chosen.some(repeats)) chosen.push(next);
    }
  }
  return chosen.map(({ use }) => use);
}

function tellingWords(sample: Sample, own: Side, other: Side): number[] {
  const found = new Map<number, { rates: number[]; units: Set<number> }>();
  [own, other].forEach((side, index) => {
    for (const { use, unit, weight } of side)
      for (const offset of COMPANY.offsets) {
        const word = wordBeside(sample, use, offset);
        const entry = found.get(word) ?? { rates: [0, 0], units: new Set() };
        found.set(word, entry);
        entry.rates[index] += weight;
        if (side === own) entry.units.add(unit);
      }
  });
  const best = new Shortlist<number>(COMPANY.words);
  for (const [word, { rates, units }] of found) {
    // Square roots put rare and common words' differences on one scale.
    const gap = Math.sqrt(rates[0]) - Math.sqrt(rates[1]);
    if (word < RARE && units.size >= LEAST_UNITS && gap > 0) best.add(word, gap);
  }
  // The tail of the list is chance.
  return best.entries
    .filter(({ score }, _, [top]) => score >= top.score / 3)
    .map(({ item }) => item);
}
