import { LEMMA_MARK } from "../../words/characters";
import { type Facets, isFacet, type TextDetails } from "../catalogue";
import { parseDate } from "../dates/written-date";
import { linesOf, storable, textOf } from "../sources/decode";
import { FileError } from "../sources/problem";
import type { Findings, Source, TextSink } from "./format";

/** A word as it is stored: with its lemma, if that says anything more. */
export function withLemma(form: string, lemma: string): string {
  const plain = storable(form);
  if (lemma === form || !/\p{L}/u.test(lemma) || !/\p{L}/u.test(form) || /^<.*>$/.test(lemma))
    return plain;
  return `${plain.replace(/\s+/g, "_")}${LEMMA_MARK}${storable(lemma).replace(/\s+/g, "_")}`;
}

/** In order of preference. When a text was collected or annotated is no date of the text. */
const DATE_FIELDS = [
  "date",
  "year",
  "datefrom",
  "pubdate",
  "publication_date",
  "published",
  "decade",
];

/** Gathers the documents of a file with a token a line. */
class TaggedWriter {
  hasLemmas = false;
  private text = "";
  private afterLemma = false;
  private hasWords = false;
  private fields = new Map<string, string>();
  private readonly ended: { text: string; details: TextDetails }[] = [];
  private documents = 0;

  token(form: string, lemma: string): void {
    const token = withLemma(form, lemma);
    this.text += !this.afterLemma && /^[,.;:!?]$/.test(form) ? token : ` ${token}`;
    this.afterLemma = token.includes(LEMMA_MARK);
    this.hasLemmas ||= this.afterLemma;
    this.hasWords = true;
  }

  endSentence(): void {
    if (!this.text.endsWith("\n")) this.text += "\n";
  }

  field(name: string, value: string): void {
    if (!this.fields.has(name)) this.fields.set(name.toLowerCase(), value.trim());
  }

  /** Fields that were given before any word pass on to the next document. */
  endDocument(isLast = false): void {
    if (!this.hasWords) return;
    const { fields } = this;
    const dates = DATE_FIELDS.flatMap((name) => fields.get(name) || []);
    let date = dates.find(parseDate) ?? dates[0];
    if (
      date === fields.get("datefrom") &&
      fields.get("dateto")?.slice(0, 4) !== date?.slice(0, 4) &&
      fields.get("dateto")
    )
      date = `${date.slice(0, 4)}-${fields.get("dateto")!.slice(0, 4)}`;
    const facets: Facets = Object.fromEntries(
      [...fields].filter(
        ([name, value]) => isFacet(name, value) && !/date|year|time|^id$/.test(name),
      ),
    );
    const part = isLast && this.documents === 0 ? undefined : `text ${++this.documents}`;
    this.ended.push({ text: this.text, details: { part, date, facets } });
    [this.text, this.hasWords, this.fields] = ["", false, new Map()];
  }

  async drain(sink: TextSink): Promise<void> {
    for (const { text, details } of this.ended.splice(0)) {
      await sink.write(text);
      await sink.end(details);
    }
    await sink.write(this.text);
    this.text = "";
  }
}

async function readLines(
  { chunks, choices }: Source,
  sink: TextSink,
  take: (line: string, writer: TaggedWriter, number: number) => void,
): Promise<Findings> {
  const writer = new TaggedWriter();
  let number = 0;
  for await (const lines of linesOf(textOf(chunks, choices.encoding))) {
    for (const line of lines) take(line, writer, ++number);
    await writer.drain(sink);
  }
  writer.endDocument(true);
  await writer.drain(sink);
  return { hasLemmas: writer.hasLemmas, datedBy: "its header" };
}

export function readConllu(source: Source, sink: TextSink): Promise<Findings> {
  // "don't" stands on a line of its own, before "do" and "n't".
  let joined: { form: string; last: number; lemmas: string[] } | undefined;
  return readLines(source, sink, (line, writer, number) => {
    if (!line.trim()) return writer.endSentence();
    if (line.startsWith("#")) {
      if (/^# ?newdoc\b/.test(line)) writer.endDocument();
      const [, name, value] =
        /^# ?(?:meta::|newdoc )?(date|year|genre|author|source) ?= ?(.*)/i.exec(line) ?? [];
      if (name) writer.field(name, value);
      return;
    }
    const [id, form, lemma] = line.split(line.includes("\t") ? "\t" : / +/);
    if (lemma === undefined || !/^\d+(?:[-.]\d+)?$/.test(id))
      throw new FileError(`Line ${number} is not CoNLL-U: it needs a number, a word and a lemma.`);
    if (id.includes("-")) joined = { form, last: Number(id.split("-")[1]), lemmas: [] };
    else if (id.includes(".")) return;
    else if (!joined) writer.token(form, lemma);
    else if (joined.lemmas.push(lemma) && Number(id) >= joined.last) {
      writer.token(joined.form, joined.lemmas.join("/"));
      joined = undefined;
    }
  });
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

const ESCAPES = new Map([
  ["&amp;", "&"],
  ["&lt;", "<"],
  ["&gt;", ">"],
  ["&quot;", '"'],
  ["&apos;", "'"],
]);

function unescape(text = ""): string {
  return text.includes("&")
    ? text.replace(/&\w{2,4};/g, (escape) => ESCAPES.get(escape) ?? escape)
    : text;
}

/** VRT, and COHA's files of word, lemma and tag. */
export function readVertical(source: Source, sink: TextSink): Promise<Findings> {
  const { word, lemma } = verticalLayout(source.opening.split(/\r\n?|\n/, 400));
  return readLines(source, sink, (line, writer) => {
    const tag = line.trim();
    if (/^<(?:text|doc)[\s>]/.test(tag)) {
      writer.endDocument();
      for (const [, name, , value] of tag.matchAll(/\s([\w.-]{1,40})=(["'])(.{0,500}?)\2/g))
        writer.field(name, unescape(value));
    }
    const cells = line.split("\t");
    const form = cells[word] ?? "";
    // COHA opens each text with "@@" and its number, and marks paragraphs with "<p>".
    if (/^(?:@@|##)\d+$/.test(form)) writer.endDocument();
    else if (!tag || TAG.test(tag) || TAG.test(form)) writer.endSentence();
    else writer.token(unescape(form), unescape(firstLemma(cells[lemma])));
  });
}
