import { LIMITS } from "../../limits";
import { type Description, type Facets, isFacet } from "../catalogue";
import { dateColumn } from "../dates/date-column";
import { parseDate } from "../dates/written-date";

import { FileError } from "../sources/problem";
import { chooseColumns, findHeader, isTextHeading, type Row, textColumns } from "./columns";
import { annotationsIn, withoutAnnotations } from "./annotations";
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
  /** Counts the rows that are not empty, far faster than reading them. */
  count?(): Promise<number>;
}

const SAMPLE_ROWS = 300;
/** A table is counted once it has this share of the most rows, so that one past the limit is soon refused. */
const COUNTED_AFTER = 0.15;
const KEPT_DATES = 100_000;
const MOST_COLUMNS = 1000;
const HTML =
  /<\/[a-z][\w:-]*>|<(?:br|p|img\s[^<>]*)>|<[a-z]+ ?\/>|&(?:amp|nbsp|quot|lt|gt|[a-z](?:acute|grave|uml|circ)|[lr][sd]quo|[mn]dash|#x?[\da-f]+);/i;
const MISSING = /^(?:NA|N\/A|#N\/A|NaN|NULL|None)?$/i;

function isMissing(cell: string): boolean {
  const value = cell.trim();
  return value.length <= 4 && MISSING.test(value);
}

export function isEmpty(row: Row): boolean {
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

  const [date, key] = [choice.date, choice.key].map((name) => columns.indexOf(name ?? ""));
  const texts = choice.text ? textColumns(columns, choice.text) : [];
  const cellsOf = (column: number): string[] =>
    sample.slice(start).map((row) => row[column]?.trim() ?? "");
  const writtenDate = dateColumn(cellsOf(date), choice.date);
  const annotations = annotationsIn(
    texts
      .flatMap(cellsOf)
      .map((cell) => cell.slice(0, 500))
      .join("\n"),
  );
  const textOf = (row: Row): string => {
    if (texts.length === 1) return isMissing(row[texts[0]] ?? "") ? "" : row[texts[0]];
    const cells = texts.map((column) => row[column] ?? "").filter((cell) => !isMissing(cell));
    // A body may begin with its own headline or lead.
    return cells
      .filter(
        (cell, at) =>
          !cells
            .slice(at + 1)
            .some((later) =>
              later.slice(0, cell.length + 300).includes(cell.trim().replace(/(?:\.{3}|…)$/, "")),
            ),
      )
      .join("\n");
  };
  const dates = new Map<string, string>();
  const dateOf = (row: Row): string | undefined => {
    if (date < 0)
      return table.sheet && /^\d{4}/.test(table.sheet) && parseDate(table.sheet)
        ? table.sheet
        : undefined;
    const cell = row[date]?.trim() ?? "";
    if (dates.size === KEPT_DATES) dates.clear();
    return dates.get(cell) ?? dates.set(cell, isMissing(cell) ? "" : writtenDate(cell)).get(cell);
  };
  const isProse = columns.map(
    (name, column) =>
      sample.filter((row) => !isFacet(name, row[column] || "-")).length > sample.length / 5,
  );
  const facetColumns = [...columns.keys()].filter(
    (column) =>
      !isProse[column] &&
      (!texts.includes(column) || /title/i.test(columns[column])) &&
      column !== date &&
      column !== key,
  );
  const facetsOf = (row: Row): Facets => {
    const facets: Facets = {};
    for (const column of facetColumns) {
      const [name, value] = [columns[column], row[column]?.trim() ?? ""];
      if (isFacet(name, value) && !isMissing(value)) facets[name] = value.normalize("NFC");
    }
    return facets;
  };

  // So that a second column of text is not dropped unseen.
  const unread = columns.filter(
    (_, column) =>
      key < 0 &&
      column !== date &&
      !texts.includes(column) &&
      !source.choices.textColumn &&
      new Set(cellsOf(column).filter((cell) => /(?:\S+ ){3}/.test(cell))).size >
        (sample.length - start) / 2,
  );
  const descriptions: Description[] = [];
  const part = `${table.unit ?? "row"} `;
  let number = 0;
  let taken = 0;
  let textless = 0;
  /** Gives the row's text, if it is a document. */
  const take = (row: Row): string | undefined => {
    if (++number <= start || isEmpty(row)) return;
    taken++;
    if (columns.every((name, column) => row[column]?.trim() === name)) return;
    if (table.separator && row.length > columns.length && !isEmpty(row.slice(columns.length))) {
      const text = columns.length - 1;
      if (!texts.includes(text))
        throw new FileError(
          `Row ${number} has ${row.length} cells, and the header ${columns.length}. Put quotation marks round cells that hold "${table.separator}".`,
        );
      row[text] = row.slice(text).join(table.separator);
    }
    if (key >= 0) {
      if (row[key]?.trim())
        descriptions.push({ file: row[key], date: dateOf(row), facets: facetsOf(row) });
      return;
    }
    const text = textOf(row);
    if (!text) textless++;
    return text;
  };
  let isCounted = false;
  const takeAll = async (rows: Row[]): Promise<void> => {
    const documents: Parameters<TextSink["add"]>[0] = [];
    for (const row of rows) {
      const text = take(row);
      const counts = !isCounted && taken > COUNTED_AFTER * LIMITS.documents;
      isCounted ||= counts;
      if (
        taken > LIMITS.documents ||
        (counts && ((await table.count?.()) ?? 0) - start > LIMITS.documents)
      )
        throw new FileError(
          `It has more than the limit of ${LIMITS.documents.toLocaleString("en")} rows.`,
        );
      if (!text) continue;
      const prose = HTML.test(text) ? (await import("./html")).withoutHtml(text) : text;
      documents.push({
        text: withoutAnnotations(prose, annotations),
        part,
        number,
        date: dateOf(row),
        facets: facetsOf(row),
      });
    }
    await sink.add(documents);
  };
  await takeAll(first);
  for await (const rows of batches) await takeAll(rows);

  return {
    table: choice,
    descriptions: key >= 0 ? descriptions : undefined,
    datedBy: choice.date && `the column "${choice.date}"`,
    notes: [
      ...(texts.length > 1 && !source.choices.textColumn
        ? [`Its texts are read from the columns ${choice.text}.`]
        : []),
      ...(unread.length > 0 ? [`These columns were not read as text: ${unread.join(", ")}.`] : []),
      ...annotations.map(({ name }) => `${name} were left out.`),
      ...(textless > 0 ? [`There is no text in ${textless} of its rows.`] : []),
    ],
  };
}
