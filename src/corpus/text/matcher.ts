import { BREAK } from "../corpus";
import { MARKS } from "../words/layout";

/** Words in a row. */
export interface Phrase {
  /** For each place, the ids that may stand there. Null, which is never first, takes any word. */
  slots: (number[] | null)[];
  /** For each place, whether punctuation may stand before it. */
  pauses: boolean[];
}

/** Any of some words and phrases. Where two overlap, the earlier and then the longer is the use. */
export interface Target {
  words: number[];
  phrases: Phrase[];
}

/** Holds for a use with the target within so many words before it, or after it. */
export interface Nearness {
  target: Target;
  before: number;
  after: number;
}

/** What a scan looks for. Each target is found on its own, and only where every nearness holds. */
export interface Search {
  targets: Target[];
  near?: Nearness[];
}

export type OnMatch = (target: number, at: number, length: number) => void;

interface Candidate {
  target: number;
  /** The places after the first. */
  rest: (Set<number> | null)[];
  pauses: boolean[];
}

/** Candidates with one first word: for a second word that some name, and for any other. */
interface Branch {
  bySecond?: Map<number, Candidate[]>;
  others: Candidate[];
}

const [FOLLOWS, PRECEDES] = [1, 2];

/** Among thousands of phrases, hundreds open with one word. Every list keeps their order. */
function branchOf(candidates: Candidate[]): Branch {
  if (candidates.length === 1) return { others: candidates };
  const [bySecond, others] = [new Map<number, Candidate[]>(), [] as Candidate[]];
  for (const candidate of candidates) {
    const [second] = candidate.rest;
    if (second?.size === 1) {
      const [id] = second;
      if (!bySecond.get(id)?.push(candidate)) bySecond.set(id, [...others, candidate]);
    } else for (const list of [others, ...bySecond.values()]) list.push(candidate);
  }
  return { bySecond, others };
}

/** Finds a search's uses in runs of tokens. */
export class Matcher {
  /** Whether `match` must be given the layout's codes. */
  readonly needsMarks: boolean;
  private readonly byFirstWord: (Branch | undefined)[];
  /** By target: where its last use in this run ended. */
  private readonly taken: Float64Array;
  /** The only word that a use can start with, if there is just one. */
  private readonly opener?: number;
  private passed = 0;
  private readonly near: (Omit<Nearness, "target"> & { matcher: Matcher })[];

  constructor({ targets, near = [] }: Search) {
    const lists = new Map<number, Candidate[]>();
    targets.forEach(({ words, phrases }, target) => {
      const longestFirst = phrases.toSorted((a, b) => b.slots.length - a.slots.length);
      for (const { slots, pauses } of [...longestFirst, { slots: [words], pauses: [] }]) {
        const rest = slots.slice(1).map((ids) => ids && new Set(ids));
        const candidate = { target, rest, pauses };
        for (const id of slots[0]!) if (!lists.get(id)?.push(candidate)) lists.set(id, [candidate]);
      }
    });
    const largest = [...lists.keys()].reduce((a, b) => Math.max(a, b), -1);
    this.byFirstWord = new Array<Branch | undefined>(largest + 1).fill(undefined);
    lists.forEach((candidates, id) => (this.byFirstWord[id] = branchOf(candidates)));
    if (lists.size === 1) [this.opener] = lists.keys();
    this.taken = new Float64Array(targets.length);
    this.near = near.map(({ target, ...reach }) => ({
      ...reach,
      matcher: new Matcher({ targets: [target] }),
    }));
    this.needsMarks =
      targets.some(({ phrases }) => phrases.length > 0) ||
      this.near.some(({ matcher }) => matcher.needsMarks);
  }

  /** Reports the uses from `start` up to `end`, in order. */
  match(
    tokens: Uint32Array,
    codes: Uint16Array | undefined,
    start: number,
    end: number,
    found: OnMatch,
  ): void {
    const { byFirstWord, taken, opener } = this;
    const run = opener === undefined ? tokens : tokens.subarray(0, end);
    const words = byFirstWord.length;
    const origin = this.passed - start;
    this.passed += end - start;
    let zones: Uint8Array[] | undefined;

    for (let at = start; at < end; at++) {
      // indexOf is native, and several times faster than this loop.
      if (opener !== undefined && (at = run.indexOf(opener, at)) < 0) break;
      const branch = tokens[at] < words ? byFirstWord[tokens[at]] : undefined;
      if (branch === undefined) continue;
      const candidates = (at + 1 < end && branch.bySecond?.get(tokens[at + 1])) || branch.others;
      for (let candidate = 0; candidate < candidates.length; candidate++) {
        const { target, rest, pauses } = candidates[candidate];
        if (taken[target] > origin + at) continue;
        let length = 1;
        for (; length <= rest.length && at + length < end; length++) {
          const word = tokens[at + length];
          if (word === BREAK || rest[length - 1]?.has(word) === false) break;
          if (codes![at + length] & MARKS.pause && !pauses[length]) break;
        }
        if (length <= rest.length) continue;
        taken[target] = origin + at + length;

        if (this.near.length > 0) {
          zones ??= this.zonesIn(tokens, codes, start, end);
          const [first, last] = [at - start, at + length - 1 - start];
          if (!zones.every((zone) => zone[first] & FOLLOWS || zone[last] & PRECEDES)) continue;
        }
        found(target, at, length);
      }
    }
  }

  /** For each nearness, the places that follow or precede its target closely enough. */
  private zonesIn(
    tokens: Uint32Array,
    codes: Uint16Array | undefined,
    start: number,
    end: number,
  ): Uint8Array[] {
    return this.near.map(({ matcher, before, after }) => {
      const zone = new Uint8Array(end - start);
      const spread = (from: number, step: number, reach: number, side: number): void => {
        for (let at = from; reach-- > 0 && at >= start && at < end; at += step) {
          if (tokens[at] === BREAK) return;
          zone[at - start] |= side;
        }
      };
      matcher.match(tokens, codes, start, end, (_, at, length) => {
        spread(at + length, 1, before, FOLLOWS);
        spread(at - 1, -1, after, PRECEDES);
      });
      return zone;
    });
  }
}
