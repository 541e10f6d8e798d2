import { mean, median } from "simple-statistics";
import type { DocumentDate } from "../../corpus/corpus";
import { midYear } from "../../corpus/years";
import { type Calendar, estimateFrom, type Odds } from "./calendar";

/** A passage dated by something that learnt nothing from its work. */
export interface Trial {
  work: number;
  length: number;
  date: DocumentDate;
  period: number;
  odds: Odds;
  foreign?: number;
}

/** How passages of `shortest` to `longest` words fared. */
export interface AccuracyBand {
  shortest: number;
  longest: number;
  passages: number;
  /** The share whose likeliest period was the right one. */
  rightPeriod: number;
  /** The mean probability given to the likeliest period. If honest, it is near `rightPeriod`. */
  confidence: number;
  /** Years from the answer to the middle of the true date. */
  meanError: number;
  /** The share of true dates inside the stated interval. */
  coverage: number;
  /** What always naming the commonest period, and the median year, would score. */
  guess: { rightPeriod: number; meanError: number };
}

export interface Accuracy {
  /** `parts` where most periods are a single file, so that only parts of it could be held out. */
  heldOut: "documents" | "parts";
  works: number;
  bands: AccuracyBand[];
}

const BAND_STARTS = [1, 50, 250, Infinity];

export function measureAccuracy(calendar: Calendar, trials: Trial[], parts: boolean): Accuracy {
  const bands = BAND_STARTS.slice(1)
    .map((end, band) => trials.filter(({ length }) => length >= BAND_STARTS[band] && length < end))
    .filter((band) => band.length > 0);
  return {
    heldOut: parts ? "parts" : "documents",
    works: new Set(trials.map(({ work }) => work)).size,
    bands: bands.map((band) => measureBand(calendar, band)),
  };
}

function measureBand(calendar: Calendar, trials: Trial[]): AccuracyBand {
  const middle = median(trials.map(({ date }) => midYear(date)));
  const results = trials.map(({ date, period, odds, foreign }) => {
    const { year, interval, periods } = estimateFrom(calendar, odds, foreign);
    const probabilities = periods.map(({ probability }) => probability);
    const confidence = Math.max(...probabilities);
    const overlap = Math.min(date.to, interval.to) - Math.max(date.from, interval.from) + 1;
    return {
      right: Number(probabilities.indexOf(confidence) === period),
      confidence,
      error: Math.abs(year - midYear(date)),
      covered: Math.max(0, overlap) / (date.to - date.from + 1),
      guessError: Math.abs(middle - midYear(date)),
    };
  });
  const average = (name: keyof (typeof results)[number]): number =>
    mean(results.map((result) => result[name]));
  const lengths = trials.map(({ length }) => length);
  const sizes = calendar.periods.map((_, i) => trials.filter(({ period }) => period === i).length);
  return {
    shortest: Math.min(...lengths),
    longest: Math.max(...lengths),
    passages: trials.length,
    rightPeriod: average("right"),
    confidence: average("confidence"),
    meanError: average("error"),
    coverage: average("covered"),
    guess: { rightPeriod: Math.max(...sizes) / trials.length, meanError: average("guessError") },
  };
}

/** The band that speaks for a text of this length. */
export function bandFor({ bands }: Accuracy, length: number): AccuracyBand | undefined {
  return bands.findLast(({ shortest }) => shortest <= length) ?? bands[0];
}
