import { InputError } from "../../../ports/input-error";
import type { OnProgress } from "../../../ports/task";
import { isCoarse } from "../calendar";
import type { TermTable } from "../term-table";
import {
  type Layout,
  layoutOf,
  type NgramFile,
  type OnYear,
  readNgrams,
  readTotals,
} from "./lines";

/** Google Books Ngram files, surveyed. */
export interface NgramSurvey {
  /** The years that have both counts and a total, in order, with their totals. */
  totals: [year: number, words: number][];
  /** Lower case, most used first, with each one's share of all the words. */
  commonest: [ngram: string, share: number][];
  notices: string[];
}

const SURVEYED = 3000;
/** Parts of speech and sentence marks, as in `war_NOUN` and `_START_`, count the same uses again. */
const TAGGED = /_(NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|START|END|ROOT)(_| |$)/;

export function ngramKey(ngram: string): string {
  return (TAGGED.test(ngram) ? ngram : ngram.toLowerCase()).normalize("NFC");
}

export interface NgramFiles {
  counts: NgramFile[];
  totals: NgramFile[];
  others: NgramFile[];
}

/** Tells the files apart by their first lines. */
export async function sortFiles(files: NgramFile[]): Promise<NgramFiles> {
  const layouts: (Layout | undefined)[] = [];
  for (const file of files) layouts.push(await layoutOf(file));
  const having = (layout?: Layout): NgramFile[] => files.filter((_, i) => layouts[i] === layout);
  const [older, newer, totals] = [having("2012"), having("2020"), having("totals")];
  if (older.length > 0 && newer.length > 0)
    throw new InputError(
      `${older[0].path} has the 2012 layout and ${newer[0].path} the 2020 one. The editions count different books, so use one of them.`,
    );
  const counts = [...older, ...newer];
  if (counts.length === 0)
    throw new InputError("None of the files holds Google Books n-grams with years and counts.");
  if (totals.length === 0)
    throw new InputError(
      'The n-grams need their edition\'s file of yearly totals, named like "totalcounts". Add it.',
    );
  return { counts, totals, others: having(undefined) };
}

async function readAll(
  files: NgramFile[],
  onNgram: (ngram: string) => OnYear | undefined,
  task: string,
  onProgress?: OnProgress,
): Promise<void> {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  let read = 0;
  const onRead = (bytes: number): void =>
    onProgress?.({ task, done: Math.min(1, (read += bytes) / size) });
  for (const file of files) await readNgrams(file, onNgram, onRead);
}

/** The editions end in different years, so the last year tells whose totals a file holds. */
async function matchingTotals(
  files: NgramFile[],
  lastYear: number,
): Promise<[string, Map<number, number>]> {
  const tables = await Promise.all(files.map(readTotals));
  const ends = tables.map((totals) => Math.max(...totals.keys()));
  const overshoot = ends.map((end) => (end >= lastYear - 1 ? Math.abs(end - lastYear) : Infinity));
  const best = overshoot.indexOf(Math.min(...overshoot));
  const olderCounts = lastYear >= 2008 && lastYear <= 2009 && ends[best] >= 2019;
  if (overshoot[best] === Infinity || olderCounts)
    throw new InputError(
      `The n-grams end in ${lastYear} and the totals in ${files[best].path} in ${ends[best]}, so they come from different editions. Use the totals that were published with the n-grams.`,
    );
  return [files[best].path, tables[best]];
}

/** Reads the files once for their years and their commonest n-grams, in bounded memory. */
export async function survey(files: NgramFiles, onProgress?: OnProgress): Promise<NgramSurvey> {
  const years = new Set<number>();
  let uses = new Map<string, { uses: number }>();
  const leaders = (): [string, { uses: number }][] =>
    [...uses].sort((a, b) => b[1].uses - a[1].uses).slice(0, SURVEYED);
  const onNgram = (ngram: string): OnYear | undefined => {
    if (TAGGED.test(ngram)) return;
    if (uses.size > 20 * SURVEYED) uses = new Map(leaders());
    // A copy, since a slice would keep its whole block of text in memory.
    const key = [...ngramKey(ngram)].join("");
    const own = uses.get(key) ?? { uses: 0 };
    uses.set(key, own);
    return (year, count) => {
      years.add(year);
      own.uses += count;
    };
  };
  await readAll(files.counts, onNgram, "Surveying the n-grams", onProgress);
  if (years.size === 0)
    throw new InputError("The files hold only n-grams tagged with parts of speech.");

  const [path, all] = await matchingTotals(files.totals, Math.max(...years));
  const totals = [...all].filter(([year]) => years.has(year)).sort((a, b) => a[0] - b[0]);
  if (totals.length === 0) throw new InputError(`${path} has no total for the n-grams' years.`);
  const words = totals.reduce((sum, [, count]) => sum + count, 0);
  const notices = files.others.map((file) => `${file.path} holds no n-grams, and was left out.`);
  if (files.totals.length > 1) notices.push(`The totals are those in ${path}, whose years match.`);
  return { totals, commonest: leaders().map(([ngram, own]) => [ngram, own.uses / words]), notices };
}

/** Streams the files for these terms' counts, in any letter case. */
export async function countNgrams(
  files: NgramFile[],
  { totals }: NgramSurvey,
  terms: string[],
  onProgress?: OnProgress,
): Promise<TermTable> {
  const termOf = new Map(terms.map((term, index) => [ngramKey(term), index]));
  const rowOf = new Map(totals.map(([year], row) => [year, row]));
  const counts = new Float64Array(terms.length * totals.length);
  const onNgram = (ngram: string): OnYear | undefined => {
    const term = termOf.get(ngramKey(ngram));
    if (term === undefined) return;
    return (year, uses) => {
      const row = rowOf.get(year);
      if (row !== undefined) counts[term * totals.length + row] += uses;
    };
  };
  await readAll(files, onNgram, "Counting the terms", onProgress);
  const dates = totals.map(([year]) => ({ from: year, to: year }));
  return {
    terms,
    dates,
    coarse: isCoarse(dates),
    rows: totals.map(([, words], date) => ({ date, words, content: words })),
    counts,
    levels: Float32Array.from(counts, (count, i) =>
      Math.sqrt(count / totals[i % totals.length][1]),
    ),
  };
}
