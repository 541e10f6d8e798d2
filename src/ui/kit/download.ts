import { type Cell, toExcelCsv } from "../../study/api/calls";

export function download(content: Blob, name: string, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-").slice(0, 80)}.${extension}`;
  link.click();
  // The browser starts to read it a moment after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The first row is the header. */
export function downloadCsv(rows: Cell[][], name: string): void {
  download(new Blob([toExcelCsv(rows)], { type: "text/csv" }), name, "csv");
}
