import { type Cell, toExcelCsv } from "../../study/api/calls";

/** From the middle, since the end is often what tells two files apart. Disks allow 255 bytes. */
function shortened(name: string): string {
  const letters = [...name];
  return letters.length > 60
    ? `${letters.slice(0, 39).join("")}-${letters.slice(-20).join("")}`
    : name;
}

export function download(content: Blob, name: string, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${shortened(name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-"))}.${extension}`;
  link.click();
  // The browser starts to read it a moment after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The first row is the header. */
export function downloadCsv(rows: Cell[][], name: string): void {
  download(new Blob([toExcelCsv(rows)], { type: "text/csv" }), name, "csv");
}
