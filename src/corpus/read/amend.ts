import { InputError } from "../../ports/input-error";
import type { Workshop } from "../build";
import type { FileChoices, ReadingChoices } from "../choices";
import { wildcard } from "../words/spelling";
import { byPath, type SourceFile } from "./catalogue";
import { dateFiles } from "./dates/date-files";
import { parseDate } from "./dates/written-date";
import { isTextHeading } from "./formats/columns";
import type { DiskFile, InputFile } from "./input-file";
import { checkEncoding } from "./sources/decode";
import { nameOf, withoutExtension } from "./sources/paths";
import { listFiles, readFiles } from "./sources/read-files";

/** Choices for the files being added. `encoding` is for those that are not UTF-8, `date` for the undated. */
export interface AddedChoices extends FileChoices {
  /** Dates for the files whose name or path fits a pattern, whatever they say themselves. */
  dates?: { pattern: string; date: string }[];
}

export interface Correction {
  path: string;
  /** Those that are given replace the file's own. An empty date withdraws the user's. */
  choices: FileChoices;
}

function checked(choices: FileChoices): FileChoices {
  const { date, encoding } = choices;
  if (date && !parseDate(date))
    throw new InputError(
      `"${date}" gives no certain year. Write 1853, 1850s, 1850-1874 or 1853-04-02.`,
    );
  const given = Object.entries({ ...choices, encoding: encoding && checkEncoding(encoding) });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** The files with these read again from their kept bytes, under the choices that they now have. */
async function reread(
  { pool, onProgress }: Workshop,
  files: SourceFile[],
  stale: SourceFile[],
): Promise<SourceFile[]> {
  if (stale.length === 0) return files;
  const wanted = stale.map(({ path, choices, original }) => ({
    path,
    choices,
    size: original!.size,
    origin: { original: original! },
  }));
  const read = await readFiles(
    pool,
    wanted,
    files.map(({ path }) => path),
    onProgress,
  );
  const paths = new Set(stale.map(({ path }) => path));
  return [...files.filter(({ path }) => !paths.has(path)), ...read].sort(byPath);
}

export function correctFiles(
  workshop: Workshop,
  files: SourceFile[],
  corrections: Correction[],
): Promise<SourceFile[]> {
  const changes = new Map(corrections.map(({ path, choices }) => [path, checked(choices)]));
  const stale: SourceFile[] = [];
  const corrected = files.map((file) => {
    const change = changes.get(file.path);
    if (!change) return file;
    const next = { ...file, choices: { ...file.choices, ...change } };
    if (file.original && Object.keys(change).some((name) => name !== "date")) stale.push(next);
    return next;
  });
  return reread(workshop, corrected, stale);
}

function fingerprint({ texts, descriptions }: SourceFile): string {
  return JSON.stringify([
    texts.map(({ date, pieces }) => [date, pieces.map(({ hash }) => hash)]),
    descriptions,
  ]);
}

/** A file that is held already is not added twice. Another of the same name gets a mark: "1850 (b).txt". */
function admit(
  held: SourceFile[],
  read: SourceFile[],
): { files: SourceFile[]; added: Set<string> } {
  const files = new Map(held.map((file) => [file.path, file]));
  const added = new Set<string>();
  for (const file of read) {
    const stem = withoutExtension(file.path);
    for (let copy = 0; ; copy++) {
      const mark = [...(copy + 10).toString(36)].map((digit) =>
        /\d/.test(digit) ? "abcdefghij"[+digit] : digit,
      );
      const path =
        copy === 0 ? file.path : `${stem} (${mark.join("")})${file.path.slice(stem.length)}`;
      const other = files.get(path);
      if (other && !other.problem && fingerprint(other) === fingerprint(file)) break;
      // A table of descriptions is put right by dropping it again.
      if (other && !other.problem && !(other.descriptions && file.descriptions)) continue;
      files.set(path, { ...file, path });
      added.add(path);
      break;
    }
  }
  return { files: [...files.values()].sort(byPath), added };
}

function datesFor(
  files: SourceFile[],
  added: Set<string>,
  { date, dates = [] }: AddedChoices,
  reading: ReadingChoices,
): Correction[] {
  const corrections: Correction[] = [];
  for (const { file, dateOf } of date ? dateFiles(files, reading) : [])
    if (added.has(file.path) && file.texts.some((text) => !dateOf(text).date))
      corrections.push({ path: file.path, choices: { date } });
  for (const { pattern, date } of dates) {
    const tests = [pattern, `*/${pattern}`].map(wildcard);
    const fitting = [...added].filter((path) =>
      tests.some((fits) => fits(path) || fits(nameOf(path))),
    );
    if (fitting.length === 0) throw new InputError(`No file is named "${pattern}".`);
    for (const path of fitting) corrections.push({ path, choices: { date } });
  }
  return corrections;
}

/** The held files together with these, which are read now. */
export async function addFiles(
  workshop: Workshop,
  held: SourceFile[],
  inputs: (InputFile | DiskFile)[],
  choices: AddedChoices,
  reading: ReadingChoices,
): Promise<SourceFile[]> {
  const { pool, onProgress } = workshop;
  const { encoding, textColumn, dateColumn } = checked({
    date: choices.date,
    encoding: choices.encoding,
    textColumn: choices.textColumn,
    dateColumn: choices.dateColumn,
  });
  const columns = checked({ textColumn, dateColumn });
  const listed = (await listFiles(pool, inputs)).map((file) => ({ ...file, choices: columns }));
  const read = await readFiles(
    pool,
    listed,
    held.map(({ path }) => path),
    onProgress,
  );
  const { files: admitted, added } = admit(held, read);

  // A table that was taken for texts may turn out to describe the files that have now come.
  const doubtful = ({ path, table, choices, original }: SourceFile): boolean =>
    !added.has(path) &&
    !!original &&
    !!table &&
    !table.key &&
    !choices.textColumn &&
    !isTextHeading(table.text ?? "");
  let files = await reread(
    workshop,
    admitted,
    read.some(({ table }) => !table) ? admitted.filter(doubtful) : [],
  );
  const undecoded = files.filter(
    ({ path, problem }) => encoding && added.has(path) && problem?.kind === "encoding",
  );
  files = await correctFiles(
    workshop,
    files,
    undecoded.map(({ path }) => ({ path, choices: { encoding } })),
  );
  return correctFiles(workshop, files, datesFor(files, added, choices, reading));
}
