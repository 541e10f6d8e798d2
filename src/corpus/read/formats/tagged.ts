import { LEMMA_MARK } from "../../words/characters";
import { linesOf, storable, textOf } from "../sources/decode";
import { FileError } from "../sources/problem";
import type { Findings, Source, TextSink } from "./format";
import { attributesOf, TextElements, unescape } from "./elements";
import {
  dateIn,
  detailsOf,
  type Fields,
  type LineReader,
  TextWriter,
  writeLines,
} from "./text-writer";

/** A word as it is stored: with its lemma, if that says anything more. */
export function withLemma(form: string, lemma: string): string {
  const plain = storable(form);
  if (lemma === form || !/\p{L}/u.test(lemma) || !/\p{L}/u.test(form) || /^<.*>$/.test(lemma))
    return plain;
  return `${plain.replace(/\s+/g, "_")}${LEMMA_MARK}${storable(lemma).replace(/\s+/g, "_")}`;
}

/** Writes tokens as running text. */
class TokenWriter extends TextWriter {
  hasLemmas = false;
  private afterLemma = false;
  private inSentence = false;

  /** The token with the space before it. */
  token(form: string, lemma: string): string {
    const token = withLemma(form, lemma);
    const text = !this.afterLemma && /^[,.;:!?]$/.test(form) ? token : ` ${token}`;
    this.afterLemma = token.includes(LEMMA_MARK);
    this.hasLemmas ||= this.afterLemma;
    this.inSentence = true;
    return text;
  }

  endSentence(): void {
    if (this.inSentence) this.write("\n");
    this.inSentence = false;
  }
}

async function readLines(
  { chunks, choices }: Source,
  sink: TextSink,
  writer: TokenWriter,
  reader: LineReader,
): Promise<Findings> {
  await writeLines(linesOf(textOf(chunks, choices.encoding)), reader, writer, sink);
  return { hasLemmas: writer.hasLemmas, datedBy: "its header" };
}

/** Whether each line is a comment, or a numbered word with its head in the seventh of ten columns. */
export function isConllu(lines: string[]): boolean {
  const words = lines.filter((line) => line.trim() && !line.startsWith("#"));
  const fitting = words.filter((line) =>
    /^\d+(?:[-.]\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}$/.test(line),
  );
  const isProse = fitting.some((line) => /\S+ \S+ \S+ \S+ /.test(line));
  return fitting.length > words.length * 0.8 && !isProse;
}

export function readConllu(source: Source, sink: TextSink): Promise<Findings> {
  const writer = new TokenWriter();
  let fields: Fields = new Map();
  // The comments since the last word.
  let comments: Fields = new Map();
  // "don't" stands on a line of its own, before "do" and "n't".
  let joined: { form: string; last: number; lemmas: string[] } | undefined;
  let number = 0;
  function heedComments(): void {
    const date = dateIn(comments);
    const isNew = comments.has("newdoc") && writer.hasText;
    if (isNew || (date && date !== fields.get("date"))) writer.end(detailsOf(fields));
    if (isNew) fields = new Map();
    if (date) fields.set("date", date);
    for (const name of ["genre", "author", "source"])
      if (comments.has(name) && !writer.hasText) fields.set(name, comments.get(name)!);
    comments = new Map();
  }
  function line(line: string): void {
    number++;
    if (!line.trim()) return writer.endSentence();
    if (line.startsWith("#")) {
      if (/^# ?newdoc\b/.test(line)) comments.set("newdoc", "");
      const [, name, value] = /^# ?(?:meta::|newdoc )?([\w-]+) ?[=:] ?(.*)/.exec(line) ?? [];
      if (name && name !== "text") comments.set(name.toLowerCase(), value.trim());
      return;
    }
    if (comments.size > 0) heedComments();
    const [id, form, lemma] = line.split(line.includes("\t") ? "\t" : / +/);
    if (lemma === undefined || !/^\d+(?:[-.]\d+)?$/.test(id))
      throw new FileError(`Line ${number} is not CoNLL-U: it needs a number, a word and a lemma.`);
    if (id.includes("-")) joined = { form, last: Number(id.split("-")[1]), lemmas: [] };
    else if (id.includes(".")) return;
    else if (!joined) writer.write(writer.token(form, lemma));
    else if (joined.lemmas.push(lemma) && Number(id) >= joined.last) {
      writer.write(writer.token(joined.form, joined.lemmas.join("/")));
      joined = undefined;
    }
  }
  return readLines(source, sink, writer, { line, end: () => writer.end(detailsOf(fields), true) });
}

const TAG = /^<[/!?a-z].*>$/i;

/** Korp writes a word's possible lemmas between bars. */
function firstLemma(cell = ""): string {
  return cell.startsWith("|") ? cell.split("|")[1].replace(/\.\..*|:\d+$/, "") : cell;
}

/** Which columns hold words and lemmas. `lemma` is -1 if none does, as in a file of another kind. */
export function verticalLayout(lines: string[]): { word: number; lemma: number } {
  const declared = lines
    .join("\n")
    .match(/positional-attributes: (.*?) ?-->/)?.[1]
    .split(" ");
  if (declared)
    return { word: 0, lemma: declared.findIndex((name) => /^(?:lemma|baseform)\/?$/.test(name)) };
  const rows = lines
    .filter((line) => line.trim() && !TAG.test(line.trim()))
    .map((line) => line.split("\t"));
  const mostly = (share: number, test: (row: string[]) => boolean): boolean =>
    rows.filter(test).length > rows.length * share;
  const columns = [0, 1, 2, 3, 4, 5];
  const word = columns.find((column) => !mostly(0.9, (row) => /^\d+$/.test(row[column]))) ?? 0;
  if (!mostly(0.7, (row) => row.length > 1 && row.every((cell) => !/ .* /.test(cell))))
    return { word, lemma: -1 };
  const repeatsWord = (column: number) => (row: string[]) =>
    /\p{L}/u.test(row[word] ?? "") &&
    firstLemma(row[column]).slice(0, 2).toLowerCase() === row[word].slice(0, 2).toLowerCase();
  return {
    word,
    lemma: columns.find((column) => column > word && mostly(0.25, repeatsWord(column))) ?? -1,
  };
}

/** Whether a file has a word a line, with its lemma or its part of speech. */
export function isVertical(lines: string[]): boolean {
  if (verticalLayout(lines).lemma >= 0) return true;
  const rows = lines.filter((line) => line.trim() && !TAG.test(line.trim()));
  const tagged = rows.filter((row) =>
    /^[^\s\d]\S*\t[\p{Lu}$.,:][^\s\p{Ll}]{0,11}(?:\t\S+)*$/u.test(row),
  );
  return tagged.length > Math.max(2, rows.length * 0.8);
}

/** VRT, and COHA's files of word, lemma and tag. */
export function readVertical(source: Source, sink: TextSink): Promise<Findings> {
  const { word, lemma } = verticalLayout(source.opening.split(/\r\n?|\n/, 400));
  const writer = new TokenWriter();
  const elements = new TextElements(writer);
  function line(line: string): void {
    const tag = line.trim();
    const cells = line.split("\t");
    const form = cells[word] ?? "";
    // COHA opens each text with "@@" and its number, and marks paragraphs with "<p>".
    if (/^(?:@@|##)\d+$/.test(form)) return elements.end();
    if (tag && !TAG.test(tag) && !TAG.test(form))
      return elements.write(writer.token(unescape(form), unescape(firstLemma(cells[lemma]))));
    writer.endSentence();
    const [, closing, name] = /^<(\/?)([\w.:-]+)/.exec(tag) ?? [];
    if (closing) elements.closes(name.toLowerCase());
    else if (name) elements.opens(name.toLowerCase(), attributesOf(tag));
  }
  return readLines(source, sink, writer, { line, end: () => elements.end(true) });
}
