import { CsvError, type Options, parse } from "csv-parse/browser/esm";
import { parse as parseWhole } from "csv-parse/browser/esm/sync";
import { LIMITS } from "../../limits";
import type { Chunks } from "../sources/chunks";
import { textOf } from "../sources/decode";
import { extensionOf } from "../sources/paths";
import { FileError } from "../sources/problem";
import { findHeader, modeOf, type Row } from "./columns";
import type { Findings, Source, TextSink } from "./format";
import { readTable } from "./table";

const LOOSE: Options = { relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };

/** The separator that gives a header of short names, and the most rows as wide as that header. */
function findSeparator({ opening, path }: Source): string {
  const declared = /^sep=(.)\r?\n/i.exec(opening)?.[1];
  if (declared) return declared;
  const score = (delimiter: string): number => {
    const options = {
      ...LOOSE,
      delimiter,
      relax_quotes: true,
      skip_records_with_error: true,
      to: 60,
    };
    const rows = parseWhole(opening, { ...options, skip_empty_lines: true });
    if (rows.length === 0 || modeOf(rows.map((row) => row.length)) > 1000) return 0;
    const { columns, start } = findHeader(rows);
    if (columns.length < 2) return 0;
    const even = rows.filter((row) => row.length === columns.length).length / rows.length;
    return even + (start > 0 && rows[start - 1].length > 1 ? 1 : 0);
  };
  const separators = extensionOf(path) === "csv" ? [",", ";", "\t", "|"] : ["\t", ",", ";", "|"];
  const scores = separators.map(score);
  return separators[scores.indexOf(Math.max(...scores))];
}

async function* rowsOf(texts: AsyncIterable<string>, options: Options): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  const parser = parse({
    ...LOOSE,
    ...options,
    max_record_size: LIMITS.row,
    on_record: (row: Row) => void rows.push(row),
  });
  const failed = new Promise<never>((_, reject) => parser.on("error", reject));
  failed.catch(() => undefined);
  const step = (act: (done: () => void) => void): Promise<void> =>
    Promise.race([failed, new Promise<void>((done) => act(() => done()))]);
  for await (const text of texts) {
    if (text) await step((done) => parser.write(text, done));
    yield rows.splice(0);
  }
  await step((done) => parser.on("end", done).resume().end());
  yield rows;
}

/** The rows that hold anything, found by their quotation marks and line ends alone. */
async function countRows(
  texts: AsyncIterable<string>,
  delimiter: string,
  hasQuotes: boolean,
): Promise<number> {
  const [separator, quote] = [delimiter.charCodeAt(0), hasQuotes ? 34 : -1];
  let [rows, isQuoted, mayOpen, isFilled] = [0, false, true, false];
  for await (const text of texts) {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === quote && (isQuoted || mayOpen)) [isQuoted, mayOpen] = [!isQuoted, true];
      else if (!isQuoted && (code === 10 || code === 13)) {
        rows += Number(isFilled);
        isFilled = false;
        mayOpen = true;
      } else if (code > 32 || code === separator) {
        mayOpen = !isQuoted && code === separator;
        isFilled ||= code !== separator;
      }
    }
    if (rows > LIMITS.documents * 1.1) break;
  }
  return rows + Number(isFilled);
}

export async function readCsv(source: Source, sink: TextSink): Promise<Findings> {
  const delimiter = findSeparator(source);
  const read = (chunks: Chunks, options: Options): Promise<Findings> => {
    const rows = rowsOf(textOf(chunks, source.choices.encoding), { delimiter, ...options });
    const count = (): Promise<number> =>
      countRows(
        textOf(source.reopen(), source.choices.encoding),
        delimiter,
        options.quote !== false,
      );
    return readTable({ rows, count, separator: delimiter }, source, sink);
  };
  try {
    return await read(source.chunks, delimiter === "\t" ? {} : { relax_quotes: true, ltrim: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // Many programs write tab-separated text with its quotation marks as they stand.
    if (delimiter === "\t") return read(source.restart(), { quote: false });
    if (error.code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    throw new FileError(`A quotation mark in row ${Number(error.records) + 1} is never closed.`);
  }
}
