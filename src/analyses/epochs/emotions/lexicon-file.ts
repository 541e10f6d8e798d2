import { InputError } from "../../../ports/input-error";
import { someOf } from "../caveats";
import { CATEGORIES, type Lexicon, lexiconOf } from "./lexicon";

const MOST_WORDS = 200_000;
const CATEGORY_TITLE = /^(emotion|categor|affect|sentiment|label)/i;

type Entry = [word: string, category: string];

const categoryOf = (cell = ""): number =>
  CATEGORIES.findIndex((name) => name === cell.toLowerCase());

/** A blank is no, and an intensity counts from a half. Undefined for anything else. */
function isMarked(cell = ""): boolean | undefined {
  if (/^(x|yes|true)$/i.test(cell)) return true;
  if (/^(no|false)$/i.test(cell)) return false;
  const value = Number(cell.replace(",", "."));
  return Number.isNaN(value) ? undefined : value >= 0.5;
}

function marked(cell: string | undefined, word: string): boolean {
  const mark = isMarked(cell);
  if (mark === undefined)
    throw new InputError(`"${word}" is marked "${cell}", where 0 or 1 was expected.`);
  return mark;
}

/** A column for each category. NRC's translations have the English word first and their own last. */
function fromColumns(header: string[], rows: string[][]): Entry[] {
  const holdsMarks = (title: string, column: number): boolean =>
    categoryOf(title) >= 0 || rows.every((row) => isMarked(row[column]) !== undefined);
  const marks = header.flatMap((title, column) =>
    title && holdsMarks(title, column) ? [column] : [],
  );
  const others = header.flatMap((title, at) => (title && !marks.includes(at) ? [at] : []));
  const titledWord = others.filter((column) => /\bword\b/i.test(header[column]));
  if (titledWord.length !== 2 && others.length > 20)
    throw new InputError("It has columns for many languages. Keep only the one for your texts.");
  const wordColumn = titledWord.at(-1) ?? (marks.includes(0) ? others[0] : 0);
  if (wordColumn === undefined) throw new InputError("It has no column of words.");
  return rows.flatMap((row) => {
    const word = row[wordColumn];
    const ticked = marks.filter((column) => word && marked(row[column], word));
    return ticked.map((column): Entry => [word, header[column]]);
  });
}

/** A word and its categories, or NRC's word, category and 0 or 1. */
function fromRows(rows: string[][]): Entry[] {
  return rows.flatMap(([word, ...cells]) => {
    if (!word || CATEGORY_TITLE.test(cells[0] ?? "")) return [];
    if (cells[1] && isMarked(cells[1]) === false) return [];
    return cells
      .filter((cell) => isMarked(cell) === undefined)
      .flatMap((cell) => cell.match(/[^\s,;]+/g) ?? [])
      .map((category): Entry => [word, category]);
  });
}

/** The mark that ends the first cell in most lines. */
function delimiterOf(text: string): string {
  const firsts = text.match(/[^\r\n]+/g)?.map((line) => /[\t;,]/.exec(line)?.[0] ?? " ") ?? [];
  const lines = (mark: string): number => firsts.filter((first) => first === mark).length;
  return ["\t", ";", ",", " "].reduce((best, mark) => (lines(mark) > lines(best) ? mark : best));
}

function describeUnknown(entries: Entry[]): string | undefined {
  const counts = new Map<string, number>();
  for (const [, name] of entries)
    if (categoryOf(name) < 0) counts.set(name, (counts.get(name) ?? 0) + 1);
  if (counts.size === 0) return;
  const named = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `“${name.slice(0, 30)}” (${count} ${count > 1 ? "words" : "word"})`);
  return `These categories of the lexicon are none of the ten, and are not counted: ${someOf(named)}`;
}

/** Reads the NRC lexicon in either of its layouts, or a user's own in the same ones. */
export async function parseLexicon(
  name: string,
  text: string,
): Promise<{ lexicon: Lexicon; notice?: string }> {
  const { parse } = await import("csv-parse/browser/esm/sync");
  const delimiter = delimiterOf(text);
  try {
    const rows: string[][] = parse(text.normalize("NFC"), {
      delimiter,
      quote: delimiter === "\t" ? null : '"',
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
    }).map((row: string[]) => row.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")));
    const firstNamed = rows.findIndex((row) => row.some((cell) => categoryOf(cell) >= 0));
    const header = rows[firstNamed] ?? [];
    const below = rows.slice(firstNamed + 1);
    const named = header.findIndex((cell) => categoryOf(cell) >= 0);
    const isHeader =
      below.every((row) => categoryOf(row[1]) < 0) &&
      below.some((row) => row[named] && isMarked(row[named]) !== undefined);
    const entries = isHeader ? fromColumns(header, below) : fromRows(rows);
    const known = entries.map(([word, name]): [string, number] => [word, categoryOf(name)]);
    const lexicon = lexiconOf(known.filter(([, category]) => category >= 0));
    if (lexicon.length > MOST_WORDS)
      throw new InputError(`It has more than the limit of ${MOST_WORDS} words.`);
    if (lexicon.length > 0) return { lexicon, notice: describeUnknown(entries) };
    throw new InputError(
      `It marks no word. Each line needs a word and then one of: ${CATEGORIES.join(", ")}.`,
    );
  } catch (error) {
    throw new InputError(`${name}: ${(error as Error).message}`);
  }
}
