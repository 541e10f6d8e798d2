import { release } from "../../ports/release";
import { narrowCodes, narrowIds, widenCodes, widenIds } from "../../ports/narrow-integers";
import { type Bytes, bytesOf } from "../../ports/store";
import type { Layout } from "./layout";

export interface ReadBlock {
  entries: Uint32Array;
  /** By range. */
  lengths: Uint32Array;
  layout: Layout;
}

interface Narrowed {
  count: number;
  entries: Bytes[];
  codes: Bytes[];
  lengths: Uint32Array;
  escapes: Uint32Array;
}

/** Blocks that have been read and wait for the corpus's ids, at half their width, for as long as there is room. */
export class WaitingBlocks {
  private readonly blocks = new Map<string, Narrowed>();

  /** In bytes. */
  constructor(private room: number) {}

  /** It keeps neither the entries nor the codes that it is given. */
  offer(key: string, { entries, lengths, layout }: ReadBlock): void {
    if (this.room <= 0) return;
    const narrowed = (narrow: typeof narrowIds, wide: ArrayBufferView): Bytes[] =>
      narrow(bytesOf(wide) as Bytes).map((section) =>
        section.buffer === wide.buffer ? new Uint8Array(0) : (bytesOf(section) as Bytes),
      );
    const block = {
      ...{ count: entries.length, lengths, escapes: layout.escapes },
      ...{ entries: narrowed(narrowIds, entries), codes: narrowed(narrowCodes, layout.codes) },
    };
    for (const { length } of [...block.entries, ...block.codes]) this.room -= length;
    this.blocks.set(key, block);
  }

  /** In buffers of its own. */
  take(key: string): ReadBlock | undefined {
    const block = this.blocks.get(key);
    if (!block) return;
    this.blocks.delete(key);
    const entries = new Uint32Array(widenIds(block.entries).buffer);
    const codes = new Uint16Array(widenCodes(block.codes, block.count * 2).buffer);
    release(...block.entries, ...block.codes);
    return { entries, lengths: block.lengths, layout: { codes, escapes: block.escapes } };
  }
}
