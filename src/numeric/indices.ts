export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);
}

/** For each number up to the largest listed, its place in the list, or -1. */
export function placesOf(list: Int32Array | readonly number[]): Int32Array {
  let largest = -1;
  for (const item of list) largest = Math.max(largest, item);
  const places = new Int32Array(largest + 1).fill(-1);
  list.forEach((item, place) => (places[item] = place));
  return places;
}

/** The first index that passes a test which all later ones pass too, or else `length`. */
export function firstIndex(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The items of each key, in their order. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The same whole number. One read from an array of floats would take a box of its own in every object. */
export function small(whole: number): number {
  return whole < 2 ** 30 ? whole | 0 : whole;
}
