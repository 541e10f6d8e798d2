import { type Options, parse } from "csv-parse/browser/esm/sync";
import { LIMITS } from "../../limits";
import type { Chunks } from "../sources/chunks";
import { textOf } from "../sources/decode";
import { extensionOf } from "../sources/paths";
import { findHeader, modeOf, type Row } from "./columns";
import { QuoteError, type Quoting, RowSplitter } from "./csv-rows";
import type { Findings, Source, TextSink } from "./format";
import { isEmpty, readTable } from "./table";

/** Characters. Rows that are soon done with cost the garbage collector nothing. */
const BATCH = 1 << 14;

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
    const rows = parse(opening, { ...options, skip_empty_lines: true });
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

async function* rowsOf(texts: AsyncIterable<string>, splitter: RowSplitter): AsyncGenerator<Row[]> {
  for await (const text of texts)
    for (let at = 0; at < text.length; at += BATCH) yield splitter.take(text.slice(at, at + BATCH));
  yield splitter.take();
}

async function countRows(batches: AsyncIterable<Row[]>): Promise<number> {
  let count = 0;
  for await (const rows of batches) {
    for (const row of rows) count += Number(!isEmpty(row));
    if (count > LIMITS.documents * 1.1) break;
  }
  return count;
}

export async function readCsv(source: Source, sink: TextSink): Promise<Findings> {
  const separator = findSeparator(source);
  const read = (chunks: Chunks, quoting: Quoting): Promise<Findings> => {
    const rowsIn = (chunks: Chunks): AsyncGenerator<Row[]> =>
      rowsOf(textOf(chunks, source.choices.encoding), new RowSplitter(separator, quoting));
    const count = (): Promise<number> => countRows(rowsIn(source.reopen()));
    return readTable({ rows: rowsIn(chunks), count, separator }, source, sink);
  };
  if (separator !== "\t") return read(source.chunks, "loose");
  return read(source.chunks, "strict").catch((error: unknown) => {
    if (!(error instanceof QuoteError)) throw error;
    // Many programs write tab-separated text with its quotation marks as they stand.
    return read(source.restart(), "none");
  });
}
