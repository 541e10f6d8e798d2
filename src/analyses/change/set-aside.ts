import { AMID_CAPITALS, PAUSE_AFTER } from "../../corpus/text/contexts";
import { MARKS } from "../../corpus/words/layout";
import { groupBy } from "../../numeric/indices";
import { EDGE, RARE, type Sample, wordBeside } from "../contexts/sample";
import type { Calibration } from "./calibration";
import { LEAST_DOCUMENTS } from "./comparison";
import { repeatedUses } from "./repeats";

/** Why a use says nothing about the word's own meaning. */
export const REASONS = ["repeated", "name", "phrase"] as const;
export type Reason = (typeof REASONS)[number];
const [REPEATED, NAME, PHRASE] = [1, 2, 3];

/** A neighbour is fixed if it has one place in so many uses, at so many times its usual rate. */
const FIXED = { uses: 4, lift: 30 };
/** A function word, as in "an instant", makes a phrase only if it has this share of a side's uses. */
const FUNCTION_SHARE = 0.4;
const PHRASES: Fixity = { share: 0.1, offsets: [1, -1, 2, -2], parted: false };
const VARIANTS: Fixity = { ...PHRASES, share: 0.3 };
/** As in "the envy of the world", whose nearer words are too common to tell. */
const IDIOMS: Fixity = { ...VARIANTS, offsets: [3, -3] };
const FORMULAS: Fixity = { share: 0.25, offsets: [1, -1], parted: true };
/** A phrase is written out with the words that this share of its uses have, within this reach. */
const WRITTEN = { share: 0.7, reach: 3 };

interface Fixity {
  /** Of a side's uses. */
  share: number;
  offsets: number[];
  /** Whether punctuation stands between the use and its neighbour. */
  parted: boolean;
}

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

/** By word id, and all zero between uses. */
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
    private readonly words: Pick<Calibration, "rates" | "cues">,
    /** By cell. */
    private readonly capitalsTell: boolean[],
  ) {
    this.reasons = new Uint8Array(unitOf.length);
  }

  /** `sides` holds each side's uses. What is found on one is set aside on both. */
  find(sides: number[][]): void {
    if (!this.isBegun) for (const use of repeatedUses(this.sample)) this.reasons[use] = REPEATED;
    this.isBegun = true;
    for (const uses of sides) this.findNames(uses);
    const ordinary = sides.map((uses) =>
      uses.filter((use) => (this.reasons[use] || PHRASE) === PHRASE),
    );
    this.findPhrases(ordinary, PHRASES);
    this.findPhrases(ordinary, IDIOMS);
    // Where phrases took most of a side, the rest are often their variants.
    const rest = ordinary.map((uses) => uses.filter((use) => !this.reasons[use]));
    this.findPhrases(
      rest.filter((uses, side) => uses.length < ordinary[side].length / 2),
      VARIANTS,
    );
    // As in a label, or a word that a stray mark has broken. No query could find these as phrases.
    this.takeFixed(rest, FORMULAS, REPEATED);
  }

  private findPhrases(sides: number[][], rule: Fixity): void {
    for (const { offset, uses } of this.takeFixed(sides, rule, PHRASE)) {
      const [before, after] = [-1, 1].map((step) => this.written(uses, step, step * offset));
      this.phrases.push({ before: before.reverse(), after, uses });
    }
  }

  /** Sets aside the uses that have a fixed neighbour, the commonest first. */
  private takeFixed(
    sides: number[][],
    rule: Fixity,
    reason: number,
  ): { offset: number; uses: number[] }[] {
    const candidates = sides.flatMap((uses) => this.fixedNeighbours(uses, rule));
    return candidates
      .sort((a, b) => b.share - a.share)
      .flatMap(({ offset, word }) => {
        const uses: number[] = [];
        for (let use = 0; use < this.reasons.length; use++)
          if (!this.reasons[use] && this.neighbour(use, offset, rule.parted) === word)
            uses.push(use);
        const units = new Set(uses.map((use) => this.unitOf[use]));
        if (uses.length < FIXED.uses || units.size < LEAST_DOCUMENTS) return [];
        for (const use of uses) this.reasons[use] = reason;
        return { offset, uses };
      });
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

  /** The word at an offset, if punctuation parts it from the use, or does not, as is wanted. */
  private neighbour(use: number, offset: number, parted = false): number {
    const mark = this.sample.marks[use] & (offset < 0 ? MARKS.pause : PAUSE_AFTER);
    return mark > 0 === parted ? wordBeside(this.sample, use, offset) : EDGE;
  }

  private fixedNeighbours(
    uses: number[],
    rule: Fixity,
  ): { offset: number; word: number; share: number }[] {
    const { rates, cues } = this.words;
    const least = Math.max(FIXED.uses, rule.share * uses.length);
    const found: { offset: number; word: number; share: number }[] = [];
    for (const offset of rule.offsets) {
      for (const use of uses)
        if (!this.reasons[use]) tallies[this.neighbour(use, offset, rule.parted)]++;
      for (const use of uses) {
        const word = this.neighbour(use, offset, rule.parted);
        const share = tallies[word] / uses.length;
        if (
          word < RARE &&
          tallies[word] >= least &&
          share >= FIXED.lift * rates[word] &&
          (!cues[word] || share >= FUNCTION_SHARE)
        )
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
      const [word, same] = [...groupBy(uses, (use) => this.neighbour(use, step * k))].reduce(
        (a, b) => (b[1].length > a[1].length ? b : a),
      );
      const shared = word < RARE && same.length >= WRITTEN.share * uses.length;
      if (!shared && k > least) break;
      words.push(shared ? word : -1);
    }
    return words;
  }
}
