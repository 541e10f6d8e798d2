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
