// MinHash with one permutation, over runs of three words: it proposes pairs that may be copies.
import { release } from "../../ports/release";

export const BINS = 64;
/** A shorter text, such as "The motion was agreed to", recurs without being a copy. */
export const FEWEST_WORDS = 40;
/** Copies agree throughout, so their beginnings are enough. */
const SKETCHED_WORDS = 5_000;
/** Three wrong letters in a hundred leave two copies 0.4 of their runs in common, and 0.2 if both have them. */
const LEAST_SHARED = 0.15;
/** The least that one copy's length may be of the other's. */
const LEAST_LENGTH = 0.85;
const PROPOSED = 2;

export function runHash(first: number, second: number, third: number): number {
  const hash =
    Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b) ^ Math.imul(third, 0xc2b2ae35);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
}

const least = new Int32Array(BINS);

/** Sixteen bits of the least hash in each bin, or 0 if it is empty. */
export function sketch(words: Int32Array, into: Uint16Array): void {
  least.fill(1 << 26);
  for (let at = 2, end = Math.min(words.length, SKETCHED_WORDS); at < end; at++) {
    const hash = runHash(words[at - 2], words[at - 1], words[at]);
    if ((hash & 0x3ffffff) < least[hash >>> 26]) least[hash >>> 26] = hash & 0x3ffffff;
  }
  into.set(least);
}

/** Each document's sketch, which is that of the first of its pieces to have one. */
export class Sketches {
  /** Pages that are never written take no memory, so short documents cost nothing. */
  private readonly all: Uint16Array;
  /** One more than the offset of that piece. */
  private readonly places: Float64Array;

  constructor(documents: number) {
    this.all = new Uint16Array(documents * BINS);
    this.places = new Float64Array(documents);
  }

  offer(document: number, offset: number, sketch: Uint16Array): void {
    if (this.has(document) && this.places[document] <= offset) return;
    this.places[document] = offset + 1;
    this.all.set(sketch, document * BINS);
  }

  /** Gives a document a lower number. */
  move(from: number, to: number): void {
    if (this.has(from)) this.all.copyWithin(to * BINS, from * BINS, (from + 1) * BINS);
    this.places[to] = this.places[from];
  }

  release(): void {
    release(this.all, this.places);
  }

  has(document: number): boolean {
    return this.places[document] > 0;
  }

  bin(document: number, bin: number): number {
    return this.all[document * BINS + bin];
  }

  shared(a: number, b: number): number {
    let [same, filled] = [0, 0];
    for (let bin = 0; bin < BINS; bin++) {
      const [one, other] = [this.bin(a, bin), this.bin(b, bin)];
      if (one || other) filled++;
      if (one && one === other) same++;
    }
    return same / filled;
  }
}

/** Pairs each text with the likeliest few of those that agree with it in two neighbouring bins. */
export function likelyPairs(
  unsorted: number[],
  sketches: Sketches,
  tokens: Uint32Array,
): [number, number][] {
  const texts = unsorted.toSorted((a, b) => tokens[a] - tokens[b]);
  const bits = Math.ceil(Math.log2(texts.length + 1)) + 2;
  // By slot: the last text to come there, which is the nearest in length, and its key.
  const [lasts, keys] = [new Int32Array(1 << bits), new Int32Array(1 << bits)];
  const found = new Map<number, Map<number, number>>();
  for (let bin = 0; bin < BINS; bin += 2) {
    keys.fill(0);
    texts.forEach((text) => {
      const [low, high] = [sketches.bin(text, bin), sketches.bin(text, bin + 1)];
      if (!low || !high) return;
      const key = low | (high << 16);
      const slot = Math.imul(key, 0x9e3779b1) >>> (32 - bits);
      const other = keys[slot] === key ? lasts[slot] : -1;
      lasts[slot] = text;
      keys[slot] = key;
      if (other < 0 || tokens[other] < tokens[text] * LEAST_LENGTH || found.get(text)?.has(other))
        return;
      const share = sketches.shared(text, other);
      if (share >= LEAST_SHARED) found.set(text, (found.get(text) ?? new Map()).set(other, share));
    });
  }
  release(lasts, keys);
  return [...found].flatMap(([text, others]) =>
    [...others]
      .sort(([, a], [, b]) => b - a)
      .slice(0, PROPOSED)
      .map(([other]): [number, number] => [other, text]),
  );
}
