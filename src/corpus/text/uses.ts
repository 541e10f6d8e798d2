import type { ChunkReader } from "./chunks";
import { Matcher, type Search } from "./matcher";
import {
  DOCUMENT,
  eachRun,
  END,
  type Part,
  type Partition,
  SEGMENT,
  START,
  UNIT,
} from "./partition";
import { eachPart } from "./scan";

/** An entry of a corpus. Two numbers, since one of 32 bits would end near a billion words. */
export interface Place {
  chunk: number;
  position: number;
}

const FIELDS = 4;
const MOST_ROOM = 255;

/** Uses of a query, packed so that millions take little room and cross between threads at once. */
export class Uses {
  readonly length: number;

  constructor(readonly packed: Uint32Array) {
    this.length = packed.length / FIELDS;
  }

  static join(lists: Uint32Array[]): Uses {
    const packed = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
    lists.reduce((at, list) => (packed.set(list, at), at + list.length), 0);
    return new Uses(packed);
  }

  chunk(use: number): number {
    return this.packed[use * FIELDS];
  }

  position(use: number): number {
    return this.packed[use * FIELDS + 1];
  }

  document(use: number): number {
    return this.packed[use * FIELDS + 2];
  }

  /** How many words it is. */
  words(use: number): number {
    return this.packed[use * FIELDS + 3] & 255;
  }

  /** Where the text that a context may draw on starts and ends in the chunk. */
  bounds(use: number): [start: number, end: number] {
    const [at, room] = [this.position(use), this.packed[use * FIELDS + 3]];
    return [at - ((room >> 8) & 255), at + this.words(use) + (room >> 16)];
  }

  slice(start: number, end: number): Uses {
    return new Uses(this.packed.slice(start * FIELDS, end * FIELDS));
  }

  pick(uses: ArrayLike<number>): Uses {
    const packed = new Uint32Array(uses.length * FIELDS);
    for (let to = 0; to < packed.length; to++)
      packed[to] = this.packed[uses[to >> 2] * FIELDS + (to & 3)];
    return new Uses(packed);
  }

  indices(): Uint32Array {
    return new Uint32Array(this.length).map((_, use) => use);
  }

  filter(keeps: (use: number) => boolean): Uses {
    return this.pick(this.indices().filter(keeps));
  }

  /** By use, which must be in the order of the text: its unit, or -1. */
  unitsIn({ parts }: Partition): Int32Array {
    let [part, segment] = [0, 0];
    return new Int32Array(this.length).map((_, use) => {
      for (; parts[part]?.chunk < this.chunk(use); segment = 0) part++;
      if (parts[part]?.chunk !== this.chunk(use)) return -1;
      const { segments } = parts[part];
      while (segments[segment + END] <= this.position(use)) segment += SEGMENT;
      return segments[segment + START] <= this.position(use) ? segments[segment + UNIT] : -1;
    });
  }
}

/** The fields of a use that lies in a run of text. */
export function packUse(
  { chunk, position }: Place,
  words: number,
  documentNumber: number,
  [start, end]: [number, number],
): number[] {
  const [before, after] = [position - start, end - position - words];
  const room = (Math.min(before, MOST_ROOM) << 8) | (Math.min(after, MOST_ROOM) << 16);
  return [chunk, position, documentNumber, words | room];
}

/** In a worker: every use in these parts, packed. */
export async function findUses(
  chunks: ChunkReader,
  parts: Part[],
  search: Search,
): Promise<Uint32Array> {
  const matcher = new Matcher(search);
  const found: number[] = [];
  await eachPart(chunks, parts, matcher.needsMarks, (part, tokens, codes) =>
    eachRun(part, (start, end, segment) =>
      matcher.match(tokens, codes, start, end, (_, position, words) => {
        const place = { chunk: part.chunk, position };
        found.push(...packUse(place, words, part.segments[segment + DOCUMENT], [start, end]));
      }),
    ),
  );
  return Uint32Array.from(found);
}
