import { LACUNA } from "../../words/characters";
import { type Facets, isFacet } from "../catalogue";
import { textOf } from "../sources/decode";
import type { Findings, Source, TextSink } from "./format";
import {
  type Attributes,
  BLANK_LINE,
  LINE,
  Prose,
  SPACE,
  walkXml,
  type XmlVisitor,
} from "./markup";
import { withLemma } from "./tagged";
import { bestDate, dateOf, type FoundDate } from "./tei-dates";
import { TextWriter } from "./text-writer";

const names = (list: string): Set<string> => new Set(list.split(" "));
const LEFT_OUT = names(
  "teiHeader front back note fw figDesc desc del speaker facsimile standOff rt rp wit witDetail index interp metamark surplus formula binaryObject fs",
);
/** Of the readings in these, the first is taken. */
const ALTERNATIVES = names("choice app rdgGrp");
/** But for these: the source's spelling is read, with its misprints mended and its abbreviations written out. */
const NOT_CHOSEN = names("sic reg abbr am");
/** White space directly within these is only indentation. */
const WRAPPERS = names("choice app rdgGrp subst ruby");
const BLOCKS = names(
  "p l lg ab head item sp u row quote trailer opener closer salute signed dateline byline stage label lb pb cb",
);
const PARTED = names("cell s w space");
const NOTED = names("date origDate docDate event author");

interface Element {
  name: string;
  attributes: Attributes;
  leftOut: boolean;
  /** Whether one of its readings has been taken. */
  hasReading?: boolean;
  /** Its text so far, if that is wanted. */
  text?: string;
}

class TeiVisitor implements XmlVisitor {
  readonly writer = new TextWriter();
  readonly prose = new Prose();
  hasLemmas = false;
  private readonly path: Element[] = [];
  /** The outermost open `<w>`, whose letters are one word whatever stands between them. */
  private word: { element: Element; prose: Prose } | undefined;
  private dates: FoundDate[] = [];
  private facets: Facets = {};

  open(name: string, attributes: Attributes): void {
    const parent = this.path.at(-1);
    if (name === "TEI" || name === "TEI.2") [this.dates, this.facets] = [[], {}];
    let leftOut =
      parent?.leftOut ||
      LEFT_OUT.has(name) ||
      parent?.name === "gap" ||
      (name === "app" && "from" in attributes);
    if (!leftOut && parent && ALTERNATIVES.has(parent.name)) {
      leftOut = parent.hasReading || NOT_CHOSEN.has(name);
      parent.hasReading ||= !leftOut;
    }
    const element = {
      name,
      attributes,
      leftOut,
      text: leftOut && NOTED.has(name) ? "" : undefined,
    };
    this.path.push(element);
    if (leftOut) return;
    const prose = this.word?.prose ?? this.prose;
    if (name === "gap") {
      const isWhole =
        /word|line|page|para|leaf|span/.test(`${attributes.unit} ${attributes.extent}`) ||
        /sampl|edit|foreign/.test(attributes.reason ?? "");
      prose.add(isWhole ? ` ${LACUNA} ` : LACUNA);
    } else if (
      attributes.break === "no" ||
      attributes.type === "inWord" ||
      /EOL(?:un)?hyphen/.test(attributes.ref ?? "")
    )
      prose.join();
    else if (this.word) {
      if (/^[lpc]b$/.test(name)) prose.join();
    } else this.part(name);
    if (name === "w") this.word ??= { element, prose: new Prose() };
  }

  text(text: string): void {
    const element = this.path.at(-1);
    if (element?.leftOut) {
      const holder = this.path.findLast((element) => element.text !== undefined);
      if (holder) holder.text += text;
    } else if (element && !/EOL/.test(element.attributes.ref ?? "")) {
      const isIndent = !text.trim() && (this.word || WRAPPERS.has(element.name));
      if (!isIndent) (this.word?.prose ?? this.prose).add(text);
    }
  }

  close(name: string): void {
    const element = this.path[this.path.length - 1];
    if (element.text !== undefined) this.note(element);
    this.path.pop();
    if (element === this.word?.element) this.endWord(element, this.word.prose.take());
    if (!element.leftOut && !this.word) this.part(name);
    if (name !== "TEI" && name !== "TEI.2") return;
    this.writer.write(this.prose.take());
    this.writer.end({ ...bestDate(this.dates), facets: this.facets }, this.path.length === 0);
  }

  private part(name: string): void {
    if (/^div\d?$/.test(name)) this.prose.part(BLANK_LINE);
    else if (BLOCKS.has(name)) this.prose.part(LINE);
    else if (PARTED.has(name)) this.prose.part(SPACE);
  }

  private endWord({ attributes: { lemma } }: Element, written: string): void {
    const form = written.replace(/[-‐‑¬⸗\u00ad]?\n/g, "").trim();
    this.hasLemmas ||= lemma !== undefined;
    if (form) this.prose.addExactly(lemma ? withLemma(form, lemma) : form);
    this.word = undefined;
  }

  private note(element: Element): void {
    const text = element.text!.replace(/\s+/g, " ").trim();
    if (element.name !== "author") this.dates.push(...[dateOf(this.path, text) ?? []].flat());
    else if (this.path.at(-2)?.name === "titleStmt" && isFacet("author", text))
      this.facets.author ??= text;
  }
}

export async function readTei({ chunks, choices }: Source, sink: TextSink): Promise<Findings> {
  const visitor = new TeiVisitor();
  await walkXml(textOf(chunks, choices.encoding), visitor, () => {
    visitor.writer.write(visitor.prose.take());
    return visitor.writer.drain(sink);
  });
  return { datedBy: "its TEI header", hasLemmas: visitor.hasLemmas };
}
