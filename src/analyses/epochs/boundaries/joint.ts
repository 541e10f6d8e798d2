import { mean } from "simple-statistics";
import { range } from "../../../numeric/indices";
import { type Random, seededRandom } from "../../../numeric/random";
import { firstRows, inParts, type TermTable } from "../term-table";
import { type Abruptness, abruptness } from "./abruptness";
import { likeness, type Profiles, profilesOf } from "./profiles";
import { bestSegmentations } from "./segmentation";
import { shuffleTest } from "./shuffle-test";

export const SHORTEST_EPOCH = 4;
const MOST_BY_DEFAULT = 9;
const MOST_ON_REQUEST = 15;
/** A gradual cut must gain this many times what the best cut gains by chance. */
const PENALTY = 1.5;
/** Fewer things than this have too few orders for a shuffle to tell much. */
const ENOUGH_TO_SHUFFLE = 12;
const LONGEST_BLOCK = 3;

export interface Cuts {
  /** Ways to divide the dates, fewest epochs first: the dates that begin the second and later ones. */
  options: number[][];
  /** Which of them the evidence supports. */
  supported: number;
  abruptness: Abruptness | null;
}

/** How much more alike neighbouring parts of a date are than its other parts. */
function neighbourExcess(table: TermTable, profiles: Profiles): number {
  const [near, far]: number[][] = [[], []];
  table.rows.forEach(({ date }, a) => {
    for (let b = a + 1; table.rows[b]?.date === date; b++)
      (b === a + 1 ? near : far).push(likeness(profiles, a, b));
  });
  return far.length > 0 ? mean(near) - mean(far) : 0;
}

/** Parts that share one long work are not independent, so they are joined until few do. */
function independentParts(table: TermTable): TermTable {
  const tried = [10, 5, 3, 2].filter(
    (parts) => parts === 10 || parts * table.dates.length >= ENOUGH_TO_SHUFFLE,
  );
  let parted = table;
  for (const parts of tried) {
    parted = inParts(table, parts);
    if (neighbourExcess(parted, profilesOf(parted)) < 0.05) break;
  }
  return parted;
}

/** The strongest peaks that leave room for an epoch on either side. */
function spaced(peaks: number[], dates: number): number[] {
  const taken = [0, dates];
  for (const date of peaks)
    if (taken.every((other) => Math.abs(other - date) >= SHORTEST_EPOCH)) taken.push(date);
  return taken.slice(2, 2 + MOST_BY_DEFAULT);
}

/** Rows may be alike only for sharing one long work or speech. These shuffles keep such rows together. */
function outlastsSharedWorks(
  table: TermTable,
  profiles: Profiles,
  cuts: number[],
  random: Random,
): boolean {
  const dates = table.dates.length;
  if (!table.coarse) {
    const block = Math.min(LONGEST_BLOCK, Math.floor(dates / ENOUGH_TO_SHUFFLE));
    return block < 2 || shuffleTest(profiles, cuts, random, block).passed;
  }
  const parted = independentParts(table);
  return (
    shuffleTest(profilesOf(parted), firstRows(parted).slice(1, -1), random).passed &&
    (dates < ENOUGH_TO_SHUFFLE ||
      shuffleTest(profilesOf(inParts(table, 1)), range(3, dates - 2), random).passed)
  );
}

/** Segments all the terms' series at once. Finds nothing unless the order of the text matters. */
export function jointCuts(table: TermTable, seed: number): Cuts {
  const nothing: Cuts = { options: [[]], supported: 0, abruptness: null };
  const dates = table.dates.length;
  const firsts = firstRows(table);
  const shortest = table.coarse ? 1 : SHORTEST_EPOCH;
  const cutRows = range(shortest, dates - shortest + 1).map((date) => firsts[date]);
  if (cutRows.length === 0) return nothing;

  const profiles = profilesOf(table);
  const random = seededRandom(seed);
  // Shuffled singly, the parts of one novel would make its decade look like an epoch of its own.
  const block = table.coarse ? 2 : 1;
  const { passed, chanceGain } = shuffleTest(profiles, cutRows, random, block);
  if (!passed || !outlastsSharedWorks(table, profiles, cutRows, random)) return nothing;

  const found = abruptness(table, profiles);
  const peaks = spaced(found?.peaks ?? [], dates);
  const rules = { firsts, shortest, most: MOST_ON_REQUEST, required: peaks };
  const fewer = { ...rules, most: peaks.length - 1, required: [], permitted: peaks };
  const options = [...bestSegmentations(profiles, fewer), ...bestSegmentations(profiles, rules)];

  const most = Math.min(MOST_BY_DEFAULT, table.coarse ? Math.max(1, Math.floor(dates / 3)) : dates);
  const worth = (count: number): number => options[count].gain - PENALTY * chanceGain * count;
  const counts = range(peaks.length, Math.min(most + 1, options.length));
  const supported = counts.reduce((best, count) => (worth(count) > worth(best) ? count : best));
  return { options: options.map(({ cuts }) => cuts), supported, abruptness: found };
}
