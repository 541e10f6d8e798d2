import { midYear } from "../../corpus/years";
import { InputError } from "../../ports/input-error";
import { type Calendar, type DatedCorpus, placeOf } from "./calendar";

/** The finest stretch of time in which words are counted: as a rule, one year that has texts. */
export interface Slot {
  /** The mean of its documents' dates. */
  time: number;
  documents: number;
  /** The share of its documents in each of the calendar's years. */
  profile: Float64Array;
}

const MOST_SLOTS = 128;
/** Counts go into shared studies, and those of a few lines alone would give the lines away. */
export const FEWEST_TOKENS = 500;

/** The slots in order of time, and for each document its slot or -1. */
export function slotsOf(
  { corpus, periodOf }: DatedCorpus,
  calendar: Calendar,
): { slots: Slot[]; slotOf: Int32Array } {
  const dated = corpus.documents
    .map(({ date, tokens }, index) => ({ index, date, tokens, time: midYear(date) }))
    .filter(({ index }) => periodOf[index] >= 0)
    .sort((a, b) => a.time - b.time);
  const times = [...new Set(dated.map(({ time }) => time))];
  let width = 1;
  const step = (time: number): number => Math.floor(time / width);
  while (new Set(times.map(step)).size > MOST_SLOTS) width++;

  const groups: (typeof dated)[] = [[]];
  let held = 0;
  let left = dated.reduce((sum, { tokens }) => sum + tokens, 0);
  dated.forEach((entry, index) => {
    if (Math.min(held, left) >= FEWEST_TOKENS && step(entry.time) > step(dated[index - 1].time)) {
      groups.push([]);
      held = 0;
    }
    groups.at(-1)!.push(entry);
    held += entry.tokens;
    left -= entry.tokens;
  });
  if (groups.length < 2)
    throw new InputError(
      `There is too little text to learn dates from: it takes ${FEWEST_TOKENS} words from each of two different times.`,
    );

  const slotOf = new Int32Array(corpus.documents.length).fill(-1);
  const slots = groups.map((group, slot) => {
    const profile = new Float64Array(calendar.years.length);
    for (const { index, date } of group) {
      slotOf[index] = slot;
      const { start, end } = placeOf(calendar, date);
      for (let year = start; year < end; year++) profile[year] += 1 / (end - start) / group.length;
    }
    const time = group.reduce((sum, entry) => sum + entry.time, 0) / group.length;
    return { time, documents: group.length, profile };
  });
  return { slots, slotOf };
}

/** Makes a function that adds to each value all the others, fading as exp(-distance / reach). */
export function smoother(times: number[], reach: number): (values: Float64Array) => Float64Array {
  const size = times.length;
  const fades = Float64Array.from(times, (time, i) =>
    i > 0 ? Math.exp((times[i - 1] - time) / reach) : 0,
  );
  const smoothed = new Float64Array(size);
  // The result is overwritten by the next call.
  return (values) => {
    let carried = 0;
    for (let i = 0; i < size; i++) smoothed[i] = carried = carried * fades[i] + values[i];
    carried = 0;
    for (let i = size - 1; i > 0; i--)
      smoothed[i - 1] += carried = (carried + values[i]) * fades[i];
    return smoothed;
  };
}
