// Rearranges a corpus's counts in memory, so that a hundred null corpora cost one reading.
import { SEED } from "../src/analyses/epochs/analysis";
import { jointCuts } from "../src/analyses/epochs/boundaries/joint";
import { calendarOf } from "../src/analyses/epochs/calendar";
import { countTerms, PARTS } from "../src/analyses/epochs/count-terms";
import { firstRows, inParts, regroup, type TermTable } from "../src/analyses/epochs/term-table";
import { defaultTerms } from "../src/analyses/epochs/terms";
import { type Boundary, boundaryKind } from "../src/analyses/epochs/timeline";
import { stopWordsFor } from "../src/corpus/words/stop-words";
import { range } from "../src/numeric/indices";
import { type Random, shuffle } from "../src/numeric/random";
import type { OpenStudy } from "../src/study/open-study";

/** Passages are longer than this where a corpus would have too many. */
const PASSAGE_WORDS = 1000;
const MOST_PASSAGES = 5000;

/** What the default procedure reports for a table. */
export function boundariesOf(table: TermTable): Pick<Boundary, "year" | "kind">[] {
  const cuts = jointCuts(table, SEED);
  return cuts.options[cuts.supported].map((date) => ({
    year: table.dates[date].from,
    kind: boundaryKind(cuts, date),
  }));
}

/** The default terms' counts, with a row for each passage and for each year. */
export async function passageTable(
  study: OpenStudy,
): Promise<{ passages: TermTable; years: TermTable }> {
  const corpus = await study.corpus();
  const { has } = await stopWordsFor(corpus.words);
  const calendar = calendarOf(corpus, () => true);
  const size = Math.max(
    PASSAGE_WORDS,
    corpus.counts.reduce((sum, n) => sum + n, 0) / MOST_PASSAGES,
  );
  const text = await study.text();
  const terms = defaultTerms(corpus.words, has);
  const passages = await countTerms(text, calendar, {
    terms: terms.map((word) => study.query(text, word)),
    stopWords: Uint8Array.from(corpus.words, (word) => Number(has(word))),
    partsOf: (words) => Math.ceil(words / size),
  });
  return { passages, years: inParts(passages, 1) };
}

export function shuffledYears(years: TermTable, random: Random): TermTable {
  const order = shuffle(range(0, years.rows.length), random);
  return regroup(
    years,
    order.map((row, date) => ({ date, rows: [row] })),
  );
}

/** Deals runs of consecutive passages into the years, each of which gets as many as it had. */
export function dealt(passages: TermTable, length: number, random: Random): TermTable {
  const count = passages.rows.length;
  const order = shuffle(range(0, Math.ceil(count / length)), random).flatMap((run) =>
    range(run * length, Math.min(count, (run + 1) * length)),
  );
  const firsts = firstRows(passages);
  return regroup(
    passages,
    passages.dates.map((_, date) => ({ date, rows: order.slice(firsts[date], firsts[date + 1]) })),
  );
}

/** The table that one file for each decade would give. */
export function asDecadeFiles(passages: TermTable): TermTable {
  const decadeOf = (date: number): number => Math.floor(passages.dates[date].from / 10) * 10;
  const starts = [...new Set(passages.dates.map((_, date) => decadeOf(date)))];
  const rows = passages.rows.map((row) => ({ ...row, date: starts.indexOf(decadeOf(row.date)) }));
  const dates = starts.map((from) => ({ from, to: from + 9 }));
  return inParts({ ...passages, dates, rows, coarse: true }, PARTS);
}
