import { type Facets, isFacet } from "../catalogue";
import { storable, textOf } from "../sources/decode";
import type { Findings, Source, TextSink } from "./format";
import { BLANK_LINE, LINE, Prose, SPACE, walkXml, type XmlVisitor } from "./markup";

/** One page of OCR. */
export async function readAlto({ chunks, choices }: Source, sink: TextSink): Promise<Findings> {
  const prose = new Prose();
  // Of the last word: whether it was given whole, or only its first half. Undefined at the top of the page.
  let last: "whole" | "half" | "plain" | undefined;
  const visitor: XmlVisitor = {
    open(name, { CONTENT = "", SUBS_TYPE, SUBS_CONTENT }) {
      if (name === "TextBlock") prose.part(BLANK_LINE);
      else if (name === "TextLine") prose.part(LINE);
      else if (name === "HYP" && last && last !== "whole") prose.hyphenate();
      if (name !== "String") return;
      const isWritten =
        SUBS_TYPE === "HypPart2" && (last === "whole" || (SUBS_CONTENT && last !== "half"));
      last = SUBS_TYPE !== "HypPart1" ? "plain" : SUBS_CONTENT ? "whole" : "half";
      if (isWritten) return;
      prose.part(SPACE);
      prose.add(storable(last === "whole" ? SUBS_CONTENT! : CONTENT));
      if (last === "half") prose.hyphenate();
    },
  };
  await walkXml(textOf(chunks, choices.encoding), visitor, () => sink.write(prose.take()));
  await sink.end();
  return {};
}

/** MODS and Dublin Core, the best first. */
const METS_DATES = ["dateIssued", "issued", "date", "dateCreated", "created"];

/** An issue's date and title, which it gives to the pages that it lists. */
export async function readMets({ chunks, choices }: Source): Promise<Findings> {
  const pages = new Set<string>();
  const facets: Facets = {};
  const dates: { written: string; rank: number }[] = [];
  const path: { name: string; type: string }[] = [];
  await walkXml(textOf(chunks, choices.encoding), {
    open(name, attributes) {
      path.push({ name, type: attributes.type ?? attributes.eventType ?? attributes.point ?? "" });
      const link = Object.entries(attributes).find(([key]) => key.endsWith("href"))?.[1] ?? "";
      if (name === "FLocat" && /\.(?:xml|alto|txt|hocr|html)$/i.test(link))
        pages.add(link.replace(/^file:\/*/i, ""));
    },
    close: () => void path.pop(),
    text(text) {
      const [written, { name = "" } = {}] = [text.trim(), path.at(-1)];
      if (!written) return;
      // An article's title comes after the date, and is no facet.
      if (name === "title" && dates.length === 0 && isFacet("publication", written))
        facets.publication ??= written;
      const related = path.find(({ name }) => name === "relatedItem");
      const isOfScan = path.some(
        ({ name, type }) => name === "amdSec" || /digiti|captur/i.test(type),
      );
      // The dates of a related item are those of the whole run, or of another edition.
      if (METS_DATES.includes(name) && !isOfScan && (!related || related.type === "original"))
        dates.push({ written, rank: METS_DATES.indexOf(name) + (related ? METS_DATES.length : 0) });
    },
  });
  const date = dates.sort((a, b) => a.rank - b.rank)[0]?.written;
  return { descriptions: [...pages].map((file) => ({ file, date, facets })) };
}
