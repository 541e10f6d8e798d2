import readXlsxFile from "read-excel-file/universal";
import { LIMITS, megabytes } from "../../limits";
import { stringOf } from "../../words/characters";
import { seekable, wholeOf } from "../sources/chunks";
import { FileError } from "../sources/problem";
import { zipEntries, type ZipEntry } from "../sources/zip";
import type { Findings, Source, TextSink } from "./format";
import { readTable } from "./table";

/** Excel keeps at most so many characters in a cell. */
const FULL_CELL = 32_767;

/** From 1900 to 1904, where Excel on old Macs starts to count days. */
const LATER_EPOCH = 1462 * 86_400_000;

/** The library heeds `date1904="1"`, but not the "true" that LibreOffice writes. */
async function missedDays(entries: ZipEntry[]): Promise<number> {
  const workbook = entries.find(({ path }) => path === "xl/workbook.xml");
  return workbook && /\sdate1904=["']true/.test(stringOf(await wholeOf(workbook.open())))
    ? LATER_EPOCH
    : 0;
}

function cellText(cell: unknown, missed: number): string {
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime())
      ? ""
      : new Date(cell.getTime() + missed).toISOString().slice(0, 10);
  // Excel writes control characters, such as a carriage return, as "_x000D_".
  return String(cell ?? "").replace(/_x00([01][0-9A-F])_/g, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}

/** Reads each sheet that holds texts or describes files, and names the others. */
export async function readXlsx(source: Source, sink: TextSink): Promise<Findings> {
  const bytes = await wholeOf(source.chunks);
  const entries = await zipEntries(seekable(new Blob([bytes])));
  if (entries.some(({ size }) => size > LIMITS.wholeFile))
    throw new FileError(
      `A sheet is larger than the limit of ${megabytes(LIMITS.wholeFile)}. Save it as CSV.`,
    );
  const missed = await missedDays(entries);
  const sheets = (await readXlsxFile(bytes.buffer))
    .map(({ sheet, data }) => ({
      sheet,
      rows: data.map((row) => row.map((cell) => cellText(cell, missed))),
    }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => b.rows.length - a.rows.length);
  const read: Findings[] = [];
  for (const { sheet, rows } of sheets) {
    const unit = sheets.length > 1 ? `${sheet}, row` : undefined;
    // Beside the largest sheet, one of notes must not pass for texts.
    const findings = await readTable(
      { rows: [rows], unit, sheet, needsHeading: read.some(({ problem }) => !problem) },
      source,
      sink,
    );
    const cut = rows.filter((row) => row.some((cell) => cell.length === FULL_CELL)).length;
    if (cut > 0)
      findings.notes?.push(`${cut} of its texts fill a cell, and Excel may have cut them short.`);
    read.push(findings);
  }
  const usable = read.filter(({ problem }) => !problem);
  if (usable.length === 0) return read[0] ?? {};
  const notes = read.flatMap(({ problem, notes = [] }, index) =>
    problem ? [`The sheet "${sheets[index].sheet}" was left out. ${problem.message}`] : notes,
  );
  const descriptions = usable.flatMap((findings) => findings.descriptions ?? []);
  return { ...usable[0], notes, descriptions: descriptions.length > 0 ? descriptions : undefined };
}
