import { groupBy } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { countsOf, oneUnitAnAuthor } from "../contexts/authors";
import { pBetweenGroups, pOverTime, usageOf } from "../contexts/difference-test";
import {
  type Distance,
  distanceOf,
  pointSetOf,
  sideMeans,
  sizeOf,
  sumCells,
  sumSides,
} from "../contexts/point-sets";
import { pointsOf } from "../contexts/points";
import { type Budget, RARE, type Frequencies, type Sample, wordBeside } from "../contexts/sample";
import { NEAR_REACH } from "../contexts/spaces";
import type { Calibration } from "./calibration";
import { areGroups, hasTwoSides, testableCuts } from "./census";
import { type Contrast, type Contrasts, contrastsOf } from "./contrast";
import type { Design } from "./design";
import { directionsOf } from "./directions";
import { classShift, type WordClass } from "./grammar";
import { type FoundPhrase, type Reason, REASONS } from "./set-aside";
import { type Timing, timingOf } from "./timing";
import { varietyOf } from "./variety";

/** A word with a larger p shows no change, so time is not spent on asking of what kind. */
export const EXPLAINED_P = 0.1;
/** With no more of its uses set aside than this, a word's course is much the same without them. */
const FEW_ASIDE = 0.15;
/** A new subject or style seldom moves a word further than this in the near space. */
export const USUAL_FRAME = 0.45;

/** A number for each side of a comparison. */
export type Sided = [number, number];

/** How far some of a word's uses moved, in the wide space. */
export interface Shift extends Distance {
  /** Absent where groups are compared. */
  timing?: Timing;
  /** The shares of all the word's uses that are set aside. */
  setAside: Record<Reason, Sided>;
  phrases: (Omit<FoundPhrase, "uses"> & { shares: Sided })[];
  /** How many units it rests on. */
  units: Sided;
  /** The largest share of the uses that one author has. */
  oneAuthor: Sided;
  /** The way that the uses moved. */
  direction: Int8Array;
}

export interface WordTest extends Frequencies {
  /** Of all its uses, in the near space. */
  p: number;
  all: Shift;
  /** Without the uses that are set aside. Absent if too few are left. */
  free?: Shift & {
    variety: number;
    /** How far they moved in the near space, which a new grammar or construction does. */
    frame: number;
    classes?: [WordClass, WordClass];
  };
  /** The share of the words around its uses that are rare or scraps, as misread words are. */
  oddShares: Sided;
  /** In the near space: the direction of the average use on each side. */
  settings: Int8Array[];
}

export type Layout = Pick<Design, "cells" | "authors" | "byAuthor">;

export function testBudget(cells: number): Budget {
  return { unitsPerCell: Math.max(32, Math.ceil(800 / cells)), uses: 800, usesPerUnit: 2 };
}

function oddShare(sample: Sample, uses: number[], odd: Uint8Array): number {
  let count = 0;
  for (const use of uses)
    for (let offset = -NEAR_REACH; offset <= NEAR_REACH; offset += offset === -1 ? 2 : 1) {
      const id = wordBeside(sample, use, offset);
      if (id === RARE || odd[id]) count++;
    }
  return count / (2 * NEAR_REACH * uses.length);
}

/** `alike` is a shift of nearly the same uses, whose course and direction serve. */
function shiftOf(
  { set, sums, cut, split, sides, counts }: Contrast,
  { sample, unitOf, aside }: Contrasts,
  { cells, authors }: Layout,
  { ordinary }: Calibration,
  alike?: Shift,
): Shift {
  const distance = distanceOf(set, sums, split, ordinary.length);
  const setAside = REASONS.map((): Sided => [0, 0]);
  const units: Sided = [0, 0];
  const sideOf = new Int8Array(unitOf.length).fill(-1);
  sides.forEach((uses, side) => {
    for (const use of uses) {
      sideOf[use] = side;
      if (aside.reasons[use]) setAside[aside.reasons[use] - 1][side] += 1 / uses.length;
    }
  });
  counts.units.forEach((count, cell) => (units[split.sides[cell]] += count));
  const oneAuthor = sides.map((uses) => {
    const own = groupBy(authors ? uses : [], (use) => authors![sample.units[unitOf[use]]]);
    own.delete(-1);
    return Math.max(0, ...[...own.values()].map(({ length }) => length)) / uses.length;
  });
  const years = cells.map(({ year }) => year);
  const size = (distance.size + distance.atMost) / 2;
  return {
    ...distance,
    timing:
      alike?.timing ??
      (cut === undefined ? cut : timingOf(set, sums, { years, uses: counts.uses, cut, size })),
    setAside: { repeated: setAside[0], name: setAside[1], phrase: setAside[2] },
    phrases: aside.phrases.map(({ uses, before, after }) => {
      const share = (side: number): number =>
        uses.filter((use) => sideOf[use] === side).length / sides[side].length;
      return { before, after, shares: [share(0), share(1)] };
    }),
    units,
    oneAuthor: oneAuthor as Sided,
    direction: alike?.direction ?? directionsOf(sideMeans(sumSides(sums, split)))[2],
  };
}

/** How often chance would part the uses so. `usage` is the sample's own, if it is at hand. */
export function pOf(
  word: Frequencies,
  sample: Sample,
  { cells, authors, byAuthor }: Layout,
  calibration: Pick<Calibration, "near" | "seed">,
  usage = usageOf(sample, pointsOf(sample, calibration.near)),
): number {
  const random = seededRandom(calibration.seed, word.id, 1);
  if (byAuthor) {
    const pooled = oneUnitAnAuthor(sample, authors!, random);
    const counts = { id: word.id, ...countsOf(pooled, cells.length) };
    return hasTwoSides(counts, cells) ? pOf(counts, pooled, { cells }, calibration) : 1;
  }
  if (areGroups(cells)) return pBetweenGroups(usage, random);
  const years = cells.map(({ year }) => year);
  return pOverTime(usage, years, testableCuts(word));
}

/** Asks whether chance could part a word's uses so, and measures how far they moved. */
export function testWord(
  word: Frequencies,
  sample: Sample,
  layout: Layout,
  calibration: Calibration,
): WordTest {
  const { cells } = layout;
  const { near, odd, cues } = calibration;
  const nearPoints = pointsOf(sample, near);
  const usage = usageOf(sample, nearPoints);
  const p = pOf(word, sample, layout, calibration, usage);

  const contrasts = contrastsOf(word, sample, cells, calibration, { setAside: p <= EXPLAINED_P });
  const { aside, all, free } = contrasts;
  const freeSides = free?.sides.map((uses) => uses.filter((use) => !aside.reasons[use]));
  const rest = free && shiftOf(free, contrasts, layout, calibration);
  const isAlike =
    free?.cut === all.cut &&
    freeSides?.every(({ length }, side) => length >= (1 - FEW_ASIDE) * all.sides[side].length);
  const whole =
    free === all ? rest! : shiftOf(all, contrasts, layout, calibration, isAlike ? rest : undefined);
  const nearSums = sumCells(usage, cells.length);
  const settings = sideMeans(sumSides(nearSums, all.split));

  function frameOf({ split }: Contrast): number {
    const { nearLength } = calibration.ordinary;
    const ofAll = sizeOf(sumSides(nearSums, split), nearLength);
    if (free === all || ofAll <= USUAL_FRAME) return ofAll;
    const sums = sumCells(pointSetOf(sample, nearPoints, aside.reasons), cells.length);
    return Math.min(ofAll, sizeOf(sumSides(sums, split), nearLength));
  }

  return {
    ...word,
    p,
    all: whole,
    free: free && {
      ...rest!,
      variety: p <= EXPLAINED_P ? varietyOf(sample, freeSides!, calibration) : 1,
      frame: frameOf(free),
      classes: p <= EXPLAINED_P ? classShift(sample, freeSides!, cues) : undefined,
    },
    oddShares: (freeSides ?? all.sides).map((uses) => oddShare(sample, uses, odd)) as Sided,
    settings: directionsOf(settings).slice(0, 2),
  };
}
