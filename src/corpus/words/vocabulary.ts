import { NEWLINE } from "./assembly/codes";
import { addUses, COUNTS, type WorkerWords } from "./block-encoder";
import { mended, wholeWord } from "./broken-words";
import { stringOf, utf8 } from "./characters";
import { grown, Interner, type PackedStrings, PADDING, touched } from "./interner";
import { knownFrom } from "./sentence-filter";
import { LINE_BREAK, type Respell } from "./spelling";

export interface Vocabulary {
  /** A word a line. */
  words: string;
  counts: Uint32Array;
  capitalised: Float32Array;
  /** Words from this id on are too rare to be called known. */
  firstUnknown: number;
  /** For each worker, the ids of its `Numbering`. */
  ids: Int32Array[];
}

// This is the serial part of reading, so words stay bytes until they are in their final order.

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** All the workers' words, each at its place, with their counts. */
class Counts {
  readonly all: Interner;
  counted = new Uint32Array(0);
  /** For each worker, the place of each of its words. */
  readonly places: Uint32Array[];
  private readonly strings: PackedStrings;

  constructor(
    shares: WorkerWords[],
    private readonly respell: Respell,
  ) {
    const all = (this.all = new Interner(
      Math.max(0, ...shares.map(({ offsets }) => offsets.length)) * 2,
    ));
    this.places = shares.map(({ bytes, offsets }) => {
      const view = viewOf(bytes);
      return offsets.subarray(1).map((end, word) => all.intern(view, offsets[word], end));
    });
    this.strings = all.packed();
    const counted = (this.counted = touched(new Uint32Array(all.size * COUNTS)));
    shares.forEach((share, worker) =>
      this.places[worker].forEach((place, word) => {
        for (let field = 0; field < COUNTS; field++)
          counted[place * COUNTS + field] += share.counted[word * COUNTS + field];
      }),
    );
  }

  /** The place of each word that a line's end broke, and that of its whole form. */
  brokenAtLineEnds(): [from: number, to: number][] {
    const { bytes, offsets } = this.strings;
    const [lead, trail] = utf8(LINE_BREAK);
    const moves: [number, number][] = [];
    for (let at = bytes.indexOf(lead), place = 0; at >= 0; at = bytes.indexOf(lead, at + 1)) {
      if (bytes[at + 1] !== trail || at >= offsets[offsets.length - 1]) continue;
      while (offsets[place + 1] <= at) place++;
      moves.push([
        place,
        this.placeOf(wholeWord(this.wordAt(place).split(LINE_BREAK), this.usesOf)),
      ]);
      at = offsets[place + 1] - 1;
    }
    return moves;
  }

  /** For each of a worker's pairs of halves, the place of the word that they make, or -1. */
  wholesOf({ halves }: WorkerWords, worker: number, tokens: number): number[] {
    const known = new Map<string, number>();
    return Array.from({ length: halves.length / 4 }, (_, pair) => {
      const places = [0, 2].map((half) => this.places[worker][halves[pair * 4 + half]]);
      if (!known.has(`${places}`)) {
        const words = places.map((place) => this.wordAt(place).replaceAll(LINE_BREAK, ""));
        const whole = mended(words, (word) => this.usesOf(this.respell(word)), tokens);
        known.set(`${places}`, whole ? this.placeOf(this.respell(whole)) : -1);
      }
      return known.get(`${places}`)!;
    });
  }

  private readonly usesOf = (word: string): number => {
    const place = this.placeOf(word);
    return this.counted[place * COUNTS];
  };

  private placeOf(word: string): number {
    const form = utf8(word + " ".repeat(PADDING));
    const place = this.all.intern(viewOf(form), 0, form.length - PADDING);
    this.counted = grown(this.counted, this.all.size * COUNTS);
    return place;
  }

  private wordAt(place: number): string {
    const { bytes, offsets } = this.strings;
    return stringOf(bytes, offsets[place], offsets[place + 1]);
  }
}

/** The places of the words in use, by count and then by their bytes, four at a time. */
function byFrequency({ bytes, offsets }: PackedStrings, counted: Uint32Array): Uint32Array {
  const view = viewOf(bytes);
  // A place in each low half and what it is sorted by in the high, for the engine's sort of plain numbers.
  const keys = new BigUint64Array(offsets.length - 1);
  const halves = new Uint32Array(keys.buffer);
  let used = 0;
  for (let place = 0; place < keys.length; place++) {
    if (counted[place * COUNTS] === 0) continue;
    halves[used * 2] = place;
    halves[used++ * 2 + 1] = ~counted[place * COUNTS];
  }
  const sort = (from: number, to: number, depth: number): void => {
    keys.subarray(from, to).sort();
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && halves[end * 2 + 1] === halves[start * 2 + 1]) end++;
      if (end - start === 1) continue;
      for (let at = start; at < end; at++) {
        const next = offsets[halves[at * 2]] + depth;
        const left = offsets[halves[at * 2] + 1] - next;
        halves[at * 2 + 1] =
          left <= 0 ? 0 : view.getUint32(next) & (left < 4 ? ~(-1 >>> (left * 8)) : -1);
      }
      sort(start, end, depth + 4);
    }
  };
  sort(0, used, 0);
  return new Uint32Array(used).map((_, id) => halves[id * 2]);
}

/** One call to the decoder, for all the words with a newline between them. */
function spell({ bytes, offsets }: PackedStrings, order: Uint32Array): string {
  const lines = new Uint8Array(bytes.length + order.length).fill(NEWLINE);
  let free = 0;
  for (let id = 0; id < order.length; id++, free++)
    for (let at = offsets[order[id]], end = offsets[order[id] + 1]; at < end; at++)
      lines[free++] = bytes[at];
  return stringOf(lines, 0, Math.max(0, free - 1));
}

/** Joins the workers' words. Ties are in alphabetical order, so who counted what does not matter. */
export function mergeVocabulary(shares: WorkerWords[], respell: Respell): Vocabulary {
  const table = new Counts(shares, respell);
  const { all, places } = table;
  let tokens = 0;
  for (let at = 0; at < table.counted.length; at += COUNTS) tokens += table.counted[at];
  // Every choice is made before any count moves, so their order does not matter.
  const moved = table.brokenAtLineEnds();
  const wholes = shares.map((share, worker) => table.wholesOf(share, worker, tokens));
  const { counted } = table;
  shares.forEach(({ halves }, worker) =>
    wholes[worker].forEach((whole, pair) => {
      const [first, firstKind, second, secondKind] = halves.slice(pair * 4, pair * 4 + 4);
      addUses(counted, whole < 0 ? places[worker][first] : whole, firstKind, 1);
      if (whole < 0) addUses(counted, places[worker][second], secondKind, 1);
    }),
  );
  for (const [place, target] of moved)
    for (let field = 0; field < COUNTS; field++) {
      counted[target * COUNTS + field] += counted[place * COUNTS + field];
      counted[place * COUNTS + field] = 0;
    }
  const packed = all.packed();
  const order = byFrequency(packed, counted);

  const idOf = new Uint32Array(all.size);
  const counts = new Uint32Array(order.length);
  const capitalised = new Float32Array(order.length);
  order.forEach((place, id) => {
    idOf[place] = id;
    counts[id] = counted[place * COUNTS];
    capitalised[id] = counted[place * COUNTS + 2] / (counted[place * COUNTS + 1] || 1);
  });
  for (const [place, target] of moved) idOf[place] = idOf[target];
  const least = knownFrom(counts.reduce((sum, count) => sum + count, 0));
  return {
    words: spell(packed, order),
    counts,
    capitalised,
    firstUnknown: counts.findLastIndex((count) => count >= least) + 1,
    ids: places.map((share, worker) => {
      const ids = new Int32Array(share.length + wholes[worker].length);
      ids.set(share);
      ids.set(wholes[worker], share.length);
      return ids.map((place) => (place < 0 ? -1 : idOf[place]));
    }),
  };
}
