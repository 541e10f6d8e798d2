import { firstIndex } from "../../numeric/indices";
import { deriveSeed } from "../../numeric/random";
import type { Corpus, TextSpan } from "../corpus";
import { boundariesOf } from "../words/layout";
import type { ChunkReader } from "./chunks";
import type { Part } from "./partition";
import { Uses } from "./uses";

/** Where a use stands, in terms that outlast its corpus. */
export interface Address {
  /** The hash of its document's whole text. */
  text: number;
  /** The bytes of that text that stand before it. */
  offset: number;
  words: number;
}

export function idOfAddress({ text, offset, words }: Address): string {
  return [text, offset, words].map((number) => number.toString(36)).join("-");
}

export function addressOfId(id: string): Address {
  const [text, offset, words] = id.split("-").map((digits) => parseInt(digits, 36));
  return { text, offset, words };
}

/** A use's number in a lottery of 52 bits, which no other use, file or period changes. */
export function lotOf({ text, offset }: Omit<Address, "words">): number {
  const [high, low] = [Math.floor(text / 2 ** 32), text >>> 0];
  return (deriveSeed(high, low, offset) >>> 12) * 2 ** 32 + deriveSeed(offset, low, high);
}

export function spanAt({ chunks }: Corpus, chunk: number, position: number): TextSpan {
  const { spans } = chunks[chunk];
  return spans.at(firstIndex(spans.length, (at) => spans.end(at) > position));
}

/** In a worker: each use's first byte in its block. They lie in these chunks, in the chunks' order. */
export async function readStarts(
  chunks: ChunkReader,
  parts: Omit<Part, "segments">[],
  packed: Uint32Array,
): Promise<Int32Array> {
  const uses = new Uses(packed);
  const found = new Int32Array(uses.length);
  const layouts = await Promise.all(parts.map(({ layout }) => chunks.layout(layout)));
  let use = 0;
  parts.forEach(({ chunk }, at) => {
    const { starts } = boundariesOf(layouts[at]);
    for (; use < uses.length && uses.chunk(use) === chunk; use++)
      found[use] = starts[uses.position(use)];
  });
  return found;
}
