import { NEWLINE } from "./assembly/codes";
import { COUNTS, type WorkerWords } from "./block-encoder";
import { stringOf, utf8 } from "./characters";
import { Interner, type PackedStrings, PADDING, touched } from "./interner";
import { knownFrom } from "./sentence-filter";
import { LINE_BREAK } from "./spelling";

export interface Vocabulary {
  /** A word a line. */
  words: string;
  counts: Uint32Array;
  capitalised: Float32Array;
  /** Words from this id on are too rare to be called known. */
  firstUnknown: number;
  /** For each worker, the id of each of its words. */
  ids: Uint32Array[];
}

// This is the serial part of reading, so words stay bytes until they are in their final order.

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** For each word that a line's end broke: its place, then those of its forms without a hyphen and with one. */
function findBrokenWords(all: Interner): [number, number, number][] {
  const { bytes, offsets } = all.packed();
  const [lead, trail] = utf8(LINE_BREAK);
  const broken: [number, number, number][] = [];
  for (let at = bytes.indexOf(lead), place = 0; at >= 0; at = bytes.indexOf(lead, at + 1)) {
    if (bytes[at + 1] !== trail || at >= offsets[offsets.length - 1]) continue;
    while (offsets[place + 1] <= at) place++;
    const word = stringOf(bytes, offsets[place], offsets[place + 1]);
    const [joined, hyphenated] = ["", "-"].map((joint) => {
      const form = utf8(word.replaceAll(LINE_BREAK, joint) + " ".repeat(PADDING));
      return all.intern(viewOf(form), 0, form.length - PADDING);
    });
    broken.push([place, joined, hyphenated]);
    at = offsets[place + 1] - 1;
  }
  return broken;
}

/** Gives each broken word's uses to the commoner of its forms, and tells where they went. */
function mend(broken: [number, number, number][], counted: Uint32Array): [number, number][] {
  const moves = broken.map(([place, joined, hyphenated]): [number, number] => [
    place,
    counted[hyphenated * COUNTS] > counted[joined * COUNTS] ? hyphenated : joined,
  ]);
  for (const [place, target] of moves)
    for (let field = 0; field < COUNTS; field++) {
      counted[target * COUNTS + field] += counted[place * COUNTS + field];
      counted[place * COUNTS + field] = 0;
    }
  return moves;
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
export function mergeVocabulary(shares: WorkerWords[]): Vocabulary {
  const all = new Interner(Math.max(0, ...shares.map(({ offsets }) => offsets.length)) * 2);
  const places = shares.map(({ bytes, offsets }) => {
    const view = viewOf(bytes);
    return offsets.subarray(1).map((end, word) => all.intern(view, offsets[word], end));
  });
  const broken = findBrokenWords(all);
  const counted = touched(new Uint32Array(all.size * COUNTS));
  shares.forEach((share, worker) =>
    places[worker].forEach((place, word) => {
      for (let field = 0; field < COUNTS; field++)
        counted[place * COUNTS + field] += share.counted[word * COUNTS + field];
    }),
  );
  const moved = mend(broken, counted);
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
    ids: places.map((share) => share.map((place) => idOf[place])),
  };
}
