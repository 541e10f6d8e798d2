import { fstatSync, writeFileSync } from "node:fs";
import { type Cell, toCsv } from "../ports/csv";

/** Control characters in users' text would be commands to the terminal. */
const CONTROL = /[^\P{Cc}\n]/gu;

export function printable(text: string): string {
  return text.replace(CONTROL, " ");
}

/** Node's own stream makes one attempt at a file, and drops what a full disk does not take. */
function write(text: string): void {
  if (fstatSync(1).isFile()) writeFileSync(1, text);
  else process.stdout.write(text);
}

export function printLine(text = ""): void {
  write(`${printable(text)}\n`);
}

/** For all that is not the result: it goes to standard error. */
export function printNotice(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(text)}\n`);
}

export function jsonOf(value: unknown, indent?: number): string {
  // JSON.stringify escapes only the control characters below the space.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value, null, indent).replace(CONTROL, escaped);
}

export function printJson(value: unknown): void {
  write(`${jsonOf(value, 2)}\n`);
}

/** A file or a program gets the text exactly. */
export function printCsv(header: string[], rows: Cell[][]): void {
  printCsvRows([header, ...rows]);
}

export function printCsvRows(rows: Cell[][]): void {
  const csv = toCsv(rows);
  write(process.stdout.isTTY ? printable(csv) : csv);
}

/** A table for people. A column of numbers, formatted or not, is set to the right. */
export function printTable(header: string[], rows: Cell[][]): void {
  const show = (cell: Cell): string =>
    typeof cell === "number"
      ? cell.toLocaleString("en", { useGrouping: "min2" })
      : String(cell ?? "").replaceAll("\n", " ");
  const body = rows.map((row) => row.map(show));
  const columns = header.map((title, column) => ({
    width: body.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), title.length),
    numeric: body.every((row) => /^[-+\d.,e%<]*$/.test(row[column] ?? "")),
  }));
  for (const row of [header, columns.map(({ width }) => "─".repeat(width)), ...body]) {
    const cells = columns.map(({ width, numeric }, column) =>
      numeric ? (row[column] ?? "").padStart(width) : (row[column] ?? "").padEnd(width),
    );
    printLine(cells.join("  ").trimEnd());
  }
}
