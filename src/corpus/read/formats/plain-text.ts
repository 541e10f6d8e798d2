import { LEMMA_MARK } from "../../words/characters";
import type { TextDetails } from "../catalogue";
import { linesOf, plainUtf8, textOf } from "../sources/decode";
import { annotationsIn, withoutAnnotations } from "./annotations";
import type { Findings, Source, TextSink } from "./format";
import { gutenbergFindings, isGutenberg, withoutBoilerplate } from "./gutenberg";
import { newsExportOf, newsReader } from "./news-export";
import { isTaggedText, taggedTextReader } from "./tagged-text";
import { type LineReader, TextWriter, writeLines } from "./text-writer";

/** Enough to reach past the cover pages of a news export. */
const OPENING = 1 << 18;

interface Layout {
  findings: Findings;
  reader(writer: TextWriter): LineReader | Promise<LineReader>;
}

/** How a text is divided into documents, if it is. */
function layoutOf(opening: string, mayHaveTags: boolean): Layout | undefined {
  const news = newsExportOf(opening);
  if (news)
    return {
      findings: { format: news.name, datedBy: "each article's header" },
      reader: (writer) => newsReader(news, writer),
    };
  if (mayHaveTags && isTaggedText(opening))
    return {
      findings: { format: "text with tags", datedBy: "its tags" },
      reader: (writer) => taggedTextReader(opening, writer),
    };
}

/** Writes lines of prose, without what Project Gutenberg, a news database or a tagger has added. */
export async function writeProse(
  batches: AsyncGenerator<string[]>,
  sink: TextSink,
  { details, mayHaveTags = false }: { details?: () => TextDetails; mayHaveTags?: boolean } = {},
): Promise<Findings> {
  const first: string[][] = [];
  let opening = "";
  for (let next; opening.length < OPENING && !(next = await batches.next()).done;) {
    first.push(next.value);
    if (next.value.length > 0) opening += `${next.value.join("\n").slice(0, OPENING)}\n`;
  }
  async function* all(): AsyncGenerator<string[]> {
    yield* first;
    yield* batches;
  }
  const writer = new TextWriter();
  const annotations = annotationsIn(opening);
  const layout = layoutOf(opening, mayHaveTags);
  const { line, end } = (await layout?.reader(writer)) ?? {
    line: (line: string) => writer.write(`${line}\n`),
    end: () => writer.end(details?.(), true),
  };
  let hasLemmas = false;
  const cleaned = (written: string): void => {
    const text = withoutAnnotations(written, annotations);
    hasLemmas ||= annotations.length > 0 && text.includes(LEMMA_MARK);
    line(text);
  };
  const lines = isGutenberg(opening) ? withoutBoilerplate(all()) : all();
  await writeLines(lines, { line: cleaned, end }, writer, sink);
  const { notes = [], serial } = gutenbergFindings(opening);
  notes.push(...annotations.map(({ name }) => `${name} were left out.`));
  return { ...layout?.findings, ...(serial && { serial }), notes, hasLemmas };
}

export async function readPlainText(
  { chunks, choices, opening }: Source,
  sink: TextSink,
): Promise<Findings> {
  if (isGutenberg(opening) || layoutOf(opening, true) || annotationsIn(opening).length > 0)
    return writeProse(linesOf(textOf(chunks, choices.encoding)), sink, { mayHaveTags: true });
  for await (const bytes of plainUtf8(chunks, choices.encoding)) await sink.write(bytes);
  await sink.end();
  return {};
}

const FRONT_MATTER = /^---\r?\n((?:[\w-]+:.*\r?\n)(?:.*\r?\n){0,60}?)(?:---|\.\.\.)\r?\n/;
/** Images, the targets of links and their definitions, footnote marks, tags, and a fence's language. */
const MARKUP =
  /!\[[^\]]{0,300}\]\([^)]{0,999}\)|(?<=\])\([^)]{0,999}\)|^\s{0,3}\[[^\]^]{1,99}\]:\s.*|\[\^\w{1,30}\]|<[!/a-z][^<>]{0,999}>|^```.*|&#?\w{1,8};/gi;

export async function readMarkdown(
  { chunks, choices, opening }: Source,
  sink: TextSink,
): Promise<Findings> {
  const [block = "", fields = ""] = FRONT_MATTER.exec(opening) ?? [];
  const date = /^(?:date|year):[ \t]*['"]?([^'"\r\n]+)/im.exec(fields)?.[1];
  let skip = block.split("\n").length - 1;
  async function* prose(): AsyncGenerator<string[]> {
    for await (const lines of linesOf(textOf(chunks, choices.encoding))) {
      yield lines.slice(skip).map((line) => line.replace(MARKUP, " "));
      skip = Math.max(0, skip - lines.length);
    }
  }
  const findings = await writeProse(prose(), sink, { details: () => ({ date }) });
  return { datedBy: "its front matter", ...findings };
}
