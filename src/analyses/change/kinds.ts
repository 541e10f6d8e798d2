import type { Distance } from "../contexts/point-sets";
import { HABIT } from "./notes";
import { hasChanged, scoreOf, type Standing } from "./score";
import { type Reason, REASONS } from "./set-aside";
import type { Shift, Sided, WordTest } from "./word-test";

export const KINDS = ["meaning", "phrase", "name", "topic", "noise"] as const;
export type Kind = (typeof KINDS)[number];

/** Whether a word moved more than words like it, by more than chance only, or not even that. */
export type Finding = "large" | "ordinary" | "none";

/** Where few words changed at all, a slight change is still not a large one. */
const LEAST_LARGE_SIZE = 0.2;
/** Below this score, most words that moved have only changed their subject. */
const LEAST_MEANING_SCORE = 0.35;
/**
 * Uses that are set aside account for a change if their share moved so far, or if it moved
 * half as far and the other uses keep no more than this share of the size. Of phrases, one must
 * have moved so far alone.
 */
const ACCOUNTS = { move: 0.35, left: 0.75, phrase: 0.25 };

const KIND_OF: Record<Reason, Kind> = { repeated: "noise", name: "name", phrase: "phrase" };

/** What accounts for most of the uses that came or went, if enough of them did. */
function reasonFor({ all, free }: WordTest): Reason | undefined {
  const moved = ([first, second]: Sided): number => Math.abs(second - first);
  const heldBy = (reason: Reason): number => Math.max(...all.setAside[reason]);
  if (Math.min(...all.setAside.name) > 0.5) return "name";
  const moves: [Reason, number][] = [
    ["repeated", moved(all.setAside.repeated)],
    ["name", moved(all.setAside.name)],
    ["phrase", all.phrases.reduce((sum, { shares }) => sum + moved(shares), 0)],
  ];
  const total = moves.reduce((sum, [, move]) => sum + move, 0);
  if (free && total < ACCOUNTS.move / (free.size <= ACCOUNTS.left * all.size ? 2 : 1)) return;
  // Where nearly all are set aside and little moved, it is what holds the most of them.
  if (total < ACCOUNTS.move / 2) return REASONS.toSorted((a, b) => heldBy(b) - heldBy(a))[0];
  const [[reason]] = moves.sort((a, b) => b[1] - a[1]);
  // Many slight phrases are only the company that a subject keeps.
  const isSlight =
    free &&
    reason === "phrase" &&
    all.phrases.every(({ shares }) => moved(shares) < ACCOUNTS.phrase);
  if (!isSlight) return reason;
}

/** `shift` is of the uses that the kind is about. `leastScore` is the least that stands out. */
export function kindOf(
  standing: Standing,
  leastScore: number,
): { kind: Kind; finding: Finding; shift: Shift } {
  const { test, notes, usual } = standing;
  const { all, free } = test;
  if (!hasChanged(standing)) return { kind: "noise", finding: "none", shift: free ?? all };
  const exceeds = ({ size, atLeast }: Distance, level: number): boolean =>
    size >= LEAST_LARGE_SIZE && atLeast > level;
  const score = scoreOf(standing);
  if (score >= Math.max(LEAST_MEANING_SCORE, leastScore) && exceeds(free!, usual.middle))
    return { kind: "meaning", finding: "large", shift: free! };

  const reason = reasonFor(test);
  const isHabit =
    notes.includes("narrow") &&
    (Math.min(...all.units) < HABIT.units || Math.max(...all.oneAuthor) >= HABIT.uses);
  const isNoise = (notes.includes("noise") || isHabit) && reason !== "name";
  const kind = isNoise ? "noise" : reason ? KIND_OF[reason] : "topic";
  const shift = kind === "topic" ? (free ?? all) : all;
  return { kind, finding: exceeds(shift, usual.high) ? "large" : "ordinary", shift };
}
