import { FALSE_DISCOVERY_RATE } from "./comparison";
import type { Note } from "./notes";
import type { Usual } from "./peers";
import { type Shift, type Sided, USUAL_FRAME, type WordTest } from "./word-test";

/**
 * A plain word's size is drawn towards `large`: this share of the way, in logarithms, for each
 * standard deviation of plainness up to the limit.
 */
const PLAIN = { large: 0.7, share: 1 / 3, limit: 2 };
/** What is lost for each share of a side that is names or boilerplate, and of odd words on one side only. */
const DOUBT = { setAside: 0.5, odd: 2 };
/**
 * The best of several cuts overstates a size, most of all where a side is thin. So only this much of
 * it beyond its interval counts, and all of it counts half where a side has so few units.
 */
const BEST_CUT = { trust: 1 / 3, units: 2 };
/** A function word's contexts follow style. */
const STOP_WEIGHT = 0.5;
/** A word with more of a side's uses than this set aside as names is a name, whatever strays do. */
const MOSTLY_NAME = 0.85;

/** A word's test, with what the other words' tests say of it. */
export interface Standing {
  test: WordTest;
  q: number;
  notes: Note[];
  register: number;
  usual: Usual;
}

export function hasChanged({ q }: { q: number }): boolean {
  return q <= FALSE_DISCOVERY_RATE;
}

/**
 * A slight move is likelier to be one of sense if the word is a plain one, whose senses all keep
 * everyday company, or has distinct senses to move between. A large move speaks for itself, and none
 * is marked down for being learned. Both priors are powers, so no move stays no move.
 */
export function weighted(size: number, variety: number, register: number): number {
  const pull = PLAIN.share * Math.max(0, Math.min(PLAIN.limit, -register));
  const drawn = Math.max(size, size ** (1 - pull) * PLAIN.large ** pull);
  return drawn >= 1 ? drawn : drawn ** (1 / Math.sqrt(variety));
}

/** Names and boilerplate leave variants behind, and scanning errors move whatever stands among them. */
function cleanness({ setAside: { name, repeated } }: Shift, [before, after]: Sided): number {
  const taken = Math.min(1, Math.max(...name) + Math.max(...repeated));
  return (1 - DOUBT.setAside * taken) * Math.max(0, 1 - DOUBT.odd * Math.abs(after - before));
}

function trustIn({ size, atLeast, units, timing }: Shift): number {
  if (!timing || timing.course.length <= 2) return 1;
  const thinnest = Math.min(...units);
  const sure = atLeast / size;
  return ((sure + BEST_CUT.trust * (1 - sure)) * thinnest) / (thinnest + BEST_CUT.units);
}

/** How strongly the uses that are not set aside speak for a change of meaning. It orders the list. */
export function scoreOf({ test: { all, free, oddShares }, q, notes, register }: Standing): number {
  const isUnreliable = notes.includes("noise") || notes.includes("narrow");
  if (!free || isUnreliable || Math.max(...free.setAside.name) > MOSTLY_NAME) return 0;
  // Setting uses aside may explain a move, but must not make one.
  const size = Math.min(free.size, all.size);
  if (size === 0 || (free.atLeast === 0 && !hasChanged({ q }))) return 0;
  return (
    weighted(size, free.variety, register) *
    Math.max(1, free.frame / USUAL_FRAME) *
    trustIn(free) *
    cleanness(free, oddShares) *
    (1 - q) *
    (notes.includes("stop") ? STOP_WEIGHT : 1)
  );
}
