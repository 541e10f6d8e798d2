import type { Corpus } from "../../corpus/corpus";
import { lengthsOf, partition, type Partition } from "../../corpus/text/partition";
import type { ResolvedQuery } from "../../corpus/text/query";
import type { Text } from "../../corpus/text/text";
import { groupBy, range } from "../../numeric/indices";
import { stepOf, type Task } from "../../ports/task";
import type { Calendar } from "./calendar";
import type { Row, TermTable } from "./term-table";

/** Where dates are coarse, the tests compare this many parts of each. */
export const PARTS = 10;
/** With this many documents, a date's parts are made of whole ones, which are independent. */
const WHOLE_DOCUMENTS = 4;
/** A level is a mean over slices of one size, so that it does not depend on how much text a year has. */
const SLICE = 500;

/** Each date's text, in order, as so many groups of like size. `firsts` has each date's first group. */
function cutDates(corpus: Corpus, { dates, dateOf }: Calendar, firsts: number[]): Partition {
  const partsAt = (document: number): number =>
    firsts[dateOf[document] + 1] - firsts[dateOf[document]];
  const lengths = lengthsOf(corpus);
  const totals = dates.map(() => ({ length: 0, documents: 0 }));
  const starts = lengths.map((length, document) => {
    const total = totals[dateOf[document]];
    if (!total) return 0;
    total.documents++;
    return (total.length += length) - length;
  });
  const isCut = (document: number): boolean =>
    totals[dateOf[document]]?.documents < WHOLE_DOCUMENTS;
  const sizeAt = (document: number): number =>
    Math.ceil(totals[dateOf[document]].length / partsAt(document));
  return partition(corpus, {
    cuts: (document, length) =>
      range(1, isCut(document) ? partsAt(document) : 0)
        .map((part) => part * sizeAt(document) - starts[document])
        .filter((offset) => offset > 0 && offset < length),
    group(document, offset) {
      if (dateOf[document] < 0) return -1;
      const place = starts[document] + (isCut(document) ? offset : lengths[document] / 2);
      return firsts[dateOf[document]] + Math.floor(place / sizeAt(document));
    },
  });
}

export interface TermCounting {
  terms: ResolvedQuery[];
  /** By word: 1 for a stop word. */
  stopWords: Uint8Array;
  /** The rows that a date of so many words has. */
  partsOf?(words: number): number;
}

export async function countTerms(
  text: Text,
  calendar: Calendar,
  { terms, stopWords, partsOf = () => (calendar.coarse ? PARTS : 1) }: TermCounting,
  task: Task = {},
): Promise<TermTable> {
  const { dates, coarse } = calendar;
  const firsts = [0];
  for (const words of calendar.words) firsts.push(firsts.at(-1)! + partsOf(words));
  const units = cutDates(text.corpus, calendar, firsts);
  const groups = firsts[dates.length];

  // Terms with one NEAR, or with none, share a pass.
  const passes = [...groupBy(terms.keys(), (at) => JSON.stringify(terms[at].near)).values()];
  const columns: { uses: number[]; roots: number[] }[] = [];
  let sizes: Omit<Row, "date">[] = [];
  for (const [pass, alike] of passes.entries()) {
    const of = { targets: alike.map((at) => terms[at].target), near: terms[alike[0]].near };
    const step = stepOf(task, pass / passes.length, (pass + 1) / passes.length);
    const found = await text.count(units, groups, { of, slice: SLICE, flags: stopWords }, step);
    sizes = found.map(({ words, flagged }) => ({ words, content: words - flagged }));
    alike.forEach((column, target) => {
      const [uses, roots] = (["uses", "roots"] as const).map((name) =>
        found.map((counts) => counts[name][target]),
      );
      columns[column] = { uses, roots };
    });
  }

  const filled = range(0, groups).filter((group) => sizes[group]?.words > 0);
  return {
    terms: terms.map(({ label }) => label),
    dates,
    coarse,
    rows: filled.map((group) => ({
      date: firsts.findLastIndex((first) => first <= group),
      ...sizes[group],
    })),
    counts: Float64Array.from(columns.flatMap(({ uses }) => filled.map((group) => uses[group]))),
    levels: Float32Array.from(
      columns.flatMap(({ roots }) =>
        filled.map((group) => (roots[group] * SLICE) / sizes[group].words),
      ),
    ),
  };
}
