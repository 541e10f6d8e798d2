import { InputError } from "../../../ports/input-error";
import { CATEGORIES, type Lexicon, lexiconOf } from "./lexicon";

const MOST_WORDS = 200_000;

type Entry = [word: string, category: number];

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
  const others = header.flatMap((title, column) =>
    title && categoryOf(title) < 0 ? [column] : [],
  );
  const titledWord = others.filter((column) => /\bword\b/i.test(header[column]));
  if (titledWord.length !== 2 && others.length > 20)
    throw new InputError("It has columns for many languages. Keep only the one for your texts.");
  const wordColumn = titledWord.at(-1) ?? (categoryOf(header[0]) < 0 ? 0 : others[0]);
  if (wordColumn === undefined) throw new InputError("It has no column of words.");
  return rows.flatMap((row) =>
    header.flatMap((title, column): Entry[] =>
      categoryOf(title) >= 0 && row[wordColumn] && marked(row[column], row[wordColumn])
        ? [[row[wordColumn], categoryOf(title)]]
        : [],
    ),
  );
}

/** A word and its categories, or NRC's word, category and 0 or 1. Other lines are titles or notes. */
function fromRows(rows: string[][]): Entry[] {
  return rows.flatMap(([word, ...cells]) => {
    const categories = cells.flatMap((cell) => cell.split(/[\s,;]+/)).map(categoryOf);
    if (!word || !(categories[0] >= 0)) return [];
    if (cells[1] && isMarked(cells[1]) === false) return [];
    return categories.filter((category) => category >= 0).map((found): Entry => [word, found]);
  });
}

/** Reads the NRC lexicon in either of its layouts, or a user's own in the same ones. */
export async function parseLexicon(name: string, text: string): Promise<Lexicon> {
  const { parse } = await import("csv-parse/browser/esm/sync");
  const delimiter = ["\t", ";", ","].find((mark) => text.includes(mark)) ?? " ";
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
    const isHeader = below.length > 0 && below.every((row) => categoryOf(row[1]) < 0);
    const lexicon = lexiconOf(isHeader ? fromColumns(header, below) : fromRows(rows));
    if (lexicon.length > MOST_WORDS)
      throw new InputError(`It has more than the limit of ${MOST_WORDS} words.`);
    if (lexicon.length > 0) return lexicon;
    throw new InputError(
      `It marks no word. Each line needs a word and then one of: ${CATEGORIES.join(", ")}.`,
    );
  } catch (error) {
    throw new InputError(`${name}: ${(error as Error).message}`);
  }
}
