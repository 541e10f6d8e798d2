export type Cell = string | number | boolean | null | undefined;

/** What a spreadsheet would run as a formula. A leading apostrophe keeps it text. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

export function inert(text: string): string {
  return text.replace(FORMULA, "'$&");
}

/** The text that `inert` was given. */
export function fromInert(text: string): string {
  return text[0] === "'" && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

function field(cell: Cell): string {
  if (typeof cell === "number") return Number.isFinite(cell) ? String(cell) : "";
  const text = inert(String(cell ?? ""));
  // Excel splits at semicolons or tabs in some locales.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV in which users' text stays text. Pass numbers as numbers. */
export function toCsv(rows: readonly (readonly Cell[])[], newline = "\n"): string {
  return rows.map((row) => row.map(field).join(",") + newline).join("");
}

/** For a saved file: Excel reads UTF-8 only after a byte order mark. */
export function toExcelCsv(rows: readonly (readonly Cell[])[]): string {
  return `\ufeff${toCsv(rows, "\r\n")}`;
}
