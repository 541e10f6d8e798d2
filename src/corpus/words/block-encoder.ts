import { release } from "../../ports/release";
import { bytesOf, putRecord, type Store } from "../../ports/store";
import { BINS, FEWEST_WORDS, sketch } from "../duplicates/sketch";
import { CAPITAL, HYPHEN } from "./assembly/codes";
import { secondHalves } from "./broken-words";
import { grown, type PackedStrings, regrown, touched } from "./interner";
import { joinToPrevious, LayoutWriter } from "./layout";
import type { Entries } from "./scanner";
import { filterSentences } from "./sentence-filter";
import { alphabetical, inOrder } from "./sorted-words";
import { type ReadBlock, WaitingBlocks } from "./waiting-blocks";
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
  (traits & ~HYPHEN) === 0 ? 0 : (traits & ~HYPHEN) === CAPITAL ? 1 : 2,
);

/** In alphabetical order. */
export interface WorkerWords extends PackedStrings {
  counted: Uint32Array;
  /** For each pair that may be the halves of a word: the word and kind of use of each. They are not in `counted`. */
  halves: number[];
}

/** Adds uses of a kind to a word's three counts. */
export function addUses(counted: Uint32Array, word: number, kind: number, uses: number): void {
  counted[word * COUNTS] += uses;
  if (kind < 2) counted[word * COUNTS + 1] += uses;
  if (kind === 1) counted[word * COUNTS + 2] += uses;
}

/** What the corpus makes of one worker's words. */
export interface Numbering {
  /** The id of each word, and then of the word that each pair of halves makes, or -1 if it makes none. */
  ids: Int32Array;
  firstUnknown: number;
}

/** By range. */
export interface EncodedBlock {
  entries: Uint32Array;
  tokens: Uint32Array;
  unknown: Uint32Array;
  /** `BINS` numbers for each range of `FEWEST_WORDS` or more. */
  sketches: Uint16Array;
}

/** Puts the corpus's ids in place of a worker's. Gives how many entries are words, and how many of those unknown. */
function translate(
  entries: Int32Array,
  from: number,
  to: number,
  { ids, firstUnknown }: Numbering,
): [number, number] {
  let breaks = 0;
  let unknown = 0;
  for (let at = from; at < to; at++) {
    if (entries[at] < 0) breaks++;
    else if ((entries[at] = ids[entries[at]]) >= firstUnknown) unknown++;
  }
  return [to - from - breaks, unknown];
}

/** One worker's share of building a corpus: it counts blocks, then writes them in the corpus's ids. */
export class BlockEncoder {
  private readonly reader: WordReader;
  private readonly known: Set<number> | undefined;
  /** By word and kind of use, after a row for the breaks. */
  private uses = new Int32Array(0);
  private scratch = new Uint32Array(0);
  private readonly waiting: WaitingBlocks;
  private readonly layout = new LayoutWriter();
  private readonly halves: number[] = [];
  /** By block: where each pair's second half stands, and which of the worker's pairs it is. */
  private readonly pairs = new Map<string, { range: number; at: number; pair: number }[]>();
  /** Its words in alphabetical order, as the corpus knows them. */
  private order!: Uint32Array;
  private sent!: WorkerWords;
  private numbering!: Numbering;

  constructor(
    private readonly store: Store,
    rules: EncodingRules,
  ) {
    this.reader = new WordReader(rules);
    this.known = rules.known && new Set(rules.known.map((word) => this.reader.lexicon.idOf(word)));
    this.waiting = new WaitingBlocks(rules.memory);
  }

  async count(part: BlockRanges): Promise<void> {
    const read = this.read(await this.store.get(part.block), part, true);
    this.waiting.offer(part.block, read);
    release(read.layout.codes);
  }

  /** Ends the counting. */
  words(): WorkerWords {
    const strings = this.reader.lexicon.words.packed();
    const order = (this.order = alphabetical(strings));
    const uses = regrown(this.uses, (order.length + 1) * COUNTS);
    const counted = touched(new Uint32Array(order.length * COUNTS));
    const places = new Uint32Array(order.length);
    for (let place = 0; place < order.length; place++) {
      places[order[place]] = place;
      for (let kind = 0; kind < COUNTS; kind++)
        addUses(counted, place, kind, uses[(order[place] + 1) * COUNTS + kind]);
    }
    const halves = this.halves.map((value, at) => (at % 2 === 0 ? places[value] : value));
    release(uses, places);
    return (this.sent = { ...inOrder(strings, order), counted, halves });
  }

  number({ ids, firstUnknown }: Numbering): void {
    const { order, sent } = this;
    const own = ids.slice();
    for (let place = 0; place < order.length; place++) own[order[place]] = ids[place];
    this.numbering = { ids: own, firstUnknown };
    release(ids, order, sent.bytes, sent.offsets, sent.counted);
  }

  /** It can no longer be used. */
  release(): void {
    this.reader.lexicon.release();
    if (this.numbering) release(this.numbering.ids);
  }

  async encode(part: BlockRanges, keys: { chunk: string; layout: string }): Promise<EncodedBlock> {
    const read =
      this.waiting.take(part.block) ?? this.read(await this.store.get(part.block), part, false);
    const { entries, lengths, layout } = this.mend(read, part.block);
    const encoded = this.renumber(new Int32Array(entries.buffer, 0, entries.length), lengths);
    await Promise.all([
      this.store.put(keys.chunk, bytesOf(entries)),
      putRecord(this.store, keys.layout, layout),
    ]);
    release(layout.codes);
    if (entries.buffer !== this.scratch.buffer) release(entries);
    return encoded;
  }

  /** Makes one entry of each pair of halves that the corpus takes for a word. */
  private mend({ entries, lengths, layout }: ReadBlock, block: string): ReadBlock {
    const { ids } = this.numbering;
    const firstPair = ids.length - this.halves.length / 4;
    const pairs = this.pairs.get(block)!.filter(({ pair }) => ids[firstPair + pair] >= 0);
    for (const { range, at, pair } of pairs) {
      entries[at - 1] = firstPair + pair;
      joinToPrevious(layout, at);
      lengths[range]--;
    }
    pairs.forEach(({ at }, gone) => {
      for (const array of [entries, layout.codes])
        array.copyWithin(at - gone, at + 1, pairs[gone + 1]?.at);
    });
    const count = entries.length - pairs.length;
    return {
      entries: entries.subarray(0, count),
      lengths,
      layout: { ...layout, codes: layout.codes.subarray(0, count) },
    };
  }

  private renumber(entries: Int32Array, lengths: Uint32Array): EncodedBlock {
    const tokens = new Uint32Array(lengths.length);
    const unknown = new Uint32Array(lengths.length);
    const sketches = new Uint16Array(
      lengths.filter((length) => length >= FEWEST_WORDS).length * BINS,
    );
    for (let range = 0, at = 0, sketched = 0; range < lengths.length; range++) {
      const from = at;
      [tokens[range], unknown[range]] = translate(
        entries,
        from,
        (at += lengths[range]),
        this.numbering,
      );
      if (at - from >= FEWEST_WORDS)
        sketch(entries.subarray(from, at), sketches.subarray(sketched++ * BINS));
    }
    return { entries: lengths, tokens, unknown, sketches };
  }

  /** It uses up the text. */
  private read(text: Uint8Array, { block, ranges }: BlockRanges, counting: boolean): ReadBlock {
    const { reader, known } = this;
    const lengths = new Uint32Array(ranges.length / 2);
    let total = 0;
    if (counting) this.pairs.set(block, []);
    for (let range = 0; range < lengths.length; range++) {
      const part = text.subarray(ranges[range * 2], ranges[range * 2 + 1]);
      const entries = reader.read(part);
      if (known) filterSentences(entries, (word) => known.has(word));
      if (counting) {
        this.countEntries(entries);
        for (const at of secondHalves(part, entries))
          this.pairs.get(block)!.push({ range, at: total + at, pair: this.holdBack(entries, at) });
      }
      this.layout.add(entries, ranges[range * 2]);
      this.scratch = grown(this.scratch, total + entries.count);
      this.scratch.set(entries.words, total);
      total += lengths[range] = entries.count;
    }
    release(text);
    return { entries: this.scratch.subarray(0, total), lengths, layout: this.layout.take() };
  }

  /** Takes two halves out of the counts, and gives the pair its number. */
  private holdBack({ words, traits }: Entries, second: number): number {
    for (const at of [second - 1, second]) {
      this.uses[(words[at] + 1) * COUNTS + KINDS[traits[at]]]--;
      this.halves.push(words[at], KINDS[traits[at]]);
    }
    return this.halves.length / 4 - 1;
  }

  private countEntries({ count, words, traits }: Entries): void {
    const { size } = this.reader.lexicon.words;
    const uses = (this.uses = regrown(this.uses, (size + 1) * COUNTS));
    // Signed, a break is -1, so the loop needs no branch and stays in small integers.
    for (let at = 0; at < count; at++) uses[((words[at] | 0) + 1) * COUNTS + KINDS[traits[at]]]++;
  }
}
