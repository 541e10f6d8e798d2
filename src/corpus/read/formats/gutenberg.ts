import type { Findings } from "./format";

const START =
  /^[ \t]*(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT)/im;
const END = /^\s*(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG/i;
const LICENCE_END = /hear about new e-?books/i;
const CREDIT =
  /^\s*(?:(?:this )?e-?(?:text|book) (?:was )?)?(?:produced|prepared|transcribed) (?:by|from)\b/i;
/** More lines than any header or licence has. */
const BOILERPLATE_LINES = 1000;

export function isGutenberg(opening: string): boolean {
  return /gutenberg/i.test(opening) && START.test(opening);
}

export function gutenbergFindings(opening: string): Findings {
  if (!isGutenberg(opening)) return {};
  return {
    notes: ["Project Gutenberg's header and licence were left out."],
    serial: /\[E-?(?:book|text) #(\d+)\]|GUTENBERG EBOOK (\d+) \*/i
      .exec(opening)
      ?.slice(1)
      .join(""),
  };
}

/** Drops the header, the credit and the licence of each book in a file that starts with a header. */
export async function* withoutBoilerplate(
  batches: AsyncIterable<string[]>,
): AsyncGenerator<string[]> {
  let place: "outside" | "marker" | "top" | "credit" | "book" = "outside";
  // Lines outside a book wait here, in case they turn out to be other text.
  let held: string[] = [];
  let licenceEnded = false;
  for await (const lines of batches) {
    const kept: string[] = [];
    for (const line of lines) {
      if (START.test(line) || place === "marker") {
        held = [];
        place = line.trimEnd().endsWith("*") || !line.trim() ? "top" : "marker";
      } else if (place === "outside") {
        held.push(line);
        if (LICENCE_END.test(line)) [held, licenceEnded] = [[], true];
        if (held.length > BOILERPLATE_LINES) {
          kept.push(...held.splice(0));
          place = "book";
        }
      } else if (END.test(line)) [place, licenceEnded] = ["outside", false];
      else if (place === "credit") place = line.trim() ? "credit" : "book";
      else if (place === "top" && CREDIT.test(line)) place = "credit";
      else {
        if (line.trim()) place = "book";
        kept.push(line);
      }
    }
    yield kept;
  }
  if (licenceEnded && !held.some((line) => /gutenberg/i.test(line))) yield held;
}
