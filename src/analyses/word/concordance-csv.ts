import type { Text } from "../../corpus/text/text";
import { toCsv, toExcelCsv } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import type { OnProgress } from "../../ports/task";
import type { Concordance } from "./concordance";

const SPREADSHEET_ROWS = 1_048_575;
const BATCH = 20_000;
const CONTEXT = 15;

/** Every use as a row, written in batches so that the whole is never one string. */
export async function concordanceCsv(
  text: Text,
  concordance: Concordance,
  onProgress?: OnProgress,
): Promise<Blob> {
  const { length } = concordance;
  if (length > SPREADSHEET_ROWS)
    throw new InputError(
      `A spreadsheet holds ${SPREADSHEET_ROWS.toLocaleString("en")} rows, and there are ${length.toLocaleString("en")} uses. Save one period at a time.`,
    );
  const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
  const pieces = [new Blob([toExcelCsv([["Date", "Document", "Before", "Word", "After"]])])];
  for (let start = 0; start < length; start += BATCH) {
    onProgress?.({ task: "Gathering every use", done: start / length });
    const places = concordance.places(start, start + BATCH);
    const rows = (await text.quote(places, CONTEXT)).map(({ date, source, before, match, after }) =>
      [date, source, before, match, after].map(oneLine),
    );
    pieces.push(new Blob([toCsv(rows, "\r\n")]));
  }
  return new Blob(pieces, { type: "text/csv" });
}
