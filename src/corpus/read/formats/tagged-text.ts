// Plain text with tags in it, which need not be well formed: CLMET, COHA, TREC, WikiExtractor, COCOA.

import { storable } from "../sources/decode";
import { attributesOf, TextElements } from "./elements";

import type { LineReader, TextWriter } from "./text-writer";

const TAG =
  /<(\/?)([a-z][\w.:-]{0,40})((?:\s[^<>]{0,2000})?)>|<([a-z][\w.:-]{0,40})\/>|<[!?][^<>]{0,2000}>|^(?:@@|##)\d+(?!\S)/gi;
/** These need no end tag to be known for tags. In an edition, "<et>" may be a word that the editor supplies. */
const UNPAIRED = /^(?:p|br|hr|pb|lb|h\d?|s|page|text|doc|body)$/;
const INLINE =
  /^(?:a|b|i|u|em|strong|span|sup|sub|hi|font|sc|small|add|unclear|supplied|expan|ex)$/;
const BLOCK = /^(?:p|br|h\d?|l|lb|pb|page|div\d?|head|s|u)$/;
/** Of one that goes on over several lines. */
const LONGEST_TAG = 2000;
const BODY = /<(?:text|body)[\s>]/i;
/** What these hold is said of the text, wherever they stand. */
const FIELD =
  /^(?:id|docno|docid|file|filename|url|source|year|period|decade|genre|subgenre|author|language|notes?|comments?|teiheader|header|meta|metadata|script|style|rt|rp|pb|fw)$/;
/** These are no words of the text, and say nothing of it. */
const ASIDE = /^(?:notes?|comments?|pb|fw|rt|rp|script|style)$/;
const HEADLINE = /^(?:headline|hl|head)$/;

/** The names in a text that are used as tags: closed, or with attributes, or too common to doubt. */
function tagNames(text: string): Set<string> {
  const names = new Set<string>();
  for (const [tag, closing, name = "", rest, empty] of text.matchAll(TAG))
    if (
      closing ||
      empty ||
      /^\s+[\w:-]+=|^\s*\/$/.test(rest ?? "") ||
      UNPAIRED.test(name.toLowerCase()) ||
      /^[@#]/.test(tag)
    )
      names.add((name || empty || "").toLowerCase());
  return names;
}

/** As in "<A Milton>" or "<P 12>". */
const COCOA = /^<[A-Z] [^<>]*>$/;

export function isTaggedText(opening: string): boolean {
  const entities = opening.includes("&") && opening.match(/&(?:amp|quot|apos|lt|gt|nbsp|#\d+);/g);
  if (entities && entities.length > opening.length / 5000) return true;
  if (!opening.includes("<") && !/^(?:@@|##)\d+\s/m.test(opening)) return false;
  // OCR noise makes a stray "<s>" now and then, but it closes none.
  const sure =
    /<\/[a-z][\w.:-]*>|<[a-z][\w.:-]*(?: [\w:-]+=[^<>]*| ?\/)>|^(?:@@|##)\d+\s|(?:^|\s)<(?:p|br)>/im;
  return (
    sure.test(opening) ||
    opening.split("\n", 200).filter((line) => COCOA.test(line.trim())).length > 2
  );
}

export async function taggedTextReader(opening: string, writer: TextWriter): Promise<LineReader> {
  // Most plain text needs no parser, so it is fetched only now.
  const { decodeEntities } = await import("./markup");
  const known = tagNames(opening);
  const closed = new Set(opening.toLowerCase().match(/(?<=<\/)[\w.:-]+(?=>)/g));
  const elements = new TextElements(writer);
  // Where the text has an element of its own, the elements beside it are its header.
  const hasBody = BODY.test(opening) && /<\/[\w.:-]+>/.test(opening.slice(0, opening.search(BODY)));
  let inBody = false;
  let field: { name: string; text: string } | undefined;
  let header = new Map<string, string>();
  let headline = "";

  function text(written: string): void {
    const decoded = written.replace(/&#?\w{1,30};/g, (entity) => storable(decodeEntities(entity)));
    if (field) field.text += field.text.length < 1000 ? decoded : "";
    else if (hasBody && !inBody) headline += decoded;
    else elements.write(decoded);
  }

  function opens(name: string, tag: string, line: string, at: number): void {
    if (/^(?:text|body)$/.test(name) && hasBody) {
      [field, inBody] = [undefined, true];
      elements.opens("text", new Map([...header, ...attributesOf(tag)]));
      elements.write(`${headline.trim()}\n`);
      [header, headline] = [new Map(), ""];
      return;
    }
    if (tag.endsWith("/>")) return;
    const inHeader =
      hasBody && !inBody && !HEADLINE.test(name) && !/^(?:doc|document|article|corpus)$/.test(name);
    const isField = inHeader
      ? closed.has(name)
      : (FIELD.test(name) || name === "date") && standsApart(name, line, at);
    if (isField && (!field || inHeader)) field = { name, text: "" };
    else if (!field) elements.opens(name, attributesOf(tag));
  }

  /** Within a sentence, `<author>` or `<date>` marks some of its words. */
  function standsApart(name: string, line: string, at: number): boolean {
    const [before, after] = [
      line.slice(Math.max(0, at - 500), at),
      line.slice(at, at + 1000).toLowerCase(),
    ];
    const end = after.indexOf(`</${name}>`);
    if (ASIDE.test(name)) return end >= 0 || (closed.has(name) && name !== "pb");
    const isFirst = !before.replace(/<[^<>]*>[^<>]*<\/[^<>]*>|<[^<>]*>/g, "").trim();
    return isFirst && (end < 0 ? closed.has(name) : /^[^>]*>\s*(?:<|$)/.test(after.slice(end)));
  }

  function closes(name: string): void {
    if (name === field?.name) {
      const value = field.text.trim();
      const isNext =
        !hasBody && writer.hasText && /^(?:date|year)$/.test(name) && elements.fields.has(name);
      if (isNext) elements.end();
      if (!ASIDE.test(name)) (hasBody && !inBody ? header : elements.fields).set(name, value);
      field = undefined;
    } else if (/^(?:text|body)$/.test(name) && hasBody) {
      inBody = false;
      elements.closes("text");
    } else if (!field) elements.closes(name);
  }

  let unfinished = "";
  function line(next: string): void {
    const line = unfinished + next;
    const [, name, comment] =
      /<(?:([a-z][\w.:-]*)(?:\s[^<>]*)?|(!--)[^<>]*)$/i.exec(line.slice(-1000)) ?? [];
    const goesOn =
      comment || (name && (known.has(name.toLowerCase()) || closed.has(name.toLowerCase())));
    unfinished = goesOn && unfinished.length < LONGEST_TAG ? `${line} ` : "";
    if (!unfinished) wholeLine(line);
  }

  function wholeLine(line: string): void {
    if (COCOA.test(line.trim()) && !line.includes("=")) return;
    let [end, hasTags, hasWords] = [0, false, false];
    const upTo = (at: number): void => {
      const written = line.slice(end, at);
      hasWords ||= !field && /\S/.test(written);
      text(written);
    };
    for (const { 0: tag, 1: closing, 2: paired, 3: rest, 4: empty, index } of line.matchAll(TAG)) {
      const name = (paired ?? empty ?? "").toLowerCase();
      const isTag =
        !name ||
        closing ||
        empty ||
        known.has(name) ||
        UNPAIRED.test(name) ||
        /=|\/$/.test(rest) ||
        line.slice(index, index + 1000).includes(`</${paired}>`);
      if (!isTag) continue;
      upTo(index);
      [end, hasTags] = [index + tag.length, true];
      if (/^[@#]/.test(tag)) elements.end();
      else if (closing) closes(name);
      else if (name) opens(name, tag, line, index);
      if (!INLINE.test(name) && hasWords && end < line.length) text(BLOCK.test(name) ? "\n" : " ");
    }
    upTo(line.length);
    // A line of nothing but tags is not a blank line.
    if (hasWords || !hasTags) text("\n");
  }
  function end(): void {
    if (unfinished) wholeLine(unfinished);
    elements.end(true);
  }
  return { line, end };
}
