import { dateIn, detailsOf, type Fields, type TextWriter } from "./text-writer";

const DOCUMENT = /^(?:text|doc|document)$/;
/** These start a text only where their date is new. */
const PASSAGE = /^(?:s|sentence|p|paragraph|u|seg)$/;
/** A date within a sentence is one that it speaks of. */
const MENTION = /^(?:date|time|timex\d?|ne|name|w|span|a|ins|del)$/;
const ATTRIBUTE = /\s([\w.:-]{1,40})=(?:"([^"]{0,500})"|'([^']{0,500})'|([^\s"'>]{1,80}))/g;
const ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export function unescape(text = ""): string {
  return text.includes("&")
    ? text.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ESCAPES[name])
    : text;
}

export function attributesOf(tag: string): Fields {
  return new Map(
    Array.from(tag.matchAll(ATTRIBUTE), ([, name, ...values]) => [
      name.toLowerCase(),
      unescape(values.slice(0, 3).join("")).trim(),
    ]),
  );
}

/** Divides a loosely tagged file into texts: one for each `<text>` or `<doc>`, or element with a date. */
export class TextElements {
  private readonly open: { name: string; fields: Fields }[] = [{ name: "", fields: new Map() }];
  /** What was open when the current text was last written to, once any of that has closed. */
  private closed: Fields[] | undefined;

  constructor(private readonly writer: TextWriter) {}

  /** Those of the innermost text, for a header to add to. */
  get fields(): Fields {
    return this.open[this.open.length - 1].fields;
  }

  opens(name: string, fields: Fields): void {
    const date = fields.size > 0 && !MENTION.test(name) ? dateIn(fields) : undefined;
    if (!date && !DOCUMENT.test(name)) return;
    const unclosed = this.open.findIndex((element) => element.name === name);
    if (unclosed > 0) this.closes(name);
    const goesOn = PASSAGE.test(name) && date === detailsOf(...this.levels()).date;
    if (!goesOn) this.end();
    this.closed = undefined;
    const kept = PASSAGE.test(name) ? new Map([["date", date!]]) : fields;
    this.open.push({ name, fields: kept });
  }

  closes(name: string): void {
    const at = this.open.findLastIndex((element) => element.name === name);
    if (at <= 0) return;
    this.closed ??= this.levels();
    this.open.length = at;
  }

  write(text: string): void {
    if (this.closed && /[\p{L}\p{N}]/u.test(text)) this.end();
    this.writer.write(text);
  }

  end(isLast = false): void {
    if (this.writer.hasText) this.writer.end(detailsOf(...this.levels()), isLast);
    this.closed = undefined;
  }

  private levels(): Fields[] {
    return this.closed ?? this.open.map(({ fields }) => fields);
  }
}
