// Words as bytes in alphabetical order, in which lists of millions are joined with no table of hashes.
import { firstIndex } from "../../numeric/indices";
import { release } from "../../ports/release";
import type { PackedStrings } from "./interner";

/** The strings' numbers, in the order of their bytes. It compares four at a time. */
export function alphabetical({ bytes, offsets }: PackedStrings): Uint32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // A number in each low half and what it is sorted by in the high, for the engine's sort of plain numbers.
  const keys = new BigUint64Array(offsets.length - 1);
  const halves = new Uint32Array(keys.buffer);
  const sort = (from: number, to: number, depth: number): void => {
    for (let at = from; at < to; at++) {
      const next = offsets[halves[at * 2]] + depth;
      const left = offsets[halves[at * 2] + 1] - next;
      halves[at * 2 + 1] =
        left <= 0 ? 0 : view.getInt32(next) & (left < 4 ? ~(-1 >>> (left * 8)) : -1);
    }
    if (to - from > 12) keys.subarray(from, to).sort();
    else insertionSort(halves, from, to);
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && halves[end * 2 + 1] === halves[start * 2 + 1]) end++;
      if (end - start > 1 && halves[start * 2 + 1] !== 0) sort(start, end, depth + 4);
    }
  };
  const order = new Uint32Array(keys.length);
  for (let at = 0; at < order.length; at++) halves[at * 2] = at;
  sort(0, order.length, 0);
  for (let at = 0; at < order.length; at++) order[at] = halves[at * 2];
  release(keys);
  return order;
}

/** Most runs are of a few words, which are sorted sooner than a view of them is made. */
function insertionSort(halves: Uint32Array, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const word = halves[next * 2];
    const key = halves[next * 2 + 1];
    let at = next * 2;
    for (; at > from * 2 && halves[at - 1] > key; at -= 2) {
      halves[at] = halves[at - 2];
      halves[at + 1] = halves[at - 1];
    }
    halves[at] = word;
    halves[at + 1] = key;
  }
}

/** Adds a string to a list that has room for it, as its number `place`. */
function copy(from: PackedStrings, word: number, to: PackedStrings, place: number): void {
  const source = from.bytes;
  const target = to.bytes;
  let free = to.offsets[place];
  for (let at = from.offsets[word], end = from.offsets[word + 1]; at < end; at++)
    target[free++] = source[at];
  to.offsets[place + 1] = free;
}

export function inOrder(strings: PackedStrings, order: Uint32Array): PackedStrings {
  const { bytes, offsets } = strings;
  const sorted = { bytes: new Uint8Array(bytes.length), offsets: new Uint32Array(offsets.length) };
  for (let place = 0; place < order.length; place++) copy(strings, order[place], sorted, place);
  return sorted;
}

function compare(a: PackedStrings, first: number, b: PackedStrings, second: number): number {
  let one = a.offsets[first];
  let other = b.offsets[second];
  const length = a.offsets[first + 1] - one;
  const otherLength = b.offsets[second + 1] - other;
  for (const end = one + Math.min(length, otherLength); one < end; one++, other++)
    if (a.bytes[one] !== b.bytes[other]) return a.bytes[one] - b.bytes[other];
  return length - otherLength;
}

/** The union of sorted lists, and where each list's strings stand in it. */
export function union(lists: PackedStrings[]): { all: PackedStrings; places: Uint32Array[] } {
  const total = (part: keyof PackedStrings): number =>
    lists.reduce((sum, list) => sum + list[part].length, 1);
  // Pages that are never written take no memory.
  const all = { bytes: new Uint8Array(total("bytes")), offsets: new Uint32Array(total("offsets")) };
  const places = lists.map(({ offsets }) => new Uint32Array(offsets.length - 1));
  const [next, least] = [new Int32Array(lists.length), new Int32Array(lists.length)];
  for (let size = 0; ; size++) {
    let tied = 0;
    for (let list = 0; list < lists.length; list++) {
      if (next[list] === places[list].length) continue;
      const order = tied && compare(lists[list], next[list], lists[least[0]], next[least[0]]);
      if (order < 0) tied = 0;
      if (order <= 0) least[tied++] = list;
    }
    if (tied === 0) {
      const offsets = all.offsets.subarray(0, size + 1);
      return { all: { bytes: all.bytes.subarray(0, offsets[size]), offsets }, places };
    }
    copy(lists[least[0]], next[least[0]], all, size);
    for (let at = 0; at < tied; at++) places[least[at]][next[least[at]]++] = size;
  }
}

/** Where a string stands in a sorted list, or else the complement (`~`) of where it would. */
export function search(sorted: PackedStrings, bytes: Uint8Array): number {
  const sought = { bytes, offsets: Uint32Array.of(0, bytes.length) };
  const size = sorted.offsets.length - 1;
  const place = firstIndex(size, (at) => compare(sorted, at, sought, 0) >= 0);
  return place < size && compare(sorted, place, sought, 0) === 0 ? place : ~place;
}
