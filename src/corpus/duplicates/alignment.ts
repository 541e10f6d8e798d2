import { firstIndex } from "../../numeric/indices";
import { runHash } from "./sketch";

/** So many words that differ, one after another, are another passage and no misprint. */
const PASSAGE = 10;
/** The share of a copy that may be other passages, such as a new heading. */
const MOST_NEW = 0.12;
/** The share of it that must stand in runs that the original has too. */
const LEAST_ALIGNED = 0.4;

const OPENING = 20_000;

/** Where each run of three words starts, or -1 if it stands twice. */
function runsOf(words: Uint32Array): Map<number, number> {
  const runs = new Map<number, number>();
  for (let at = 0; at + 2 < words.length; at++) {
    const run = runHash(words[at], words[at + 1], words[at + 2]) >> 1;
    runs.set(run, runs.has(run) ? -1 : at);
  }
  return runs;
}

/** The longest series of runs that stand once in each text and in the same order, as in patience diff. */
function anchors(a: Uint32Array, b: Uint32Array): { a: number; b: number }[] {
  interface Anchor {
    a: number;
    b: number;
    before?: Anchor;
  }
  const inB = runsOf(b);
  const ends: Anchor[] = [];
  for (const [run, here] of runsOf(a)) {
    const there = inB.get(run) ?? -1;
    if (here < 0 || there < 0) continue;
    const length = firstIndex(ends.length, (at) => ends[at].b > there);
    ends[length] = { a: here, b: there, before: ends[length - 1] };
  }
  const series: Anchor[] = [];
  for (let anchor = ends.at(-1); anchor; anchor = anchor.before) series.push(anchor);
  return series.reverse();
}

/** Whether two texts differ only in scattered words. Two notices on one pattern differ in whole passages. */
export function isCopy(a: Uint32Array, b: Uint32Array): boolean {
  const isLong = Math.min(a.length, b.length) > OPENING;
  // A long text is refused cheaply by its opening, even if that has a new preface.
  return (
    (!isLong || agree(a.subarray(0, OPENING), b.subarray(0, OPENING), 0.5)) && agree(a, b, MOST_NEW)
  );
}

function agree(a: Uint32Array, b: Uint32Array, mostNew: number): boolean {
  let [fromA, fromB, aligned, changed] = [0, 0, 0, 0];
  for (const anchor of [...anchors(a, b), { a: a.length, b: b.length }]) {
    const longer = Math.max(anchor.a - fromA, anchor.b - fromB);
    if (longer >= PASSAGE) {
      // Under heavy OCR noise no three words in a row may survive, but many single ones do.
      const known = new Set(b.subarray(fromB, anchor.b));
      const kept = a.subarray(fromA, anchor.a).filter((word) => known.has(word)).length;
      if (Math.min(kept, anchor.b - fromB) < longer / 2) changed += longer;
    }
    if (anchor.a < a.length) aligned += Math.min(3, anchor.a + 3 - fromA);
    [fromA, fromB] = [anchor.a + 3, anchor.b + 3];
  }
  const length = Math.max(a.length, b.length);
  return aligned >= length * LEAST_ALIGNED && changed <= length * mostNew;
}
