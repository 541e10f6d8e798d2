import { type Facets, isFacet, type TextDetails } from "../catalogue";
import { parseDate } from "../dates/written-date";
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

const names = (list: string): Set<string> => new Set(list.split(" "));
const LEFT_OUT = names(
  "teiHeader front back note fw figDesc desc del rdg speaker facsimile standOff",
);
/** Within a choice, the source's spelling is read, with its misprints mended and its abbreviations written out. */
const NOT_CHOSEN = names("sic reg abbr");
const BLOCKS = names(
  "p l lg ab head item sp u row quote trailer opener closer salute signed dateline byline stage label lb",
);
const PARTED = names("cell s w pb cb gap space");

interface Element {
  name: string;
  attributes: Attributes;
  leftOut: boolean;
  /** Its text so far, if that is wanted. */
  text?: string;
}

interface FoundDate {
  written: string;
  rank: number;
}

/** Above `SOURCE` a date is the work's own. At it, it may be that of a reprint. */
const [SOURCE, CREATION, FIRST_EDITION] = [1, 2, 3];

function rankOf(path: Element[]): number {
  const inside = (name: string): boolean => path.some((element) => element.name === name);
  const types = path.map(({ attributes }) => attributes.type ?? "").join(" ");
  if (!inside("teiHeader")) return inside("front") && inside("docDate") ? SOURCE : 0;
  if (inside("author") || inside("editor") || inside("person") || /digital|access/i.test(types))
    return 0;
  if (/first[ _-]?(?:edition|publi)/i.test(types)) return FIRST_EDITION;
  if (
    inside("creation") ||
    inside("origDate") ||
    (inside("correspAction") && types.includes("sent"))
  )
    return CREATION;
  return inside("sourceDesc") ? SOURCE : 0;
}

function writtenDate({ attributes, text = "" }: Element): string {
  const years = [attributes.from ?? attributes.notBefore, attributes.to ?? attributes.notAfter];
  const range = years.every(Boolean) ? years.map((date) => date!.slice(0, 4)).join("-") : undefined;
  return attributes.when ?? attributes["when-iso"] ?? attributes.value ?? range ?? text.trim();
}

class TeiVisitor implements XmlVisitor {
  readonly prose = new Prose();
  /** The texts that have ended and wait to be stored. */
  readonly ended: { text: string; details: TextDetails }[] = [];
  hasLemmas = false;
  private readonly path: Element[] = [];
  private dates: FoundDate[] = [];
  private facets: Facets = {};
  private works = 0;

  open(name: string, attributes: Attributes): void {
    const parent = this.path.at(-1);
    if (name === "TEI" || name === "TEI.2") [this.dates, this.facets] = [[], {}];
    const leftOut =
      parent?.leftOut || LEFT_OUT.has(name) || (parent?.name === "choice" && NOT_CHOSEN.has(name));
    const wanted = leftOut
      ? /^(?:date|origDate|docDate|author)$/.test(name)
      : name === "w" && attributes.lemma;
    this.path.push({ name, attributes, leftOut, text: wanted ? "" : undefined });
    if (leftOut) return;
    if (attributes.break === "no") this.prose.join();
    else this.part(name);
  }

  text(text: string): void {
    const holder = this.path.findLast((element) => element.text !== undefined);
    if (holder) holder.text += text;
    else if (this.path.at(-1)?.leftOut === false) this.prose.add(text);
  }

  close(name: string): void {
    const element = this.path[this.path.length - 1];
    if (element.text !== undefined) this.note(element);
    this.path.pop();
    if (!element.leftOut) this.part(name);
    if (name === "TEI" || name === "TEI.2") this.endWork();
  }

  private part(name: string): void {
    if (/^div\d?$/.test(name)) this.prose.part(BLANK_LINE);
    else if (BLOCKS.has(name)) this.prose.part(LINE);
    else if (PARTED.has(name)) this.prose.part(SPACE);
  }

  private note(element: Element): void {
    const text = element.text!.replace(/\s+/g, " ").trim();
    if (element.name === "w") {
      this.hasLemmas = true;
      this.prose.addExactly(withLemma(text, element.attributes.lemma!));
    } else if (element.name === "author") {
      if (this.path.at(-2)?.name === "titleStmt" && isFacet("author", text))
        this.facets.author ??= text;
    } else {
      const date = { written: writtenDate(element), rank: rankOf(this.path) };
      if (date.rank > 0 && parseDate(date.written)) this.dates.push(date);
    }
  }

  private endWork(): void {
    const yearOf = ({ written }: FoundDate): number => parseDate(written)!.from;
    const [date] = this.dates.sort((a, b) => b.rank - a.rank || yearOf(a) - yearOf(b));
    const details = {
      part: this.path.length > 0 ? `text ${++this.works}` : undefined,
      date: date?.written,
      mayBeLater: date?.rank === SOURCE,
      facets: this.facets,
    };
    this.ended.push({ text: this.prose.take(), details });
  }
}

export async function readTei({ chunks, choices }: Source, sink: TextSink): Promise<Findings> {
  const visitor = new TeiVisitor();
  await walkXml(textOf(chunks, choices.encoding), visitor, async () => {
    for (const { text, details } of visitor.ended.splice(0)) {
      await sink.write(text);
      await sink.end(details);
    }
    await sink.write(visitor.prose.take());
  });
  return { datedBy: "its TEI header", hasLemmas: visitor.hasLemmas };
}
