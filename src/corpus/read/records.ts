import { parse } from "csv-parse/browser/esm/sync";
import { fromInert } from "../../ports/csv";
import { InputError } from "../../ports/input-error";

/** A small table with a header, as a spreadsheet saves it. Column names come in lower case. */
export function readRecords(name: string, text: string): Record<string, string>[] {
  const delimiter = /[,;\t]/.exec(text)?.[0] ?? ",";
  try {
    const [header = [], ...rows]: string[][] = parse(text, {
      ...{
        delimiter,
        bom: true,
        relax_quotes: true,
        relax_column_count: true,
        skip_empty_lines: true,
      },
      record_delimiter: ["\r\n", "\n", "\r"],
    });
    const columns = header.map((title) => title.trim().toLowerCase());
    return rows.map((row) =>
      Object.fromEntries(columns.map((column, at) => [column, fromInert(row[at] ?? "")])),
    );
  } catch (error) {
    throw new InputError(`${name}: ${(error as Error).message}`);
  }
}
