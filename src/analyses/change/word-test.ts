import { seededRandom, shuffle } from "../../numeric/random";
import { bearingsOf } from "./bearings";
import { areGroups, type Tally, testableCuts } from "./census";
import type { Cell } from "./comparison";
import { vectorsOf } from "./context-space";
import {
  bestCut,
  courseOf,
  effectOf,
  lastStill,
  sideMeans,
  sidesOfCut,
  sidesOfGroups,
  sumCells,
  type Sums,
  timingOf,
} from "./effect";
import { pBetweenGroups, pOverTime } from "./significance";
import { pickUnits, unitsBy, type Usage, usageOf } from "./usage";
import { shareBesideRare, type Uses } from "./uses";
import type { Yardstick } from "./yardstick";

/** A cell with fewer uses is left out of a word's course, and no change is dated to it. */
const LEAST_TO_DATE = 5;

/** When a change came about. All are indices of cells. */
export interface Timing {
  /** The first cell of "after". */
  cut: number;
  /** The last not to have moved, the first to have moved, and the first to have arrived. */
  still: number;
  onset: number;
  arrival: number;
  /** By cell: how far along the change it lies, in hundredths of `size`'s scale. */
  course: (number | null)[];
}

export interface WordTest extends Tally {
  p: number;
  /** 0 for the same contexts on both sides, and about 1 for those of unrelated words. */
  size: number;
  /** The size with its noise left in, which the true one is unlikely to exceed. */
  atMost: number;
  /** The size after one shuffle of the documents. */
  shuffled: number;
  /** The share of its uses that are beside a rare word, on the side with more of them. */
  besideRare: number;
  /** Absent where groups are compared. */
  timing?: Timing;
  /** The average use on each side, then the way between them. */
  bearings: Int8Array;
}

export function testWord(tally: Tally, uses: Uses, cells: Cell[], yardstick: Yardstick): WordTest {
  const { space, ordinary, firstRare, seed } = yardstick;
  const random = seededRandom(seed, tally.id, 1);
  const describe = (sides: Sums, dealt: Sums): Omit<WordTest, "p" | "besideRare"> => {
    const shuffled = effectOf(dealt, ordinary).size;
    return {
      ...tally,
      ...effectOf(sides, ordinary),
      shuffled,
      bearings: bearingsOf(sideMeans(sides)),
    };
  };
  const besideRare = (sideOf: (cell: number) => number): number =>
    Math.max(
      ...[0, 1].map((side) => shareBesideRare(uses, firstRare, (cell) => sideOf(cell) === side)),
    );
  const all = usageOf(uses, vectorsOf(uses, space));

  if (areGroups(cells)) {
    const shared = [...all.cells.keys()].filter((unit) => tally.units[all.cells[unit] ^ 1] > 0);
    const usage = pickUnits(all, shared);
    const dealt = [...usage.cells];
    for (const units of unitsBy(dealt.map((cell) => cell >> 1)).values())
      shuffle([...units], random).forEach((unit, i) => (dealt[unit] = usage.cells[units[i]]));
    const sides = (of: Usage): Sums => sidesOfGroups(sumCells(of, cells.length));
    const effect = describe(sides(usage), sides({ ...usage, cells: dealt }));
    const p = pBetweenGroups(usage, random);
    return { ...effect, p, besideRare: besideRare((cell) => cell % 2) };
  }

  const years = cells.map(({ year }) => year);
  const cuts = testableCuts(tally);
  const sums = sumCells(all, cells.length);
  const dealt = sumCells({ ...all, cells: shuffle([...all.cells], random) }, cells.length);
  const solid = (among: number[]): number[] => {
    const least = among.some((cell) => tally.uses[cell] >= LEAST_TO_DATE) ? LEAST_TO_DATE : 1;
    return among.filter((cell) => tally.uses[cell] >= least);
  };
  const cut = bestCut(sums, solid(cuts));
  const effect = describe(sidesOfCut(sums, cut), sidesOfCut(dealt, bestCut(dealt, solid(cuts))));
  const order = [...cells.keys()];
  const landmarks = [...solid(order.slice(0, cut)), cut, ...solid(order.slice(cut + 1))];
  const places = courseOf(all, sums, cut);
  const [from, arrival] = timingOf(sums, years, cut, landmarks);
  const still = lastStill(places, landmarks, [from, cut, arrival]);
  const onset = landmarks[landmarks.indexOf(still) + 1];
  const course = places.map((place, cell) =>
    tally.uses[cell] < LEAST_TO_DATE ? null : Math.round(100 * place * effect.atMost) || 0,
  );
  return {
    ...effect,
    p: pOverTime(all, years, cuts),
    besideRare: besideRare((cell) => Number(cell >= cut)),
    timing: { cut, still, onset, arrival, course },
  };
}
