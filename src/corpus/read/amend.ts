import { InputError } from "../../ports/input-error";
import type { Workshop } from "../build";
import type { FileChoices, ReadingChoices } from "../choices";
import { hashOfText } from "../identity";
import { wildcard } from "../words/spelling";
import { byPath, type SourceFile } from "./catalogue";
import { dateFiles } from "./dates/date-files";
import { parseDate } from "./dates/written-date";
import { isTextHeading } from "./formats/columns";
import type { DiskFile, InputFile } from "./input-file";
import { checkEncoding } from "./sources/decode";
import { nameOf, withoutExtension } from "./sources/paths";
import { listFiles, readFiles } from "./sources/read-files";
import { textsOf } from "./text-table";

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
    if (file.original && Object.keys(change).some((name) => /encoding|Column/.test(name)))
      stale.push(next);
    return next;
  });
  return reread(workshop, corrected, stale);
}

function fingerprint({ texts, descriptions }: SourceFile): string {
  return JSON.stringify([
    Array.from(textsOf(texts), ({ date, pieces }) => [date, hashOfText(pieces)]),
    descriptions,
  ]);
}

/** "1850 (b).txt", with letters so that the mark is not taken for a date. */
function markedPath(path: string, isFree: (path: string) => boolean): string {
  const stem = withoutExtension(path);
  for (let copy = 11; ; copy++) {
    const mark = copy.toString(36).replace(/\d/g, (digit) => "abcdefghij"[+digit]);
    const marked = `${stem} (${mark})${path.slice(stem.length)}`;
    if (isFree(marked)) return marked;
  }
}

/**
 * A file that is held already is not added twice. One that differs replaces it, and the old one is
 * kept aside under a marked name, in case both were meant. Namesakes that come together are all used.
 */
function admit(
  held: SourceFile[],
  read: SourceFile[],
): { files: SourceFile[]; added: Set<string> } {
  const files = new Map(held.map((file) => [file.path, file]));
  const [added, seen] = [new Set<string>(), new Set<string>()];
  for (const file of read) {
    let { path } = file;
    const other = files.get(path);
    const isCopy = (path: string): boolean => fingerprint(files.get(path)!) === fingerprint(file);
    const isFree = (path: string): boolean => !files.has(path);
    const comesAgain = seen.has(path);
    seen.add(path);
    if (other && !other.problem) {
      if (isCopy(path)) continue;
      if (comesAgain || file.problem)
        path = markedPath(path, (path) => isFree(path) || isCopy(path));
      else if (!other.descriptions) {
        const aside = markedPath(path, isFree);
        files.set(aside, { ...other, path: aside, choices: { ...other.choices, replaced: true } });
      }
    }
    // A date that the user gave is the work's, and holds for its corrected text.
    const date = path === file.path ? other?.choices.date : undefined;
    files.set(path, { ...file, path, choices: { ...(date && { date }), ...file.choices } });
    added.add(path);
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
    for (const text of added.has(file.path) ? textsOf(file.texts) : []) {
      if (dateOf(text).date) continue;
      corrections.push({ path: file.path, choices: { date } });
      break;
    }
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
  const columns = checked({ textColumn, dateColumn, keepFarDates: choices.keepFarDates });
  const listed = (await listFiles(pool, inputs, encoding)).map((file) => ({
    ...file,
    choices: columns,
  }));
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
