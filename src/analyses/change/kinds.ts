import type { Distance } from "../contexts/point-sets";
import { FALSE_DISCOVERY_RATE } from "./comparison";
import { HABIT } from "./notes";
import { hasChanged, scoreOf, type Standing } from "./score";
import { type Reason, REASONS } from "./set-aside";
import { EXPLAINED_P, type Shift, type Sided, type WordTest } from "./word-test";

export const KINDS = ["meaning", "phrase", "name", "topic", "noise"] as const;
export type Kind = (typeof KINDS)[number];

/**
 * Whether a word moved more than words like it, by more than chance only, or not even that. One that
 * is `possible` moved as a new meaning does, but in too few documents to rule chance out.
 */
export type Finding = "large" | "possible" | "ordinary" | "none";

/** What a change of meaning must reach, among the words of one table. */
export interface Bar {
  leastScore: number;
  mostQ: number;
}

/** Where few words changed at all, a slight change is still not a large one. */
const LEAST_LARGE_SIZE = 0.2;
/**
 * A change of meaning is among this share of the tested words by score, and its score is so many times
 * the usual size. Lower down, most words have only changed their subject.
 */
const STANDING_OUT = { share: 0.05, timesUsual: 1.4 };
/** Once so many words have surely changed, the texts are not all alike, and this q is worth a look. */
const POSSIBLE = { sure: 10, q: 0.25 };
/**
 * Names, repeats or one phrase account for a change if their share moved so far alone, and either
 * all that is set aside moved so far, or the other uses keep no more than this share of the size.
 */
const ACCOUNTS = { alone: 0.25, inAll: 0.35, left: 0.75 };

const KIND_OF: Record<Reason, Kind> = { repeated: "noise", name: "name", phrase: "phrase" };

function isAlwaysName({ setAside }: Shift): boolean {
  return Math.min(...setAside.name) > 0.5;
}

/** What accounts for most of the uses that came or went, if enough of them did. */
function reasonFor({ all, free }: WordTest): Reason | undefined {
  const moved = ([first, second]: Sided): number => Math.abs(second - first);
  if (isAlwaysName(all)) return "name";
  const phrases = all.phrases.map(({ shares }) => moved(shares));
  // Many slight phrases are only the company that a subject keeps, so the largest speaks for them.
  const moves: Record<Reason, number> = {
    repeated: moved(all.setAside.repeated),
    name: moved(all.setAside.name),
    phrase: Math.max(0, ...phrases),
  };
  const most = (by: (reason: Reason) => number): Reason =>
    REASONS.toSorted((a, b) => by(b) - by(a))[0];
  const reason = most((reason) => moves[reason]);
  const isClear = moves[reason] >= ACCOUNTS.alone;
  if (!free) return isClear ? reason : most((reason) => Math.max(...all.setAside[reason]));
  const total = phrases.reduce((sum, move) => sum + move, moves.repeated + moves.name);
  if (isClear && (total >= ACCOUNTS.inAll || free.size <= ACCOUNTS.left * all.size)) return reason;
}

export function barFor(standings: Standing[]): Bar {
  const scores = Float64Array.from(standings, scoreOf).sort();
  return {
    leastScore: scores[Math.floor((1 - STANDING_OUT.share) * scores.length)] ?? 0,
    mostQ: standings.filter(hasChanged).length >= POSSIBLE.sure ? POSSIBLE.q : FALSE_DISCOVERY_RATE,
  };
}

function exceeds({ size, atLeast }: Distance, level: number): boolean {
  return size >= LEAST_LARGE_SIZE && atLeast > level;
}

/** `shift` is of the uses that the kind is about. */
export function kindOf(
  standing: Standing,
  bar: Bar,
): { kind: Kind; finding: Finding; shift: Shift } {
  const { test, q, notes, usual } = standing;
  const { all, free } = test;
  const least = Math.max(bar.leastScore, STANDING_OUT.timesUsual * usual.middle);
  const score = scoreOf(standing);
  const isLikely = q <= bar.mostQ && test.p <= EXPLAINED_P;
  if (isLikely && score > 0 && score >= least && exceeds(free!, usual.middle))
    return { kind: "meaning", finding: hasChanged(standing) ? "large" : "possible", shift: free! };
  if (!hasChanged(standing)) return { kind: "noise", finding: "none", shift: free ?? all };

  // A capital makes no name of "I".
  const found = reasonFor(test);
  const reason = found === "name" && notes.includes("stop") ? undefined : found;
  const isHabit =
    notes.includes("narrow") &&
    (Math.min(...all.units) < HABIT.units || Math.max(...all.oneAuthor) >= HABIT.uses);
  // A scrap on one side and a name on the other, as "pc" is, is noise.
  const isNoise = notes.includes("noise") ? !isAlwaysName(all) : isHabit && reason !== "name";
  const kind = isNoise ? "noise" : reason ? KIND_OF[reason] : "topic";
  const shift = kind === "topic" ? (free ?? all) : all;
  return { kind, finding: exceeds(shift, usual.high) ? "large" : "ordinary", shift };
}
