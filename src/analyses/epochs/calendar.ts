import { median } from "simple-statistics";
import { type Corpus, FEW_LINES } from "../../corpus/corpus";
import type { Selector } from "../../corpus/periods";
import { isWithin, midYear, type YearSpan } from "../../corpus/years";

/** The dates that a corpus can be observed at. */
export interface Calendar {
  /** In order of time, and not overlapping. */
  dates: YearSpan[];
  /** By date. */
  words: number[];
  coarse: boolean;
  /** By document: its date, or -1 if it is left out. */
  dateOf: Int32Array;
  /** Documents left out because they are dated more vaguely than those around them. */
  vague: number;
  /** Dates left out because a few lines are all that they have, where the others have far more. */
  thin: YearSpan[];
}

/** The share of the words that must be dated at least as finely as the timeline is. */
const DATED = 0.8;
/** Dates this many years apart, such as one file a decade, are coarse whatever they are called. */
const COARSE_STEP = 5;
const COARSE_WIDTH = 3;
/** A date is thin under `FEW_LINES` words and under this share of the median date's. */
const THIN = 1 / 20;

const width = ({ from, to }: YearSpan): number => to - from + 1;

export function isCoarse(dates: YearSpan[]): boolean {
  const steps = dates.slice(1).map((date, i) => midYear(date) - midYear(dates[i]));
  if (steps.length === 0) return false;
  return median(steps) >= COARSE_STEP || median(dates.map(width)) >= COARSE_WIDTH;
}

/** The finest dates that most of the text allows. */
export function calendarOf({ documents }: Corpus, isWanted: Selector): Calendar {
  const used = (index: number): boolean => isWanted(index) && documents.tokensOf(index) > 0;
  const spans = new Map<string, YearSpan & { words: number; date?: YearSpan }>();
  const keyOf = ({ from, to }: YearSpan): string => `${from} ${to}`;
  const keys = documents.lists.date.map(keyOf);
  documents.columns.date.forEach((date, index) => {
    if (!used(index)) return;
    const { from, to } = documents.dateOf(index);
    if (!spans.has(keys[date])) spans.set(keys[date], { from, to, words: 0 });
    spans.get(keys[date])!.words += documents.tokensOf(index);
  });

  const byWidth = [...spans.values()].sort((a, b) => width(a) - width(b) || a.from - b.from);
  let missing = DATED * byWidth.reduce((sum, { words }) => sum + words, 0);
  const typical = byWidth.find(({ words }) => (missing -= words) <= 0);
  const grain = typical ? width(typical) : 1;
  const isFine = (span: YearSpan): boolean => width(span) <= 1.5 * grain;

  // Widest first, so that a year joins the decade that holds it.
  const dates: YearSpan[] = [];
  for (const span of byWidth.filter(isFine).sort((a, b) => width(b) - width(a))) {
    span.date = dates.find((date) => isWithin(span, date));
    if (span.date) continue;
    const from = width(span) === 1 ? Math.floor(span.from / grain) * grain : span.from;
    const date = { from, to: width(span) === 1 ? from + grain - 1 : span.to };
    for (const other of dates)
      if (other.to < midYear(span)) date.from = Math.max(date.from, other.to + 1);
      else date.to = Math.min(date.to, other.from - 1);
    dates.push((span.date = date));
  }
  for (const span of byWidth.filter((span) => !isFine(span)))
    if (dates.every(({ from, to }) => to < span.from || from > span.to))
      dates.push((span.date = { from: span.from, to: span.to }));
  dates.sort((a, b) => a.from - b.from);

  // One use in a dozen words would outweigh every other year in a test.
  const sizes = new Map(dates.map((date) => [date, 0]));
  for (const { date, words } of byWidth) if (date) sizes.set(date, sizes.get(date)! + words);
  const least = dates.length > 0 ? Math.min(FEW_LINES, THIN * median([...sizes.values()])) : 0;
  const thin = dates.filter((date) => sizes.get(date)! < least);
  const kept = dates.filter((date) => !thin.includes(date));

  const indexOf = new Map(kept.map((date, index) => [date, index]));
  let vague = 0;
  const dateOf = new Int32Array(documents.columns.date).map((place, index) => {
    if (!used(index)) return -1;
    const date = spans.get(keys[place])?.date;
    if (!date) vague++;
    return (date && indexOf.get(date)) ?? -1;
  });
  const words = kept.map((date) => sizes.get(date)!);
  return { dates: kept, words, coarse: isCoarse(kept), dateOf, vague, thin };
}
