import { Parser } from "htmlparser2";
import type { TextDetails } from "../catalogue";
import { linesOf, textOf } from "../sources/decode";
import type { Findings, Source, TextSink } from "./format";
import { BLANK_LINE, checkDepth, LINE, Prose, SPACE } from "./markup";
import { writeProse } from "./plain-text";

const LEFT_OUT = /^(?:title|script|style|nav|noscript|template|svg|select|button|rt|rp)$/;
const INLINE =
  /^(?:a|abbr|b|bdi|big|cite|code|em|font|i|ins|mark|q|ruby|rb|s|small|span|strong|sub|sup|time|tt|u|wbr)$/;
const DATE_FIELD =
  /^(?:dc(?:terms)?\.(?:date(?:\.issued)?|issued|created)|citation_(?:publication_)?date|article:published_time|date)$/i;

/** hOCR has spans for lines and words, with nothing between them. */
function partingOf(name: string, classes = ""): number {
  if (/\bocrx?_(?:line|header|caption|textfloat)\b/.test(classes)) return LINE;
  if (name === "td" || name === "th" || /\bocrx?_word\b/.test(classes)) return SPACE;
  return name === "hr" ? BLANK_LINE : INLINE.test(name) ? 0 : LINE;
}

/** A parser that gathers what a reader would see, and reports the dates in the page's header. */
function htmlParser(prose: Prose, onDate?: (date: string) => void): Parser {
  const open: { leftOut: boolean; exact: boolean; parting: number }[] = [];
  return new Parser({
    onopentag(name, attributes) {
      const parent = open.at(-1);
      const aside = /\b(?:pg-boilerplate|pagenum)\b/.test(attributes.class ?? "");
      const parting = partingOf(name, attributes.class);
      checkDepth(
        open.push({
          parting,
          leftOut: parent?.leftOut || LEFT_OUT.test(name) || aside,
          exact: parent?.exact || name === "pre",
        }),
      );
      if (name === "meta" && DATE_FIELD.test(attributes.name ?? attributes.property ?? ""))
        onDate?.(attributes.content);
      prose.part(parting);
    },
    onclosetag: () => prose.part(open.pop()?.parting ?? LINE),
    ontext(text) {
      const parent = open.at(-1);
      if (parent?.leftOut) return;
      if (parent?.exact) prose.addExactly(text);
      else prose.add(text);
    },
  });
}

/** The text of a fragment, as tables of scraped articles hold them. */
export function withoutHtml(fragment: string): string {
  const prose = new Prose();
  htmlParser(prose).end(fragment);
  return prose.take();
}

export async function readHtml(
  { chunks, choices, opening }: Source,
  sink: TextSink,
): Promise<Findings> {
  const prose = new Prose();
  let date: string | undefined;
  const parser = htmlParser(prose, (found) => (date ??= found));
  async function* texts(): AsyncGenerator<string> {
    for await (const text of textOf(chunks, choices.encoding)) {
      parser.write(text);
      yield prose.take();
    }
    parser.end();
    yield prose.take();
  }
  // Project Gutenberg's pages are dated by the day on which they were posted.
  const isPosted = /project gutenberg/i.test(opening);
  const details = (): TextDetails => ({ date: isPosted ? undefined : date, mayBeLater: true });
  const findings = await writeProse(linesOf(texts()), sink, { details });
  return {
    serial: isPosted ? /e-?book #(\d+)/i.exec(opening)?.[1] : undefined,
    datedBy: "its HTML header",
    ...findings,
  };
}
