import { LIMITS } from "../../limits";
import { type Description, type Facets, isFacet } from "../catalogue";
import { fromSerial, parseDate } from "../dates/written-date";
import { storable } from "../sources/decode";
import { FileError } from "../sources/problem";
import { chooseColumns, findHeader, isTextHeading, type Row } from "./columns";
import type { Findings, Source, TextSink } from "./format";

export interface Table {
  /** In batches. Empty rows count, so that rows are numbered as in a spreadsheet. */
  rows: AsyncIterable<Row[]> | Row[][];
  /** Given if the rows have no header among them. */
  columns?: string[];
  /** What parts the cells, if a text might hold it unquoted. */
  separator?: string;
  /** What to call a row. */
  unit?: string;
  /** A sheet's name, which dates its rows if it is a date and they have none. */
  sheet?: string;
  /** Whether a column holds texts only if its heading says so. */
  needsHeading?: boolean;
}

const SAMPLE_ROWS = 300;
const MOST_COLUMNS = 1000;
const HTML = /<\/(?:p|div|span|a|b|i|em|strong)>|<br ?\/?>|&(?:amp|nbsp|quot|#\d+);/;
const MISSING = /^(?:NA|N\/A|#N\/A|NaN|NULL|None)?$/i;

function isEmpty(row: Row): boolean {
  return row.every((cell) => !cell.trim());
}

/** The same batches, of which the first is long enough to judge the table by. */
export async function* withSample<T>(batches: AsyncIterable<T[]> | T[][]): AsyncGenerator<T[]> {
  let sample: T[] | undefined = [];
  for await (const rows of batches) {
    if (!sample) yield rows;
    else if ((sample = sample.concat(rows)).length >= SAMPLE_ROWS) {
      yield sample;
      sample = undefined;
    }
  }
  if (sample) yield sample;
}

/** Reads a table with a document a row, or one that describes other files. */
export async function readTable(table: Table, source: Source, sink: TextSink): Promise<Findings> {
  const batches = withSample(table.rows);
  const first: Row[] = (await batches.next()).value ?? [];
  const sample = first.slice(0, SAMPLE_ROWS);
  if (sample.every(isEmpty)) return {};
  if (sample.some((row) => row.length > MOST_COLUMNS))
    throw new FileError(`It has more than the limit of ${MOST_COLUMNS} columns.`);
  const { columns, start } = table.columns
    ? { columns: table.columns, start: 0 }
    : findHeader(sample);
  if (first.slice(start).every(isEmpty)) return {};
  const { doubt, ...choice } = chooseColumns(columns, sample.slice(start), source);
  if (doubt) return { table: choice, problem: { kind: "columns", message: doubt } };

  if (table.needsHeading && choice.text && !choice.date && !isTextHeading(choice.text))
    return { problem: { kind: "columns", message: "It has no column of dates." } };

  const [text, date, key] = [choice.text, choice.date, choice.key].map((name) =>
    columns.indexOf(name ?? ""),
  );
  const hasSerials = sample.some((row) => /^\d{5}$/.test(row[date] ?? "") && fromSerial(row[date]));
  const dateOf = (row: Row): string | undefined => {
    if (date < 0)
      return table.sheet && /^\d{4}/.test(table.sheet) && parseDate(table.sheet)
        ? table.sheet
        : undefined;
    const cell = row[date]?.trim() ?? "";
    if (MISSING.test(cell)) return "";
    // Among a spreadsheet's day numbers, 1853 is as likely to be a day in 1905.
    if (hasSerials && /^\d{3,4}$/.test(cell))
      return `${cell}, or ${fromSerial(cell.padStart(5, "0"))}`;
    return fromSerial(cell) ?? cell;
  };
  const isProse = columns.map(
    (name, column) =>
      sample.filter((row) => !isFacet(name, row[column] || "-")).length > sample.length / 5,
  );
  const facetsOf = (row: Row): Facets => {
    const facets: Facets = {};
    columns.forEach((name, column) => {
      if (isProse[column] || column === text || column === date || column === key) return;
      const value = row[column]?.trim() ?? "";
      if (isFacet(name, value) && !MISSING.test(value)) facets[name] = value.normalize("NFC");
    });
    return facets;
  };

  const descriptions: Description[] = [];
  const unit = table.unit ?? "row";
  let number = 0;
  let textless = 0;
  const take = async (row: Row): Promise<void> => {
    if (++number <= start || isEmpty(row)) return;
    if (number > LIMITS.documents)
      throw new FileError(
        `It has more than the limit of ${LIMITS.documents.toLocaleString("en")} rows.`,
      );
    if (columns.every((name, column) => row[column]?.trim() === name)) return;
    if (table.separator && !isEmpty(row.slice(columns.length))) {
      if (text !== columns.length - 1)
        throw new FileError(
          `Row ${number} has ${row.length} cells, and the header ${columns.length}. Put quotation marks round cells that hold "${table.separator}".`,
        );
      row[text] = row.slice(text).join(table.separator);
    }
    if (key >= 0) {
      if (row[key]?.trim())
        descriptions.push({ file: row[key], date: dateOf(row), facets: facetsOf(row) });
    } else if (MISSING.test(row[text]?.trim() ?? "")) textless++;
    else {
      const isHtml = HTML.test(row[text]);
      await sink.write(
        storable(isHtml ? (await import("./html")).withoutHtml(row[text]) : row[text]),
      );
      await sink.end({ part: `${unit} ${number}`, date: dateOf(row), facets: facetsOf(row) });
    }
  };
  for (const row of first) await take(row);
  for await (const rows of batches) for (const row of rows) await take(row);

  return {
    table: choice,
    descriptions: key >= 0 ? descriptions : undefined,
    datedBy: choice.date && `the column "${choice.date}"`,
    notes: textless > 0 ? [`There is no text in ${textless} of its rows.`] : [],
  };
}
