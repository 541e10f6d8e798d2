import { release } from "../../../ports/release";
import { PARTS_IN_FLIGHT, type Store } from "../../../ports/store";
import { CHUNK_TOKENS } from "../../corpus";
import { NEWLINE } from "../../words/assembly/codes";
import { isSpace } from "../../words/characters";
import { countLabels } from "../../words/labels";
import { scan } from "../../words/scanner";
import type { Piece } from "../catalogue";
import { blankLineAfter, eachParagraph, trimmed } from "./paragraphs";

/** A token and what parts it from the next take two bytes, so a block's tokens fit in a chunk. */
export const BLOCK_BYTES = CHUNK_TOKENS * 2;

const encoder = new TextEncoder();

/** Where to end a full block: at a blank line if it has one, or else where it does least harm. */
function cutOf(text: Uint8Array): { at: number; inParagraph: boolean } {
  if (text.every(isSpace)) return { at: text.length, inParagraph: !text.includes(NEWLINE) };
  for (let at = text.lastIndexOf(NEWLINE); at > 0; at = text.lastIndexOf(NEWLINE, at - 1))
    if (blankLineAfter(text, at)) return { at, inParagraph: false };
  const stopBefore = (at: number): boolean => text[at - 1] === 46 || text[at - 1] === 63;
  const places: ((at: number) => boolean)[] = [
    (at) => text[at] === NEWLINE && stopBefore(at),
    (at) => text[at - 3] === 0xe3 && text[at - 2] === 0x80 && text[at - 1] === 0x82, // After "。".
    (at) => text[at] === 32 && stopBefore(at),
    (at) =>
      isSpace(text[at]) && !isSpace(text[at - 1]) && text[at - 1] !== 45 && text[at - 1] < 0x80,
    (at) => isSpace(text[at]),
    (at) => text[at] < 48,
  ];
  for (const suits of places)
    for (let at = text.length - 1; at > text.length / 2; at--)
      if (suits(at)) return { at, inParagraph: true };
  return { at: text.findLastIndex((byte) => (byte & 0xc0) !== 0x80), inParagraph: true };
}

/**
 * Packs texts into stored blocks. A text is cut only if it is longer than a block, and then at places
 * that follow from the text alone: its tokens do not depend on its neighbours or on how it arrived.
 */
export class BlockWriter {
  /** The labels in the texts since `discard`. */
  labels = new Map<string, number>();
  private readonly block = new Uint8Array(BLOCK_BYTES);
  private used = 0;
  private blocks = 0;
  private readonly storing: Promise<void>[] = [];
  private key?: string;
  private readonly pending = new Uint8Array(BLOCK_BYTES);
  private waiting = 0;
  /** Bytes of the current text that are past waiting. */
  private placed = 0;
  private pieces: Piece[] = [];
  private inParagraph = false;

  constructor(
    private readonly store: Store,
    private readonly keyOf: (block: number) => string,
  ) {}

  /** Adds UTF-8 to the current text. */
  async write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length;) {
      if (this.waiting === BLOCK_BYTES) {
        const cut = cutOf(this.pending);
        await this.flush();
        this.place(cut.at);
        await this.flush();
        this.inParagraph = cut.inParagraph;
      }
      const part = bytes.subarray(at, at + BLOCK_BYTES - this.waiting);
      this.pending.set(part, this.waiting);
      this.waiting += part.length;
      at += part.length;
    }
  }

  /** Adds a whole text, if the block is sure to have room for it, and tells where it lies. */
  placeWhole(text: string): Piece[] | undefined {
    if (this.used + text.length * 3 > BLOCK_BYTES) return;
    this.waiting = encoder.encodeInto(text, this.pending).written;
    this.place(this.waiting);
    return this.takePieces();
  }

  /** Ends the current text, and tells where it lies. An empty text has no pieces. */
  async end(): Promise<Piece[]> {
    const [start, end] = trimmed(this.pending, 0, this.waiting);
    if (this.used + end - start > BLOCK_BYTES) await this.flush();
    this.place(this.waiting);
    // A long text shares no block, so its chunks are consecutive in any corpus.
    if (this.pieces.length > 1) await this.flush();
    return this.takePieces();
  }

  /** Forgets an unfinished text, before the next file. */
  discard(): void {
    this.waiting = 0;
    this.takePieces();
    this.labels = new Map();
  }

  /** Settles once every block is stored. */
  async finish(): Promise<void> {
    await this.flush();
    await this.settle(0);
  }

  private async settle(most: number): Promise<void> {
    while (this.storing.length > most)
      await this.storing.shift()!.catch(async (error: unknown) => {
        // So that nothing is written after a failure has been passed on.
        await Promise.allSettled(this.storing.splice(0));
        throw error;
      });
  }

  private async flush(): Promise<void> {
    if (this.used === 0) return;
    const text = this.block.slice(0, this.used);
    const stored = this.store.put(this.keyOf(this.blocks++), text).then(() => release(text));
    stored.catch(() => undefined);
    this.storing.push(stored);
    this.used = 0;
    this.key = undefined;
    await this.settle(PARTS_IN_FLIGHT);
  }

  private takePieces(): Piece[] {
    const { pieces } = this;
    this.pieces = [];
    this.placed = 0;
    this.inParagraph = false;
    return pieces;
  }

  /** Moves so many waiting bytes to the block, which must have room for them. */
  private place(length: number): void {
    const [start, end] = trimmed(this.pending, 0, length);
    const text = this.pending.subarray(start, end);
    if (text.length > 0) {
      this.block.set(text, this.used);
      const scanner = scan(text);
      const marks = scanner.marks();
      countLabels(text, marks, this.labels);
      let paragraphs = 0;
      if (marks.length === 0) paragraphs++;
      else eachParagraph(text, marks, () => paragraphs++);
      this.pieces.push({
        block: (this.key ??= this.keyOf(this.blocks)),
        from: this.used,
        to: (this.used += text.length),
        offset: this.placed + start,
        hash: scanner.hash(),
        paragraphs,
        continues: this.inParagraph,
      });
    }
    if (length < this.waiting) this.pending.copyWithin(0, length, this.waiting);
    this.waiting -= length;
    this.placed += length;
  }
}
