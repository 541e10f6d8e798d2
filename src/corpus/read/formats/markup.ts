import { DomUtils, parseDocument } from "htmlparser2";
import { SaxesParser } from "saxes";
import { LIMITS } from "../../limits";
import { FileError } from "../sources/problem";

/** What may part two pieces of text, weakest first. */
const SEPARATORS = ["", " ", "\n", "\n\n"];
export const [SPACE, LINE, BLANK_LINE] = [1, 2, 3];

const HYPHEN = /[-‐‑¬⸗\u00ad]$/;

/** Gathers the text of a marked-up file. Of the separators between two words, the strongest stands. */
export class Prose {
  private text = "";
  private separator = 0;
  /** What parts the next text from the last, whatever stands between them. */
  private joint: string | undefined;
  private afterHyphen = false;

  /** Text as it stands in the file, whose indentation means nothing. */
  add(text: string): void {
    const words = text.trim().replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "));
    this.partBy(text.slice(0, text.length - text.trimStart().length));
    if (!words) return;
    this.addExactly(words);
    this.partBy(text.slice(text.trimEnd().length));
  }

  addExactly(text: string): void {
    this.text += (this.joint ?? SEPARATORS[this.separator]) + text;
    this.separator = 0;
    this.joint = undefined;
    this.afterHyphen = HYPHEN.test(text.slice(-1));
  }

  part(strength: number): void {
    this.separator = Math.max(this.separator, strength);
  }

  /** The next text goes on with the word that the last one began. A hyphen is left for the tokenizer to judge. */
  join(): void {
    this.joint ??= this.afterHyphen ? "\n" : "";
  }

  /** Ends a line in the middle of a word. */
  hyphenate(): void {
    this.joint ??= this.afterHyphen ? "\n" : "-\n";
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return text;
  }

  private partBy(gap: string): void {
    if (gap) this.part(this.afterHyphen && gap.includes("\n") ? LINE : SPACE);
  }
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.markupDepth)
    throw new FileError(`Its elements are nested deeper than the limit of ${LIMITS.markupDepth}.`);
}

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefixes. */
export interface XmlVisitor {
  open(name: string, attributes: Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

export function decodeEntities(text: string): string {
  return DomUtils.textContent(parseDocument(text));
}

/** Older TEI uses HTML's entities, and simple ones of its own. None is fetched or expanded in turn. */
function entities(declared: Map<string, string>): Record<string, string> {
  const known = new Map<string, string | undefined>();
  const lookUp = (name: string): string | undefined => {
    const text = decodeEntities(declared.get(name) ?? `&${name};`);
    return text === `&${name};` ? undefined : text;
  };
  return new Proxy(
    {},
    { get: (_, name: string) => known.get(name) ?? known.set(name, lookUp(name)).get(name) },
  );
}

/** Walks an XML file, pausing after each piece of it. */
export async function* xmlSteps(
  texts: AsyncIterable<string>,
  visitor: XmlVisitor,
): AsyncGenerator<void> {
  const parser = new SaxesParser();
  const declared = new Map<string, string>();
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let depth = 0;
  parser.ENTITIES = entities(declared);
  parser.on("doctype", (doctype) => {
    for (const [, name, value] of doctype.matchAll(
      /<!ENTITY\s+([\w.-]+)\s+["']([^"']{0,200})["']/g,
    ))
      declared.set(name, value);
  });
  parser.on("opentag", ({ name, attributes }) => {
    checkDepth(++depth);
    visitor.open(local(name), attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    visitor.close?.(local(name));
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (text) => visitor.text?.(text));
  let started = false;
  for await (const text of texts) {
    // Editors leave a blank line above the declaration, which XML forbids.
    parser.write(started ? text : text.trimStart());
    started = true;
    yield;
  }
  parser.close();
  yield;
}

/** Walks an XML file, calling `store` after each piece of it. */
export async function walkXml(
  texts: AsyncIterable<string>,
  visitor: XmlVisitor,
  store?: () => Promise<void>,
): Promise<void> {
  for (const steps = xmlSteps(texts, visitor); !(await steps.next()).done;) await store?.();
}
