import { BREAK, readChunk } from "../../corpus/corpus";
import type { Pool } from "../../ports/pool";
import type { Store } from "../../ports/store";
import type { OnProgress } from "../../ports/task";
import type { Calendar } from "./calendar";
import type { EpochJobs } from "./jobs";
import { type PiecedChunk, scan } from "./pieces";
import type { Row, TermTable } from "./term-table";
import { type Term, TermMatcher } from "./terms";

/** A level is a mean over slices of one size, so that it does not depend on how much text a year has. */
const SLICE = 500;

export interface Tally extends Row {
  part: number;
  counts: Float64Array;
  /** By term: the sum over slices of the square root of its count. */
  roots: Float64Array;
}

/** `isStopWord` is by word id. */
export async function tallyTerms(
  store: Store,
  chunks: PiecedChunk[],
  terms: number[][],
  isStopWord: Uint8Array,
): Promise<Tally[]> {
  const matcher = new TermMatcher(terms);
  const tallies = new Map<string, Tally & { slice: Uint16Array }>();
  const endSlice = ({ slice, counts, roots }: Tally & { slice: Uint16Array }): void => {
    for (let term = 0; term < slice.length; term++) {
      if (slice[term] === 0) continue;
      counts[term] += slice[term];
      roots[term] += Math.sqrt(slice[term]);
      slice[term] = 0;
    }
  };
  for (const { chunk, pieces } of chunks) {
    const tokens = await readChunk(store, chunk);
    for (const { date, part, start, end } of pieces) {
      const tally = tallies.get(`${date} ${part}`) ?? {
        ...{ date, part, words: 0, content: 0 },
        counts: new Float64Array(terms.length),
        roots: new Float64Array(terms.length),
        slice: new Uint16Array(terms.length),
      };
      tallies.set(`${date} ${part}`, tally);
      const count = (term: number): void => void tally.slice[term]++;
      for (let at = start; at < end; at++) {
        const word = tokens[at];
        if (word === BREAK) continue;
        if (!isStopWord[word]) tally.content++;
        matcher.forEachAt(tokens, at, end, count);
        if (++tally.words % SLICE === 0) endSlice(tally);
      }
    }
  }
  tallies.forEach(endSlice);
  return [...tallies.values()];
}

export interface Counting {
  pool: Pool<EpochJobs>;
  calendar: Calendar;
  chunks: PiecedChunk[];
  onProgress?: OnProgress;
}

export async function countTerms(
  { pool, calendar, chunks, onProgress }: Counting,
  terms: Term[],
  isStopWord: Uint8Array,
): Promise<TermTable> {
  const sums = new Map<string, Tally>();
  const add = (tally: Tally): void => {
    const sum = sums.get(`${tally.date} ${tally.part}`);
    if (!sum) return void sums.set(`${tally.date} ${tally.part}`, tally);
    sum.words += tally.words;
    sum.content += tally.content;
    tally.counts.forEach((count, term) => (sum.counts[term] += count));
    tally.roots.forEach((root, term) => (sum.roots[term] += root));
  };
  const words = terms.map((term) => term.words);
  await scan(
    pool,
    chunks,
    (lane, batch) => lane.tallyTerms(batch, words, isStopWord),
    (tallies) => tallies.forEach(add),
    { task: "Counting the terms", onProgress },
  );

  const tallies = [...sums.values()]
    .filter((tally) => tally.words > 0)
    .sort((a, b) => a.date - b.date || a.part - b.part);
  const counts = new Float64Array(terms.length * tallies.length);
  const levels = new Float32Array(counts.length);
  tallies.forEach((tally, row) => {
    for (let term = 0; term < terms.length; term++) {
      counts[term * tallies.length + row] = tally.counts[term];
      levels[term * tallies.length + row] = (tally.roots[term] * SLICE) / tally.words;
    }
  });
  return {
    terms: terms.map(({ label }) => label),
    dates: calendar.dates,
    coarse: calendar.coarse,
    rows: tallies.map(({ date, words, content }) => ({ date, words, content })),
    counts,
    levels,
  };
}
