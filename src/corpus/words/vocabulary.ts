import { firstIndex } from "../../numeric/indices";
import { release } from "../../ports/release";
import { NEWLINE } from "./assembly/codes";
import { addUses, COUNTS, type WorkerWords } from "./block-encoder";
import { mended, wholeWord } from "./broken-words";
import { stringOf, utf8 } from "./characters";
import { grown, Interner, type PackedStrings, PADDING, touched } from "./interner";
import { knownFrom } from "./sentence-filter";
import { alphabetical, search, union } from "./sorted-words";
import { LINE_BREAK, type Respell } from "./spelling";

export interface Vocabulary {
  /** A word a line. They are spelt when first asked for. */
  words(): string;
  counts: Uint32Array;
  capitalised: Float32Array;
  /** Words from this id on are too rare to be called known. */
  firstUnknown: number;
  /** For each worker, the ids of its `Numbering`. */
  ids: Int32Array[];
}

// This is the serial part of reading, so words stay bytes until they are in their final order.

const KEPT_SEARCHES = 1 << 16;

function addCounts(sums: Uint32Array, places: Uint32Array, counted: Uint32Array): void {
  for (let word = 0; word < places.length; word++)
    for (let field = 0; field < COUNTS; field++)
      sums[places[word] * COUNTS + field] += counted[word * COUNTS + field];
}

/** All the workers' words, each at its place in the alphabet, with their counts. */
class Counts {
  readonly strings: PackedStrings;
  readonly size: number;
  /** Words that only mending makes. Their places follow the others'. */
  readonly made = new Interner();
  counted: Uint32Array;
  /** For each worker, the place of each of its words. */
  readonly places: Uint32Array[];
  /** By the places of a pair of halves: that of their word, or -1. */
  private readonly known = new Map<number, number>();
  private readonly found = new Map<string, number>();

  /** It uses up the shares' words and counts. */
  constructor(
    shares: WorkerWords[],
    private readonly respell: Respell,
  ) {
    ({ all: this.strings, places: this.places } = union(shares));
    this.size = this.strings.offsets.length - 1;
    // With room for a word from each pair of halves, and for some that line ends broke.
    const room = shares.reduce((sum, { halves }) => sum + halves.length / 4, this.size * 1.05);
    this.counted = touched(new Uint32Array(Math.ceil(room) * COUNTS));
    shares.forEach(({ bytes, offsets, counted }, worker) => {
      addCounts(this.counted, this.places[worker], counted);
      release(bytes, offsets, counted);
    });
  }

  /** The place of each word that a line's end broke, and that of its whole form. */
  brokenAtLineEnds(): [from: number, to: number][] {
    const { bytes, offsets } = this.strings;
    const [lead, trail] = utf8(LINE_BREAK);
    const moves: [number, number][] = [];
    for (let at = bytes.indexOf(lead), place = 0; at >= 0; at = bytes.indexOf(lead, at + 1)) {
      if (bytes[at + 1] !== trail) continue;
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
    const { known } = this;
    return Array.from({ length: halves.length / 4 }, (_, pair) => {
      const places = [0, 2].map((half) => this.places[worker][halves[pair * 4 + half]]);
      const key = places[0] * this.size + places[1];
      if (!known.has(key)) {
        const words = places.map((place) => this.wordAt(place).replaceAll(LINE_BREAK, ""));
        const whole = mended(words, (word) => this.usesOf(this.respell(word)), tokens);
        known.set(key, whole ? this.placeOf(this.respell(whole)) : -1);
      }
      return known.get(key)!;
    });
  }

  /** Every place, with those of the words made where they belong. */
  alphabetical(): Uint32Array {
    const made = this.made.packed();
    const order = new Uint32Array(this.size + this.made.size);
    let [free, place] = [0, 0];
    for (const word of alphabetical(made)) {
      const bytes = made.bytes.subarray(made.offsets[word], made.offsets[word + 1]);
      for (const end = ~search(this.strings, bytes); place < end;) order[free++] = place++;
      order[free++] = this.size + word;
    }
    while (place < this.size) order[free++] = place++;
    return order;
  }

  private readonly usesOf = (word: string): number => {
    const place = this.find(word);
    return place < 0 ? 0 : this.counted[place * COUNTS];
  };

  private find(word: string): number {
    const { found } = this;
    if (found.size === KEPT_SEARCHES) found.clear();
    return found.get(word) ?? found.set(word, search(this.strings, utf8(word))).get(word)!;
  }

  private placeOf(word: string): number {
    const place = this.find(word);
    if (place >= 0) return place;
    const form = utf8(word + " ".repeat(PADDING));
    const view = new DataView(form.buffer, form.byteOffset, form.length);
    const made = this.size + this.made.intern(view, 0, form.length - PADDING);
    this.counted = grown(this.counted, (made + 1) * COUNTS);
    return made;
  }

  private wordAt(place: number): string {
    const { bytes, offsets } = this.strings;
    return stringOf(bytes, offsets[place], offsets[place + 1]);
  }
}

/** Words with fewer uses than this are sorted by counting. Few have more. */
const COMMON = 1 << 16;

/** Those of the places whose words are in use, by count. Ties keep their order. */
function byFrequency(places: Uint32Array, counted: Uint32Array): Uint32Array {
  const rankOf = (place: number): number => COMMON - Math.min(COMMON, counted[place * COUNTS]);
  const starts = new Uint32Array(COMMON + 2);
  for (let at = 0; at < places.length; at++) starts[rankOf(places[at]) + 1]++;
  for (let rank = 1; rank <= COMMON; rank++) starts[rank] += starts[rank - 1];
  const order = new Uint32Array(places.length);
  for (let at = 0; at < places.length; at++) order[starts[rankOf(places[at])]++] = places[at];
  order.subarray(0, starts[0]).sort((a, b) => counted[b * COUNTS] - counted[a * COUNTS]);
  return order.subarray(0, starts[COMMON - 1]);
}

/** One call to the decoder, for all the words with a newline between them. */
function spell({ strings, made, size }: Counts, order: Uint32Array): string {
  const others = made.packed();
  const lines = new Uint8Array(strings.bytes.length + others.bytes.length + order.length);
  let free = 0;
  for (let id = 0; id < order.length; id++) {
    const { bytes, offsets } = order[id] < size ? strings : others;
    const word = order[id] < size ? order[id] : order[id] - size;
    for (let at = offsets[word], end = offsets[word + 1]; at < end; at++) lines[free++] = bytes[at];
    lines[free++] = NEWLINE;
  }
  const words = stringOf(lines, 0, Math.max(0, free - 1));
  release(lines, order, strings.bytes, strings.offsets);
  return words;
}

/** Joins the workers' words. Ties are in alphabetical order, so who counted what does not matter. */
export function mergeVocabulary(shares: WorkerWords[], respell: Respell): Vocabulary {
  const table = new Counts(shares, respell);
  const { places } = table;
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
  const all = table.alphabetical();
  const order = byFrequency(all, counted);

  const idOf = new Uint32Array(all.length);
  const counts = new Uint32Array(order.length);
  const capitalised = new Float32Array(order.length);
  let total = 0;
  for (let id = 0; id < order.length; id++) {
    const place = order[id];
    idOf[place] = id;
    total += counts[id] = counted[place * COUNTS];
    capitalised[id] = counted[place * COUNTS + 2] / (counted[place * COUNTS + 1] || 1);
  }
  release(all, counted);
  for (const [place, target] of moved) idOf[place] = idOf[target];
  const ids = places.map((share, worker) => {
    const ids = new Int32Array(share.length + wholes[worker].length);
    for (let word = 0; word < share.length; word++) ids[word] = idOf[share[word]];
    wholes[worker].forEach(
      (whole, pair) => (ids[share.length + pair] = whole < 0 ? -1 : idOf[whole]),
    );
    return ids;
  });
  release(idOf, ...places);
  let spelt: string | undefined;
  const words = (): string => (spelt ??= spell(table, order));
  const least = knownFrom(total);
  const firstUnknown = firstIndex(counts.length, (id) => counts[id] < least);
  return { words, counts, capitalised, firstUnknown, ids };
}
