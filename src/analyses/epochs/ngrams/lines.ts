import { type Chunks, chunksOf, peek, type Seekable } from "../../../corpus/read/sources/chunks";
import { linesOf, textOf } from "../../../corpus/read/sources/decode";
import { gunzip } from "../../../corpus/read/sources/gzip";
import { FileError } from "../../../corpus/read/sources/problem";
import { InputError } from "../../../ports/input-error";

export interface NgramFile extends Seekable {
  path: string;
}

/**
 * 2012 has a line for each n-gram and year: `war⇥1914⇥uses⇥books` (2009 adds pages before books).
 * 2020 has a line for each n-gram: `war⇥1914,uses,books⇥1915,uses,books…`.
 * Totals are `year,words,pages,books`, with tabs or line ends between years.
 */
export type Layout = "2012" | "2020" | "totals";

const LAYOUTS: [Layout, RegExp][] = [
  ["totals", /^\s*\d{4}(,\d+){3}(\s|$)/],
  ["2012", /^\S+( \S+){0,4}\t\d{4}(\t\d+){2,3}\s*$/],
  ["2020", /^\S+( \S+){0,4}\t\d{4},\d+,\d+(\s|$)/],
];
const LINES_SNIFFED = 3;

/** A file's lines, a batch at a time. `onRead` hears of the bytes taken from the file. */
async function* fileLines(
  file: NgramFile,
  onRead?: (bytes: number) => void,
): AsyncGenerator<string[]> {
  async function* open(): Chunks {
    for await (const chunk of chunksOf(file)) {
      onRead?.(chunk.length);
      yield chunk;
    }
  }
  try {
    const { head } = await peek(chunksOf({ ...file, size: Math.min(2, file.size) }), 2);
    yield* linesOf(textOf(head[0] === 0x1f && head[1] === 0x8b ? gunzip(open) : open()));
  } catch (error) {
    throw error instanceof FileError ? new InputError(`${file.path}: ${error.message}`) : error;
  }
}

/** Undefined for any other kind of file. One line of titles may come first. */
export async function layoutOf(file: NgramFile): Promise<Layout | undefined> {
  const head: string[] = [];
  try {
    for await (const lines of fileLines(file)) {
      head.push(...lines.filter((line) => line.trim()).slice(0, LINES_SNIFFED));
      if (head.length >= LINES_SNIFFED) break;
    }
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const body = head.length > 1 ? head.slice(1) : head;
  return LAYOUTS.find(([, form]) => body.length > 0 && body.every((line) => form.test(line)))?.[0];
}

/** The words printed in each year. */
export async function readTotals(file: NgramFile): Promise<Map<number, number>> {
  const totals = new Map<number, number>();
  for await (const lines of fileLines(file))
    for (const line of lines)
      for (const [, year, words] of line.matchAll(/(?:^|\s)(\d{4}),(\d+),\d+,\d+/g))
        if (Number(words) > 0) totals.set(Number(year), Number(words));
  return totals;
}

export type OnYear = (year: number, uses: number) => void;

/** Streams a file of either layout. `onNgram` says what to do with an n-gram's years, if anything. */
export async function readNgrams(
  file: NgramFile,
  onNgram: (ngram: string) => OnYear | undefined,
  onRead: (bytes: number) => void,
): Promise<void> {
  let current: string | undefined;
  let onYear: OnYear | undefined;
  let number = 0;
  for await (const lines of fileLines(file, onRead))
    for (const line of lines) {
      number++;
      const tab = line.indexOf("\t");
      const fault = (): InputError =>
        new InputError(`${file.path}: Line ${number} is not an n-gram with its years and counts.`);
      if (!(line[tab + 1] <= "9" && line[tab + 1] >= "0" && tab > 0)) {
        if (number === 1 || !line.trim()) continue;
        throw fault();
      }
      if (tab !== current?.length || !line.startsWith(current))
        onYear = onNgram((current = line.slice(0, tab)));
      if (!onYear) continue;
      const rest = line.slice(tab + 1).trimEnd();
      const records = rest.includes(",") ? rest.split("\t") : [rest];
      for (const record of records) {
        const fields = /^(\d{1,4})[\t,](\d+)[\t,]\d/.exec(record);
        if (!fields) throw fault();
        onYear(Number(fields[1]), Number(fields[2]));
      }
    }
}
