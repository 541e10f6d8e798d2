import { linesOf, plainUtf8, storable, textOf } from "../sources/decode";
import type { Findings, Source, TextSink } from "./format";
import { gutenbergFindings, isGutenberg, withoutBoilerplate } from "./gutenberg";

/** Writes lines as one text, without Project Gutenberg's boilerplate if they start with it. */
export async function writeProse(
  batches: AsyncGenerator<string[]>,
  sink: TextSink,
): Promise<Findings> {
  const first: string[] = (await batches.next()).value ?? [];
  const opening = first.slice(0, 1000).join("\n");
  async function* all(): AsyncGenerator<string[]> {
    yield first;
    yield* batches;
  }
  for await (const lines of isGutenberg(opening) ? withoutBoilerplate(all()) : all())
    if (lines.length > 0) await sink.write(storable(`${lines.join("\n")}\n`));
  await sink.end();
  return gutenbergFindings(opening);
}

export async function readPlainText(
  { chunks, choices, opening }: Source,
  sink: TextSink,
): Promise<Findings> {
  if (isGutenberg(opening)) return writeProse(linesOf(textOf(chunks, choices.encoding)), sink);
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
  const findings = await writeProse(prose(), { ...sink, end: () => sink.end({ date }) });
  return { ...findings, datedBy: "its front matter" };
}
