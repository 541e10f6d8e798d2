import { release } from "../../ports/release";

/** Bytes that must be readable past the end of a string that is looked up. */
export const PADDING = 8;

const SLOT = 4;
const FULLEST = 0.6;
const LARGE_BYTES = 4 << 20;
const MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);

/** Byte strings laid end to end. String `i` runs from `offsets[i]` to `offsets[i + 1]`. */
export interface PackedStrings {
  bytes: Uint8Array;
  offsets: Uint32Array;
}

type Integers = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float64Array;

/** Fresh pages that are read before they are written fault twice, and stall the other threads. */
export function touched<T extends Integers>(array: T): T {
  return array.fill(0) as T;
}

export function grown<T extends Integers>(array: T, least: number): T {
  if (least <= array.length) return array;
  const larger = touched(new (array.constructor as new (length: number) => T)(least * 2));
  larger.set(array);
  return larger;
}

/** The same, for an array that nothing else has a view of. Its spare room takes no memory until it is used. */
export function regrown<T extends Integers>(array: T, least: number): T {
  if (least <= array.length) return array;
  if (array.byteLength < LARGE_BYTES) return grown(array, least);
  const larger = new (array.constructor as new (length: number) => T)(least * 2);
  larger.set(array);
  release(array);
  return larger;
}

function mix(head: number, next: number, tail: number): number {
  const hash = Math.imul(head, 0x9e3779b1) ^ Math.imul(next ^ tail, 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
}

/**
 * Numbers byte strings in the order in which they are first seen, without making a JS string.
 * A slot holds a string's first eight bytes, so most look-ups touch one cache line and nothing else.
 */
export class Interner {
  size = 0;
  private bytes = new Uint8Array(1 << 12);
  private offsets = new Uint32Array(1 << 9);
  private slots = touched(new Int32Array(SLOT << 10));
  private shift = 32 - 10;

  intern(view: DataView, start: number, end: number): number {
    const length = end - start;
    let head = view.getInt32(start, true);
    let next = view.getInt32(start + 4, true);
    let tail = length;
    if (length <= 8) {
      head &= MASKS[length];
      next &= MASKS[length - 4 > 0 ? length - 4 : 0];
    } else {
      for (let at = start + 8; at < end; at++)
        tail = (Math.imul(tail, 257) + view.getUint8(at)) | 0;
      tail |= 1 << 30;
    }
    const { slots } = this;
    let slot = (mix(head, next, tail) >>> this.shift) * SLOT;
    for (; slots[slot + 3] !== 0; slot = (slot + SLOT) & (slots.length - 1)) {
      if (slots[slot] === head && slots[slot + 1] === next && slots[slot + 2] === tail) {
        const id = slots[slot + 3] - 1;
        if (length <= 8 || this.endsAlike(id, view, start, end)) return id;
      }
    }
    slots[slot] = head;
    slots[slot + 1] = next;
    slots[slot + 2] = tail;
    slots[slot + 3] = this.size + 1;
    return this.append(view, start, end);
  }

  /** With the padding that `intern` needs. It is good until another string is added. */
  packed(): PackedStrings {
    return {
      bytes: this.bytes.subarray(0, this.offsets[this.size] + PADDING),
      offsets: this.offsets.subarray(0, this.size + 1),
    };
  }

  /** It can no longer be used. */
  release(): void {
    release(this.bytes, this.offsets, this.slots);
  }

  private endsAlike(id: number, view: DataView, start: number, end: number): boolean {
    const offset = this.offsets[id];
    if (this.offsets[id + 1] - offset !== end - start) return false;
    for (let at = 8; at < end - start; at++)
      if (this.bytes[offset + at] !== view.getUint8(start + at)) return false;
    return true;
  }

  private append(view: DataView, start: number, end: number): number {
    let offset = this.offsets[this.size];
    this.bytes = regrown(this.bytes, offset + end - start + PADDING);
    this.offsets = regrown(this.offsets, this.size + 2);
    for (let at = start; at < end; at++) this.bytes[offset++] = view.getUint8(at);
    this.offsets[++this.size] = offset;
    if (this.size * SLOT > this.slots.length * FULLEST) this.rehash();
    return this.size - 1;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = (this.slots = touched(new Int32Array(old.length * 2)));
    this.shift--;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 3] === 0) continue;
      let slot = (mix(old[from], old[from + 1], old[from + 2]) >>> this.shift) * SLOT;
      while (slots[slot + 3] !== 0) slot = (slot + SLOT) & (slots.length - 1);
      for (let field = 0; field < SLOT; field++) slots[slot + field] = old[from + field];
    }
    release(old);
  }
}
