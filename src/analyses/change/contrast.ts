import type { Rows } from "../../numeric/rows";
import {
  type PointSet,
  pointSetOf,
  type Split,
  splitAt,
  splitGroups,
  sumCells,
  type Sums,
} from "../contexts/point-sets";
import { pointsOf } from "../contexts/points";
import { type Frequencies, type Sample, unitsOfUses } from "../contexts/sample";
import type { Calibration } from "./calibration";
import { areGroups, hasTwoSides, testableCuts } from "./census";
import type { Cell } from "./comparison";
import { SetAside } from "./set-aside";
import { bestCut } from "./timing";

type Counts = Omit<Frequencies, "id">;

/** Some of a word's uses, on the two sides of the split that best parts them. */
export interface Contrast {
  counts: Counts;
  set: PointSet;
  sums: Sums;
  /** The first cell of "after". Absent where groups are compared. */
  cut?: number;
  split: Split;
  /** Each side's uses, with those that are set aside. */
  sides: number[][];
}

export interface Contrasts {
  sample: Sample;
  /** By use. */
  unitOf: Int32Array;
  points: Rows;
  aside: SetAside;
  all: Contrast;
  /** Of the uses that are not set aside. Absent if too few are left. */
  free?: Contrast;
}

/** Parts all the uses, sets some aside, and parts the rest anew: their change may have another date. */
export function contrastsOf(
  word: Counts,
  sample: Sample,
  cells: Cell[],
  calibration: Calibration,
  { setAside = true } = {},
): Contrasts {
  const points = pointsOf(sample, calibration.wide);
  const unitOf = unitsOfUses(sample);
  const tell = cells.map(({ period }) => calibration.capitalsTell[period]);
  const aside = new SetAside(sample, unitOf, calibration, tell);

  function contrastOf(counts: Counts, leftOut?: Uint8Array): Contrast {
    const set = pointSetOf(sample, points, leftOut);
    const sums = sumCells(set, cells.length);
    const cut = areGroups(cells) ? undefined : bestCut(sums, testableCuts(counts), counts.uses);
    const split = cut === undefined ? splitGroups(sums) : splitAt(sums, cut);
    const sides: number[][] = [[], []];
    for (let use = 0; use < unitOf.length; use++) {
      const cell = sample.cells[unitOf[use]];
      if (split.factors[cell] > 0) sides[split.sides[cell]].push(use);
    }
    return { counts, set, sums, cut, split, sides };
  }

  let taken = 0;
  function narrow(last: Contrast): Contrast | undefined {
    aside.find(last.sides);
    const counts = { uses: cells.map(() => 0), units: cells.map(() => 0) };
    const before = taken;
    taken = unitOf.length;
    for (let use = 0, unit = -1; use < unitOf.length; use++) {
      if (aside.reasons[use]) continue;
      const cell = sample.cells[unitOf[use]];
      counts.uses[cell]++;
      if (unit !== unitOf[use]) counts.units[cell]++;
      unit = unitOf[use];
      taken--;
    }
    if (taken === before) return last;
    if (hasTwoSides(counts, cells)) return contrastOf(counts, aside.reasons);
  }

  const all = contrastOf(word);
  const first = setAside ? narrow(all) : all;
  const free = first && first.cut !== all.cut ? narrow(first) : first;
  return { sample, unitOf, points, aside, all, free };
}
