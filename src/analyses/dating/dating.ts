import { InputError } from "../../ports/input-error";
import { type Calendar, type DateEstimate, estimateFrom, type Odds } from "./calendar";

/** `frequencies` is the default. `forest` is Lin et al.'s: averaged vectors and a random forest. */
export const CLASSIFIERS = ["frequencies", "forest"] as const;
export type Classifier = (typeof CLASSIFIERS)[number];

export interface Pull {
  word: string;
  /** From 0 to 1, against the text's strongest pull in either direction. */
  strength: number;
}

export interface Dating extends DateEstimate {
  classifier: Classifier;
  words: number;
  /** The words that the classifier has met before. */
  known: number;
  /** Strongest first. */
  earlier: Pull[];
  later: Pull[];
  /** Reasons to distrust this answer in particular. */
  cautions: string[];
}

/** A trained classifier, ready for texts. */
export interface Dater {
  classifier: Classifier;
  calendar: Calendar;
  knows(word: string): boolean;
  /** A word's pull is positive if towards later years. `foreign` is the probability of another kind of text. */
  date(words: string[]): { odds: Odds; foreign?: number; pulls: Map<string, number> };
}

const PULLS_SHOWN = 10;
const FEW_WORDS = 10;
const FAMILIAR_SHARE = 0.6;
const VAGUE_SHARE = 0.6;
/** From here, the share that lies on all years moves the ends of the range. */
const LIKELY_FOREIGN = 0.2;

export function dateWords(dater: Dater, words: string[]): Dating {
  const familiar = new Set([...new Set(words)].filter((word) => dater.knows(word)));
  const known = words.filter((word) => familiar.has(word)).length;
  if (known === 0)
    throw new InputError(
      "None of the text's words is known from the study, so it cannot be dated.",
    );

  const { odds, pulls, foreign = 0 } = dater.date(words);
  const ranked = [...pulls].sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const towards = (sign: number): Pull[] =>
    ranked
      .filter(([, pull]) => pull * sign > 0)
      .slice(0, PULLS_SHOWN)
      .map(([word, pull]) => ({ word, strength: Math.abs(pull / ranked[0][1]) }));

  const cautions: string[] = [];
  if (words.length < FEW_WORDS)
    cautions.push(`A text of under ${FEW_WORDS} words says very little about its date.`);
  if (known < FAMILIAR_SHARE * words.length)
    cautions.push(
      `Only ${Math.round((100 * known) / words.length)}% of the text's words are known from the study. If it is in another language or of another kind, the answer means little.`,
    );
  if (foreign > LIKELY_FOREIGN)
    cautions.push(
      "The text is less like the study's than most of its own passages are, so the range has been widened. It may be of another genre, or of a time that the study lacks.",
    );
  const estimate = estimateFrom(dater.calendar, odds, foreign);
  const { from, to } = estimate.interval;
  const { years } = dater.calendar;
  if (years.filter((year) => year >= from && year <= to).length > VAGUE_SHARE * years.length)
    cautions.push("The text fits most of the study's years, so the single year means little.");
  return {
    ...estimate,
    classifier: dater.classifier,
    words: words.length,
    known,
    earlier: towards(-1),
    later: towards(1),
    cautions,
  };
}
