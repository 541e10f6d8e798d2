import { addRow, dotRows, type Rows, zeroRows } from "../../numeric/rows";
import { Shortlist } from "../../numeric/shortlist";
import type { Store } from "../../ports/store";
import type { Tally } from "./census";
import { vectorsOf } from "./context-space";
import type { Design } from "./design";
import { type Usage, usageOf } from "./usage";
import { gatherUses, REACH, testBudget, type Uses } from "./uses";
import type { Yardstick } from "./yardstick";

const PASSAGES = 4;
const COMPANY = 40;
/** A context word must come from this many units to be called typical. */
const LEAST_UNITS = 3;

/** What sets one side's uses of a word apart. */
export interface SideEvidence {
  /** Of the most typical uses, each from a different unit. */
  positions: number[];
  /** The ids of the words that are found far more on this side, most telling first. */
  company: number[];
}

/** `sideOf` gives each cell's side, 0 or 1, or -1 to leave it out. */
export async function findEvidence(
  store: Store,
  design: Design,
  tally: Tally,
  sideOf: number[],
  yardstick: Yardstick,
): Promise<SideEvidence[]> {
  const budget = testBudget(design.cells.length);
  const [uses] = await gatherUses(store, design, [tally], { ...yardstick, budget });
  const vectors = vectorsOf(uses, yardstick.space);
  const usage = usageOf(uses, vectors);
  const sides = usage.cells.map((cell) => sideOf[cell]);
  return [0, 1].map((side) => ({
    positions: typicalUses(uses, vectors, usage, sides, side).map((use) => uses.positions[use]),
    company: tellingContexts(uses, usage.weights, sides, side).map((row) =>
      yardstick.rowOf.indexOf(row),
    ),
  }));
}

/** Uses that are like the rest of their own side, and unlike the other. */
function typicalUses(
  { contexts, ends }: Uses,
  vectors: Rows,
  { means, weights }: Usage,
  sides: number[],
  side: number,
): number[] {
  const sums = zeroRows(2, means.width);
  const totals = [0, 0];
  sides.forEach((own, unit) => {
    if (own < 0) return;
    addRow(sums, own, means, unit, weights[unit]);
    totals[own] += weights[unit];
  });
  const candidates: { use: number; unit: number; score: number }[] = [];
  ends.forEach((end, unit) => {
    for (let use = ends[unit - 1] ?? 0; use < end && sides[unit] === side; use++) {
      // Its own unit is left out, so that a passage cannot vouch for itself.
      const echo = weights[unit] * dotRows(vectors, use, means, unit);
      const like = (dotRows(vectors, use, sums, side) - echo) / (totals[side] - weights[unit]);
      const unlike = dotRows(vectors, use, sums, 1 - side) / totals[1 - side];
      candidates.push({ use, unit, score: like - unlike });
    }
  });
  candidates.sort((a, b) => b.score - a.score);

  // One formula quoted four times would show little: prefer uses with other words beside them.
  const beside = (use: number, hand: number): number => contexts[(2 * use + hand) * REACH];
  const chosen: typeof candidates = [];
  const best = candidates.slice(0, Math.ceil(candidates.length / 5));
  for (const [pool, varied] of [[best, true] as const, [candidates, false] as const]) {
    for (const next of pool) {
      if (chosen.length === PASSAGES) break;
      const repeats = ({ use, unit }: typeof next): boolean =>
        unit === next.unit ||
        (varied && [0, 1].some((hand) => beside(use, hand) === beside(next.use, hand)));
      if (!chosen.some(repeats)) chosen.push(next);
    }
  }
  return chosen.map(({ use }) => use);
}

function tellingContexts(
  { contexts, ends }: Uses,
  weights: number[],
  sides: number[],
  side: number,
): number[] {
  const found = new Map<number, { here: number; there: number; units: Set<number> }>();
  const totals = { here: 0, there: 0 };
  ends.forEach((end, unit) => {
    if (sides[unit] < 0) return;
    const start = ends[unit - 1] ?? 0;
    const where = sides[unit] === side ? "here" : "there";
    totals[where] += weights[unit];
    for (const row of contexts.subarray(start * 2 * REACH, end * 2 * REACH)) {
      const entry = found.get(row) ?? { here: 0, there: 0, units: new Set() };
      found.set(row, entry);
      entry[where] += weights[unit] / (end - start);
      if (where === "here") entry.units.add(unit);
    }
  });
  const best = new Shortlist<number>(COMPANY);
  for (const [row, { here, there, units }] of found) {
    // Square roots put rare and common words' differences on one scale.
    const gap = Math.sqrt(here / totals.here) - Math.sqrt(there / totals.there);
    if (row > 0 && units.size >= LEAST_UNITS && gap > 0) best.add(row, gap);
  }
  return best.items;
}
