import { AMID_CAPITALS, PAUSE_AFTER } from "../../corpus/text/contexts";
import { MARKS } from "../../corpus/words/layout";
import { groupBy } from "../../numeric/indices";
import { EDGE, RARE, REACH, type Sample, wordBeside } from "../contexts/sample";
import { LEAST_DOCUMENTS } from "./comparison";

/** Why a use says nothing about the word's own meaning. */
export const REASONS = ["repeated", "name", "phrase"] as const;
export type Reason = (typeof REASONS)[number];
const [REPEATED, NAME, PHRASE] = [1, 2, 3];

/** A passage is repeated if so many uses have the same run of so many other words around them. */
const REPEAT = { uses: 3, words: 6 };
/** A phrase is a word in one place, in this share of a side's uses and at so many times its rate. */
const FIXED = { share: 0.1, lift: 30, uses: 4, offsets: [1, -1, 2, -2] };
/** A phrase is written out with the words that this share of its uses have, within this reach. */
const WRITTEN = { share: 0.7, reach: 3 };

export interface FoundPhrase {
  /** The ids of the words before the use and after it, in reading order. -1 is any word. */
  before: number[];
  after: number[];
  uses: number[];
}

/** Undefined where the use opens a sentence or stands among capitals, so that its capital says nothing. */
export function capitalOf({ marks }: Sample, use: number): boolean | undefined {
  if (!(marks[use] & MARKS.capital)) return false;
  return marks[use] & (MARKS.opening | AMID_CAPITALS) ? undefined : true;
}

const tallies = new Uint16Array(1 << 16);

/** Sorts a sample's uses into those that are free, and those that are set aside. */
export class SetAside {
  /** By use: 0 if it is free, or else one more than its reason's index. */
  readonly reasons: Uint8Array;
  readonly phrases: FoundPhrase[] = [];
  private isBegun = false;

  constructor(
    private readonly sample: Sample,
    private readonly unitOf: Int32Array,
    /** By word id: its share of the text. */
    private readonly rates: Float32Array,
    /** By cell. */
    private readonly capitalsTell: boolean[],
  ) {
    this.reasons = new Uint8Array(unitOf.length);
  }

  /** `sides` holds each side's uses. What is found on one is set aside on both. */
  find(sides: number[][]): void {
    if (!this.isBegun) this.findRepeats();
    this.isBegun = true;
    for (const uses of sides) this.findNames(uses);
    const candidates = sides.flatMap((uses) => this.fixedNeighbours(uses));
    for (const { offset, word } of candidates.sort((a, b) => b.share - a.share)) {
      const uses: number[] = [];
      for (let use = 0; use < this.reasons.length; use++)
        if (!this.reasons[use] && this.joined(use, offset) === word) uses.push(use);
      const units = new Set(uses.map((use) => this.unitOf[use]));
      if (uses.length < FIXED.uses || units.size < LEAST_DOCUMENTS) continue;
      for (const use of uses) this.reasons[use] = PHRASE;
      const [before, after] = [-1, 1].map((step) => this.written(uses, step, step * offset));
      this.phrases.push({ before: before.reverse(), after, uses });
    }
  }

  private findRepeats(): void {
    const { words } = this.sample;
    const runs = REPEAT.words + 1;
    const codes = new Int32Array(this.reasons.length * runs);
    const right = new Int32Array(runs);
    const mixed = (code: number, word: number): number => {
      const product = Math.imul(code ^ word, 0x9e3779b1);
      return product ^ (product >>> 15);
    };
    for (let use = 0, at = 0; use < this.reasons.length; use++, at += 2 * REACH) {
      let reach = 0;
      for (
        right[0] = 0x5bd1e995;
        reach < REPEAT.words && words[at + REACH + reach] !== EDGE;
        reach++
      )
        right[reach + 1] = mixed(right[reach], words[at + REACH + reach]);
      for (
        let taken = 0, left = 0x1b873593;
        taken < runs;
        left = mixed(left, words[at + taken++])
      ) {
        if (REPEAT.words - taken <= reach)
          tallies[(codes[use * runs + taken] = left ^ right[REPEAT.words - taken]) >>> 16]++;
        if (words[at + taken] === EDGE) break;
      }
    }
    // The tallies pool unlike runs, so they only say which are worth counting exactly.
    const likely: number[] = [];
    for (let at = 0; at < codes.length; at++)
      if (tallies[codes[at] >>> 16] >= REPEAT.uses && codes[at]) likely.push(at);
    for (let at = 0; at < codes.length; at++) tallies[codes[at] >>> 16] = 0;
    for (const same of groupBy(likely, (at) => codes[at]).values())
      if (same.length >= REPEAT.uses)
        for (const at of same) this.reasons[Math.floor(at / runs)] = REPEATED;
  }

  private findNames(uses: number[]): void {
    const { sample, unitOf, capitalsTell } = this;
    const told = uses.filter((use) => capitalsTell[sample.cells[unitOf[use]]]);
    const lead = told.reduce((sum, use) => {
      const capital = capitalOf(sample, use);
      return capital === undefined ? sum : sum + (capital ? 1 : -1);
    }, 0);
    // One that opens a sentence goes with the majority.
    for (const use of told) if (capitalOf(sample, use) ?? lead > 0) this.reasons[use] ||= NAME;
  }

  /** The word at an offset, unless punctuation parts it from the use. */
  private joined(use: number, offset: number): number {
    const parted = this.sample.marks[use] & (offset < 0 ? MARKS.pause : PAUSE_AFTER);
    return parted ? EDGE : wordBeside(this.sample, use, offset);
  }

  private fixedNeighbours(all: number[]): { offset: number; word: number; share: number }[] {
    const uses = all.filter((use) => !this.reasons[use] || this.reasons[use] === PHRASE);
    const least = Math.max(FIXED.uses, FIXED.share * uses.length);
    const found: { offset: number; word: number; share: number }[] = [];
    for (const offset of FIXED.offsets) {
      for (const use of uses) if (!this.reasons[use]) tallies[this.joined(use, offset)]++;
      for (const use of uses) {
        const word = this.joined(use, offset);
        const share = tallies[word] / uses.length;
        if (word < RARE && tallies[word] >= least && share >= FIXED.lift * this.rates[word])
          found.push({ offset, word, share });
        tallies[word] = 0;
      }
    }
    return found;
  }

  /** The phrase's words on one hand, nearest first. It has at least `least` of them. */
  private written(uses: number[], step: number, least: number): number[] {
    const words: number[] = [];
    for (let k = 1; k <= WRITTEN.reach; k++) {
      const [word, same] = [...groupBy(uses, (use) => this.joined(use, step * k))].reduce((a, b) =>
        b[1].length > a[1].length ? b : a,
      );
      const shared = word < RARE && same.length >= WRITTEN.share * uses.length;
      if (!shared && k > least) break;
      words.push(shared ? word : -1);
    }
    return words;
  }
}
