import { type Command, Option } from "commander";
import { recordsOf } from "../library/answers";
import type { Cell } from "../ports/csv";
import { printCsvRows, printJson, printTable } from "./output";

export interface SheetOptions {
  csv?: boolean;
  json?: boolean;
}

export function addSheetOptions(command: Command): Command {
  return command
    .option("--csv", "print CSV")
    .addOption(new Option("--json", "print the same rows as JSON").conflicts("csv"));
}

/** Rows under a header, in the form that was asked for. */
export function printSheet(sheet: Cell[][], { csv, json }: SheetOptions): void {
  const [header, rows] = [sheet[0].map(String), sheet.slice(1)];
  if (csv) printCsvRows(sheet);
  else if (json) printJson(recordsOf(sheet));
  else printTable(header, rows);
}
