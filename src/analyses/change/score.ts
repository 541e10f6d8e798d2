import { FALSE_DISCOVERY_RATE } from "./comparison";
import type { Note } from "./notes";
import type { Usual } from "./peers";
import { type Shift, USUAL_FRAME, type WordTest } from "./word-test";

/** The power of a size falls by about this share for each standard deviation of plainness, up to the limit. */
const PLAIN = { slope: 0.3, limit: 2 };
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
 * A slight move is likelier to be one of sense if the word has distinct senses to move between, or
 * is a plain one, whose senses all keep everyday company. A large move speaks for itself. So these
 * priors are a power of the size, which leaves 0 and 1 as they are.
 */
export function weighted(size: number, variety: number, register: number): number {
  const plainness = Math.max(0, Math.min(PLAIN.limit, -register));
  return size >= 1 ? size : size ** (Math.exp(-PLAIN.slope * plainness) / Math.sqrt(variety));
}

function trustIn({ size, atLeast, units, timing }: Shift): number {
  if (!timing || timing.course.length <= 2) return 1;
  const thinnest = Math.min(...units);
  const sure = atLeast / size;
  return ((sure + BEST_CUT.trust * (1 - sure)) * thinnest) / (thinnest + BEST_CUT.units);
}

/** How strongly the uses that are not set aside speak for a change of meaning. It orders the list. */
export function scoreOf({ test: { all, free }, q, notes, register }: Standing): number {
  const isUnreliable = notes.includes("noise") || notes.includes("narrow");
  if (!free || isUnreliable || Math.max(...free.setAside.name) > MOSTLY_NAME) return 0;
  // Setting uses aside may explain a move, but must not make one.
  const size = Math.min(free.size, all.size);
  if (size === 0 || (free.atLeast === 0 && !hasChanged({ q }))) return 0;
  return (
    weighted(size, free.variety, register) *
    Math.max(1, free.frame / USUAL_FRAME) *
    trustIn(free) *
    (1 - q) *
    (notes.includes("stop") ? STOP_WEIGHT : 1)
  );
}
