import { NEWLINE } from "../../words/assembly/codes";
import { isSpace, skipBlanks } from "../../words/characters";
import { scan } from "../../words/scanner";

/** The range without the white space at its ends. */
export function trimmed(text: Uint8Array, from: number, to: number): [from: number, to: number] {
  while (from < to && isSpace(text[from])) from++;
  while (to > from && isSpace(text[to - 1])) to--;
  return [from, to];
}

/** Whether the line after the newline at this position is blank. */
export function blankLineAfter(text: Uint8Array, newline: number): boolean {
  return text[skipBlanks(text, newline + 1)] === NEWLINE;
}

/** Visits the parts of a text between its blank lines. `marks` are the scanner's. */
export function eachParagraph(
  text: Uint8Array,
  marks: Int32Array,
  visit: (from: number, to: number) => void,
): void {
  let start = 0;
  const close = (end: number): void => {
    const [from, to] = trimmed(text, start, end);
    if (to > from) visit(from, to);
    start = end;
  };
  for (const at of marks) if (text[at] === NEWLINE && blankLineAfter(text, at)) close(at);
  close(text.length);
}

/** For each range of a block, the start, end and hash of each of its paragraphs. */
export function paragraphsOf(block: Uint8Array, ranges: Uint32Array): Float64Array[] {
  return Array.from({ length: ranges.length / 2 }, (_, range) => {
    const offset = ranges[range * 2];
    const text = block.subarray(offset, ranges[range * 2 + 1]);
    const found: number[] = [];
    const scanner = scan(text);
    eachParagraph(text, scanner.marks(), (from, to) =>
      found.push(offset + from, offset + to, scanner.hash(from, to)),
    );
    return Float64Array.from(found);
  });
}
