import { type Facets, isFacet } from "../catalogue";
import { storable, textOf } from "../sources/decode";
import type { Findings, Source, TextSink } from "./format";
import { BLANK_LINE, LINE, Prose, SPACE, walkXml, type XmlVisitor } from "./markup";

/** One page of OCR. */
export async function readAlto({ chunks, choices }: Source, sink: TextSink): Promise<Findings> {
  const prose = new Prose();
  let whole = false;
  const visitor: XmlVisitor = {
    open(name, { CONTENT = "", SUBS_TYPE, SUBS_CONTENT }) {
      if (name === "TextBlock") prose.part(BLANK_LINE);
      else if (name === "TextLine") prose.part(LINE);
      else if (name === "HYP" && !whole) prose.addExactly("-");
      else if (name === "String" && !(whole && SUBS_TYPE === "HypPart2")) {
        whole = SUBS_TYPE === "HypPart1" && Boolean(SUBS_CONTENT);
        prose.part(SPACE);
        prose.add(storable(whole ? SUBS_CONTENT! : CONTENT));
      }
    },
  };
  await walkXml(textOf(chunks, choices.encoding), visitor, () => sink.write(prose.take()));
  await sink.end();
  return {};
}

/** An issue's date and title, which it gives to the pages that it lists. */
export async function readMets({ chunks, choices }: Source): Promise<Findings> {
  const pages = new Set<string>();
  const facets: Facets = {};
  let date: string | undefined;
  let current = "";
  await walkXml(textOf(chunks, choices.encoding), {
    open(name, attributes) {
      current = name;
      const link = Object.entries(attributes).find(([key]) => key.endsWith("href"))?.[1] ?? "";
      if (name === "FLocat" && /\.xml$/i.test(link)) pages.add(link.replace(/^file:\/*/i, ""));
    },
    text(text) {
      if (!text.trim()) return;
      if (current === "dateIssued") date ??= text.trim();
      // An article's title comes after the date, and is no facet.
      if (current === "title" && !date && isFacet("publication", text))
        facets.publication ??= text.trim();
    },
  });
  return { descriptions: [...pages].map((file) => ({ file, date, facets })) };
}
