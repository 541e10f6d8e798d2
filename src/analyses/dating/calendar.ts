import type { Corpus, DocumentDate } from "../../corpus/corpus";
import type { Period, Periods } from "../../corpus/periods";
import { InputError } from "../../ports/input-error";

/** What a dater learns from. */
export interface DatedCorpus extends Periods {
  corpus: Corpus;
}

/** The answers that a dater can give. */
export interface Calendar {
  periods: Period[];
  /** Ascending: the years of the periods, from the earliest document to the latest. */
  years: number[];
}

/** A probability for each of a calendar's years. */
export type Odds = Float64Array;

export interface DateEstimate {
  /** The best single guess. */
  year: number;
  /** The central years that hold `INTERVAL` of the probability, or a little more. */
  interval: { from: number; to: number };
  periods: { period: string; from: number; to: number; probability: number }[];
  years: { year: number; probability: number }[];
}

export const INTERVAL = 0.8;
/** The quantiles among which the best guess is sought. All lie inside the interval. */
const CANDIDATES = Array.from({ length: 31 }, (_, step) => 0.125 + step * 0.025);

export function calendarOf({ corpus, periods, periodOf }: DatedCorpus): Calendar {
  if (periods.length < 2)
    throw new InputError("Dating needs texts from two periods or more. Try shorter periods.");
  let [first, last] = [Infinity, -Infinity];
  corpus.documents.forEach(({ date }, index) => {
    if (periodOf[index] < 0) return;
    [first, last] = [Math.min(first, date.from), Math.max(last, date.to)];
  });
  const years = periods
    .flatMap(({ from, to }) => Array.from({ length: to - from + 1 }, (_, index) => from + index))
    .filter((year) => year >= first && year <= last);
  return { periods, years };
}

/** The indices of the calendar's years that a date covers, `end` excluded. */
export function placeOf({ years }: Calendar, date: DocumentDate): { start: number; end: number } {
  return {
    start: years.findIndex((year) => year >= date.from),
    end: years.findLastIndex((year) => year <= date.to) + 1,
  };
}

export function probabilityOf(calendar: Calendar, odds: Odds, date: DocumentDate): number {
  const { start, end } = placeOf(calendar, date);
  return start < 0 ? 0 : odds.subarray(start, end).reduce((sum, value) => sum + value, 0);
}

/** The least expected root of the error. The median would often fall between two likely times. */
function bestGuess({ years }: Calendar, odds: Odds, candidates: number[]): number {
  const distinct = [...new Set(candidates)];
  const risks = distinct.map((guess) => {
    let risk = 0;
    for (let i = 0; i < odds.length; i++) risk += odds[i] * Math.sqrt(Math.abs(years[i] - guess));
    return risk;
  });
  return distinct[risks.indexOf(Math.min(...risks))];
}

/**
 * The study cannot date a foreign text, so that share of the probability lies on all years alike. It
 * only widens the range, since it would otherwise draw every answer to the middle of the calendar.
 */
export function estimateFrom(calendar: Calendar, own: Odds, foreign = 0): DateEstimate {
  const odds = own.map((probability) => (1 - foreign) * probability + foreign / own.length);
  const quantile = (of: Odds, share: number): number => {
    let below = 0;
    return calendar.years[of.findIndex((value) => (below += value) >= share)];
  };
  const ends = (share: number): number[] => [own, odds].map((of) => quantile(of, share));
  return {
    year: bestGuess(
      calendar,
      own,
      CANDIDATES.map((share) => quantile(own, share)),
    ),
    interval: {
      from: Math.min(...ends((1 - INTERVAL) / 2)),
      to: Math.max(...ends((1 + INTERVAL) / 2)),
    },
    periods: calendar.periods.map((period) => ({
      period: period.label,
      from: period.from,
      to: period.to,
      probability: Math.min(1, probabilityOf(calendar, odds, period)),
    })),
    years: calendar.years.map((year, index) => ({ year, probability: odds[index] })),
  };
}
