import { bytesOf, putRecord, type Store } from "../../ports/store";
import { CAPITAL } from "./assembly/codes";
import { grown, type PackedStrings } from "./interner";
import { LayoutWriter } from "./layout";
import type { Entries } from "./scanner";
import { filterSentences } from "./sentence-filter";
import { type ReadingRules, WordReader } from "./word-reader";

/** A block, and the start and end of each stretch of it to read. */
export interface BlockRanges {
  block: string;
  ranges: Uint32Array;
}

export interface EncodingRules extends ReadingRules {
  /** Where given, sentences are filtered by these words. */
  known?: string[];
  /** Bytes of entries that may wait in memory. The other blocks are read twice. */
  memory: number;
}

/** For each word: its uses in all; those in mid-sentence; and those of them with a capital. */
export const COUNTS = 3;

/** By an entry's traits: a plain use, one with a capital in mid-sentence, or one that opens something. */
const KINDS = Uint8Array.from({ length: 256 }, (_, traits) =>
  traits === 0 ? 0 : traits === CAPITAL ? 1 : 2,
);

export interface WorkerWords extends PackedStrings {
  counted: Uint32Array;
}

/** By range. */
export interface EncodedBlock {
  entries: Uint32Array;
  tokens: Uint32Array;
  unknown: Uint32Array;
}

interface ReadBlock {
  entries: Uint32Array;
  /** By range. */
  lengths: Uint32Array;
}

/** One worker's share of building a corpus: it counts blocks, then writes them in the corpus's ids. */
export class BlockEncoder {
  private readonly reader: WordReader;
  private readonly known: Set<number> | undefined;
  /** By word and kind of use, after a row for the breaks. */
  private uses = new Int32Array(0);
  private scratch = new Uint32Array(0);
  private readonly waiting = new Map<string, ReadBlock>();
  private readonly layout = new LayoutWriter();
  private room: number;
  private ids: Uint32Array = new Uint32Array(0);
  private firstUnknown = 0;

  constructor(
    private readonly store: Store,
    rules: EncodingRules,
  ) {
    this.reader = new WordReader(rules);
    this.known = rules.known && new Set(rules.known.map((word) => this.reader.lexicon.idOf(word)));
    this.room = rules.memory;
  }

  /** Given a key, it stores the block's layout there. */
  async count(part: BlockRanges, layout?: string): Promise<void> {
    const { entries, lengths } = this.read(await this.store.get(part.block), part.ranges, true);
    this.room -= entries.byteLength;
    if (this.room >= 0) this.waiting.set(part.block, { entries: entries.slice(), lengths });
    const written = this.layout.take();
    if (layout) await putRecord(this.store, layout, written);
  }

  words(): WorkerWords {
    const { words } = this.reader.lexicon;
    const uses = grown(this.uses, (words.size + 1) * COUNTS).subarray(COUNTS);
    const counted = new Uint32Array(words.size * COUNTS);
    for (let at = 0; at < counted.length; at += COUNTS) {
      counted[at] = uses[at] + uses[at + 1] + uses[at + 2];
      counted[at + 1] = uses[at] + uses[at + 1];
      counted[at + 2] = uses[at + 1];
    }
    return { ...words.packed(), counted };
  }

  /** Takes the corpus's id of each of this worker's words. */
  number(ids: Uint32Array, firstUnknown: number): void {
    this.ids = ids;
    this.firstUnknown = firstUnknown;
  }

  async encode(part: BlockRanges, key: string): Promise<EncodedBlock> {
    const { entries, lengths } =
      this.waiting.get(part.block) ??
      this.read(await this.store.get(part.block), part.ranges, false);
    this.waiting.delete(part.block);
    const encoded = this.renumber(new Int32Array(entries.buffer, 0, entries.length), lengths);
    await this.store.put(key, bytesOf(entries));
    return encoded;
  }

  private renumber(entries: Int32Array, lengths: Uint32Array): EncodedBlock {
    const { ids, firstUnknown } = this;
    const tokens = lengths.slice();
    const unknown = new Uint32Array(lengths.length);
    for (let range = 0, at = 0; range < lengths.length; range++) {
      for (const end = at + lengths[range]; at < end; at++) {
        if (entries[at] < 0) tokens[range]--;
        else if ((entries[at] = ids[entries[at]]) >= firstUnknown) unknown[range]++;
      }
    }
    return { entries: lengths, tokens, unknown };
  }

  private read(text: Uint8Array, ranges: Uint32Array, counting: boolean): ReadBlock {
    const { reader, known } = this;
    const lengths = new Uint32Array(ranges.length / 2);
    let total = 0;
    for (let range = 0; range < lengths.length; range++) {
      const part = text.subarray(ranges[range * 2], ranges[range * 2 + 1]);
      const entries = reader.read(part);
      if (known) filterSentences(part, entries, (word) => known.has(word));
      if (counting) {
        this.countEntries(entries);
        this.layout.add(part, entries, ranges[range * 2]);
      }
      this.scratch = grown(this.scratch, total + entries.count);
      this.scratch.set(entries.words, total);
      total += lengths[range] = entries.count;
    }
    return { entries: this.scratch.subarray(0, total), lengths };
  }

  private countEntries({ count, words, traits }: Entries): void {
    const { size } = this.reader.lexicon.words;
    const uses = (this.uses = grown(this.uses, (size + 1) * COUNTS));
    // Signed, a break is -1, so the loop needs no branch and stays in small integers.
    const signed = new Int32Array(words.buffer, words.byteOffset, count);
    for (let at = 0; at < count; at++) uses[(signed[at] + 1) * COUNTS + KINDS[traits[at]]]++;
  }
}
