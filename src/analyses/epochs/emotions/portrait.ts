import { isWithin, type YearSpan } from "../../../corpus/years";
import { SEED } from "../analysis";
import type { Term } from "../terms";
import { type Blueprint, blueprintOf, sharesOf } from "./blueprints";
import { type Accuracy, assign, type Assignment, crossValidate } from "./characterisation";
import {
  addUses,
  type EmotionCounts,
  EmotionFinder,
  type EmotionTerm,
  noUses,
} from "./count-emotions";

/** The emotions of a timeline. */
export interface Portrait {
  byDate: Blueprint[];
  byEpoch: Blueprint[];
  accuracy: Accuracy | null;
}

export function portraitOf(counts: EmotionCounts, epochs: YearSpan[]): Portrait {
  const shown = counts.dates.filter((date) => epochs.some((epoch) => isWithin(date, epoch)));
  return {
    byDate: shown.map((date) => blueprintOf(counts, date)),
    byEpoch: epochs.map((epoch) => blueprintOf(counts, epoch)),
    accuracy: crossValidate(counts, epochs, SEED),
  };
}

export interface Placement extends Assignment {
  /** How many emotion words it rests on. */
  words: number;
}

/** The epoch whose blueprint a text's emotion words fit best. Null if it has none. */
export function placeSample(
  tokens: Uint32Array,
  entries: EmotionTerm[],
  near: Term[] | undefined,
  epochs: Blueprint[],
): Placement | null {
  const uses = noUses();
  let words = 0;
  new EmotionFinder(entries, near).find(tokens, 0, tokens.length, (entry) => {
    words++;
    addUses(uses, entries[entry].tags, 1);
  });
  const shares = sharesOf(uses);
  return (
    shares && {
      words,
      ...assign(
        shares,
        epochs.map((epoch) => epoch.shares),
      ),
    }
  );
}
