import { type Facets, isFacet, type TextDetails } from "../catalogue";
import { formatDate, parseDate } from "../dates/written-date";
import type { TextSink } from "./format";

/** Holds what a parser finds, which cannot wait for the store, until `drain` passes it on. */
export class TextWriter {
  /** Whether the current text has anything in it but white space. */
  hasText = false;
  private text = "";
  private readonly ended: { text: string; details: TextDetails }[] = [];
  private texts = 0;

  /** It must be `storable`. */
  write(text: string): void {
    this.text += text;
    this.hasText ||= /\S/.test(text);
  }

  /** Ends the current text, if there is one. It is numbered, unless it is the file's only one. */
  end(details: TextDetails = {}, isLast = false, unit = "text"): void {
    if (!this.hasText) return;
    const part = isLast && this.texts === 0 ? undefined : `${unit} ${++this.texts}`;
    this.ended.push({ text: this.text, details: { part, ...details } });
    [this.text, this.hasText] = ["", false];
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

/** Makes texts of a file's lines. */
export interface LineReader {
  line(line: string): void;
  end(): void;
}

export async function writeLines(
  batches: AsyncIterable<string[]>,
  reader: LineReader,
  writer: TextWriter,
  sink: TextSink,
): Promise<void> {
  for await (const lines of batches) {
    for (const line of lines) reader.line(line);
    await writer.drain(sink);
  }
  reader.end();
  await writer.drain(sink);
}

/** What a header, a comment or an element's attributes say of a text, by name in lower case. */
export type Fields = Map<string, string>;

/** In order of preference. When a text was collected or annotated is no date of the text. */
const DATES = [
  /^(?:text_|sent_|doc_?|meta_)?(?:date|datum|when)$/,
  /^(?:pub|publ|publication|issue)[_-]?date$|^(?:date_)?(?:published|issued)$|^date_?time$/,
  /^(?:text_|pub_?|publication_)?(?:year|jahr|år)$/,
];
const [STARTS, ENDS] = [
  /^(?:date|year)?_?from$|^start_?(?:date|year)$/,
  /^(?:date|year)?_?to$|^end_?(?:date|year)$/,
];
const SPANS = [/^decade$/, /^period$/];

/** As written. One that can be read is preferred to one that cannot. */
export function dateIn(fields: Fields): string | undefined {
  const named = (name: RegExp): string[] =>
    [...fields].flatMap(([key, value]) => (value && name.test(key) ? value : []));
  // "from" and "to" may be a letter's sender and addressee.
  const ends = [...named(STARTS), ...named(ENDS)].filter(parseDate);
  const [from, to] = [parseDate(ends[0] ?? "")?.from, parseDate(ends[1] ?? "")?.to];
  const span = from && to && to > from ? [formatDate({ from, to })] : ends.slice(0, 1);
  const dates = DATES.flatMap(named);
  return [...dates, ...span, ...SPANS.flatMap(named)].find(parseDate) ?? dates[0];
}

/** Of a text that lies within these, the outermost first. The innermost date counts. */
export function detailsOf(...levels: Fields[]): TextDetails {
  const facets: Facets = Object.fromEntries(
    levels
      .flatMap((fields) => [...fields])
      .filter(([name, value]) => isFacet(name, value) && !/date|year|time|^(?:id|n)$/.test(name)),
  );
  return { date: levels.map(dateIn).findLast(Boolean), facets };
}
