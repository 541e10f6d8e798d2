import { placesOf } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { BREAK } from "../corpus";
import { MARKS } from "../words/layout";
import type { ChunkReader } from "./chunks";
import { eachRun, END, GROUP, type Part, SEGMENT, UNIT } from "./partition";
import { eachPart } from "./scan";
import { Uses } from "./uses";

/** The words around some uses. */
export interface Contexts {
  /** How many on each side. */
  reach: number;
  /** By use: those to its left, then those to its right, nearest first. `BREAK` past the text's edge. */
  words: Uint32Array;
  /** By use: its first word's `MARKS`, with `PAUSE_AFTER` and `AMID_CAPITALS`. */
  marks: Uint8Array;
}

export const PAUSE_AFTER = MARKS.all + 1;
/** The words around it have capitals too, as in a text that is typed all in them. */
export const AMID_CAPITALS = 2 * PAUSE_AFTER;
const CAPITALS_REACH = 3;

export function emptyContexts(uses: number, reach: number): Contexts {
  return { reach, words: new Uint32Array(uses * 2 * reach), marks: new Uint8Array(uses) };
}

/** The word so many places to the left (negative) or right of a use. */
export function wordAt({ reach, words }: Contexts, use: number, offset: number): number {
  return words[use * 2 * reach + (offset < 0 ? -offset : reach + offset) - 1];
}

/** Some uses' contexts as one text, with `middle` in each use's place and a `BREAK` after each. */
export function passagesOf(
  { reach, words }: Contexts,
  uses: number[],
  middle: number,
): Uint32Array {
  const size = 2 * reach + 2;
  const text = new Uint32Array(uses.length * size).fill(BREAK);
  uses.forEach((use, at) => {
    const centre = at * size + reach;
    text[centre] = middle;
    for (let k = 0; k < reach; k++) {
      text[centre - 1 - k] = words[use * 2 * reach + k];
      text[centre + 1 + k] = words[use * 2 * reach + reach + k];
    }
  });
  return text;
}

/** A run of a chunk, out of which no context reaches. */
interface Run {
  tokens: Uint32Array;
  codes?: Uint16Array;
  start: number;
  end: number;
}

function copyContext(run: Run, at: number, length: number, to: Contexts, use: number): void {
  const { tokens, codes, start, end } = run;
  const { reach, words } = to;
  let slot = use * 2 * reach;
  for (let k = 1, word = 0; k <= reach; k++)
    words[slot++] = word = word === BREAK || at - k < start ? BREAK : tokens[at - k];
  for (let k = length, word = 0; k < length + reach; k++)
    words[slot++] = word = word === BREAK || at + k >= end ? BREAK : tokens[at + k];
  if (!codes) return;
  const ends = at + length === end || codes[at + length] & MARKS.pause;
  let capitals = codes[at] & MARKS.capital;
  const last = Math.min(end - 1, at + CAPITALS_REACH);
  for (let k = Math.max(start, at - CAPITALS_REACH); capitals && k <= last; k++)
    capitals &= codes[k];
  to.marks[use] = (codes[at] & MARKS.all) | (ends ? PAUSE_AFTER : 0) | (capitals && AMID_CAPITALS);
}

/** In a worker: the contexts of uses that all lie in these chunks, in the chunks' order. */
export async function readContexts(
  chunks: ChunkReader,
  parts: Omit<Part, "segments">[],
  packed: Uint32Array,
  reach: number,
): Promise<Contexts> {
  const uses = new Uses(packed);
  const contexts = emptyContexts(uses.length, reach);
  let use = 0;
  await eachPart(chunks, parts, true, ({ chunk }, tokens, codes) => {
    for (; use < uses.length && uses.chunk(use) === chunk; use++) {
      const [start, end] = uses.bounds(use);
      copyContext(
        { tokens, codes, start, end },
        uses.position(use),
        uses.words(use),
        contexts,
        use,
      );
    }
  });
  return contexts;
}

/** A use that a scan has come to. It is good only until the visitor returns. */
export interface Visited {
  /** Its word's place in the list. */
  target: number;
  unit: number;
  group: number;
  /** Puts its context in the place of one use. */
  copyTo(contexts: Contexts, use: number): void;
}

// Apart from its caller, whose captured variables would be loaded again for every word.
function nextTarget(tokens: Uint32Array, at: number, end: number, targets: Int32Array): number {
  const { length } = targets;
  while (at < end && (tokens[at] >= length || targets[tokens[at]] < 0)) at++;
  return at;
}

/** In a worker: visits every use of many words in one pass. Marks are read only if asked for. */
export function eachUse(
  chunks: ChunkReader,
  parts: Part[],
  { words, marks = false }: { words: number[]; marks?: boolean },
  visit: (use: Visited) => void,
): Promise<void> {
  const targets = placesOf(words);
  const run: Run = { tokens: new Uint32Array(0), codes: undefined, start: 0, end: 0 };
  let position = 0;
  const use: Visited = {
    ...{ target: 0, unit: 0, group: 0 },
    copyTo: (contexts, slot) => copyContext(run, position, 1, contexts, slot),
  };
  return eachPart(chunks, parts, marks, (part, tokens, codes) =>
    eachRun(part, (start, end, segment) => {
      const { segments } = part;
      Object.assign(run, { tokens, codes, start, end });
      for (let at = start; (at = nextTarget(tokens, at, end, targets)) < end; at++) {
        while (at >= segments[segment + END]) segment += SEGMENT;
        use.target = targets[tokens[at]];
        use.unit = segments[segment + UNIT];
        use.group = segments[segment + GROUP];
        position = at;
        visit(use);
      }
    }),
  );
}

export interface SampledContexts extends Contexts {
  /** By use: its word's place in the list. */
  targets: number[];
}

/** In a worker: the contexts of a share of each word's uses, evenly spaced. */
export async function sampleContexts(
  chunks: ChunkReader,
  parts: Part[],
  words: number[],
  shares: number[],
  reach: number,
): Promise<SampledContexts> {
  const credit = Float64Array.from(words, seededRandom(parts[0].chunk));
  const one = emptyContexts(1, reach);
  const [targets, around]: number[][] = [[], []];
  await eachUse(chunks, parts, { words }, (use) => {
    if ((credit[use.target] += shares[use.target]) < 1) return;
    credit[use.target] %= 1;
    use.copyTo(one, 0);
    targets.push(use.target);
    for (const word of one.words) around.push(word);
  });
  return { reach, words: Uint32Array.from(around), marks: new Uint8Array(targets.length), targets };
}
