import type { Findings } from "./format";

const START =
  /^[ \t]*(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT)/im;
const END =
  /^[ \t]*(?:\*+ ?)?(?:END OF (?:THE |THIS )?PROJECT GUTENBERG|START[* :]+(?:THE SMALL PRINT|FULL LICENSE))/im;
const TITLE =
  /^\W*(?:(?:The|This is (?:a|the)) )?Project Gutenberg(?:'s| Australia)? E-?(?:text|book)/im;
const LICENCE_END = /hear about new e-?books/i;
/** In a header that no marker ends, the book starts after the last paragraph like this. */
const HEADER =
  /gutenberg|\be-?(?:text|book)s?\b|copyright laws|^(?:Title|Author|Translator|Editor|Edition|Language|Release Date|Posting Date|Character set encoding):/im;
const AT_THE_END = /(?:end|bottom) of (?:this|the) (?:file|e-?text)/i;
const CREDIT =
  /^\s*(?:(?:this )?e-?(?:text|book) (?:was )?)?(?:produced|prepared|transcribed|scanned) (?:by|from)\b/i;
/** Paragraphs within a book that are not of it. */
const NOTICE =
  /project\s+gutenberg|gutenberg\.(?:org|net)|pgdp\.net|distributed\s+proofread|^\s*<<THIS ELECTRONIC|^\W*transcriber['’]?s? notes?\b/i;
const ILLUSTRATION = /\[Illustration(?::|\s*\])/g;
/** More lines than any header or licence has, and than any notice. */
const [BOILERPLATE_LINES, NOTICE_LINES] = [1000, 30];

export function isGutenberg(opening: string): boolean {
  return /gutenberg/i.test(opening) && [START, END, TITLE].some((mark) => mark.test(opening));
}

export function gutenbergFindings(opening: string): Findings {
  if (!isGutenberg(opening)) return {};
  return {
    notes: ["Project Gutenberg's header, notices and licence were left out."],
    serial: /\[E-?(?:book|text) #(\d+)\]|GUTENBERG EBOOK (\d+) \*/i
      .exec(opening)
      ?.slice(1)
      .join(""),
  };
}

function afterHeader(lines: string[]): string[] {
  const last = lines.slice(0, 400).findLastIndex((line) => HEADER.test(line));
  const blank = lines.findIndex((line, at) => at > last && !line.trim());
  return last < 0 ? lines : lines.slice(blank < 0 ? last + 1 : blank);
}

/** Drops the header, the credit, the notices and the licence of each book in a file. */
export async function* withoutBoilerplate(
  batches: AsyncIterable<string[]>,
): AsyncGenerator<string[]> {
  let place = "header" as "header" | "marker" | "top" | "book" | "licence";
  // Lines outside a book wait here, in case they turn out to be text.
  let held: string[] = [];
  let paragraph: string[] = [];
  const kept: string[] = [];

  function endParagraph(): void {
    const text = paragraph.join("\n");
    // A page of HTML has no blank lines, and a paragraph a line.
    const isLong = paragraph.length > NOTICE_LINES;
    if (isLong) kept.push(...paragraph.filter((line) => !NOTICE.test(line)));
    else if (!NOTICE.test(text) && !(place === "top" && CREDIT.test(text))) kept.push(...paragraph);
    if (text.trim()) place = "book";
    paragraph = [];
  }
  function keep(line: string): void {
    paragraph.push(line.replace(ILLUSTRATION, "["));
    if (!line.trim() || paragraph.length > BOILERPLATE_LINES) endParagraph();
  }
  function release(): void {
    place = "top";
    for (const line of afterHeader(held.splice(0))) keep(line);
  }

  for await (const lines of batches) {
    for (const line of lines) {
      if (START.test(line) || place === "marker") {
        endParagraph();
        held = [];
        place = line.trimEnd().endsWith("*") || !line.trim() ? "top" : "marker";
      } else if (END.test(line)) {
        const isInHeader = /START/i.test(line) && !held.some((line) => AT_THE_END.test(line));
        if (place === "header" && !isInHeader) release();
        endParagraph();
        [place, held] = ["licence", []];
      } else if (place === "top" || place === "book") keep(line);
      else if (LICENCE_END.test(line)) [place, held] = ["header", []];
      else if (held.push(line) > BOILERPLATE_LINES) release();
    }
    yield kept.splice(0);
  }
  if (place === "header") release();
  endParagraph();
  yield kept;
}
