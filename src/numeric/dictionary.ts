/** Numbers values as they are first met, so that a column of them can be a column of numbers. */
export class Dictionary<Value> {
  readonly values: Value[] = [];
  /** Made for the second value, since many columns have only one. */
  private numbers?: Map<unknown, number>;
  private lastKey: unknown = this;
  private lastNumber = 0;

  /** Values with one key count as one. */
  constructor(private readonly keyOf: (value: Value) => unknown = (value) => value) {}

  numberOf(value: Value): number {
    const key = this.keyOf(value);
    if (key === this.lastKey) return this.lastNumber;
    if (this.values.length > 0) this.numbers ??= new Map([[this.lastKey, 0]]);
    let number = this.numbers?.get(key);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers?.set(key, number);
    }
    this.lastKey = key;
    return (this.lastNumber = number);
  }
}

/** Tells the first of many items to have had a hash. A Map of so many large numbers is five times as slow. */
export class FirstByHash {
  /** A hash, then its item's number plus one. */
  slots: Float64Array;
  private size = 0;

  /** It grows past the `expected` number of hashes, but growing takes time. */
  constructor(expected = 0) {
    this.slots = new Float64Array(2 ** Math.ceil(Math.log2(expected * 3 + 256))).fill(0);
  }

  /** The item that first came with this hash, which may be this one. */
  firstOf(hash: number, item: number): number {
    const { slots } = this;
    let slot = (hash << 1) & (slots.length - 1);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1))
      if (slots[slot] === hash) return slots[slot + 1] - 1;
    slots[slot] = hash;
    slots[slot + 1] = item + 1;
    if (++this.size * 3 > slots.length) {
      this.slots = new Float64Array(slots.length * 2);
      this.size = 0;
      for (let at = 0; at < slots.length; at += 2)
        if (slots[at + 1] !== 0) this.firstOf(slots[at], slots[at + 1] - 1);
    }
    return item;
  }
}
