// Counts a row at a time in a dense array, so that no pair is ever sorted or hashed. A pair is a column
// and a count. In a batch, a window of the number `rows` stands wherever no context may cross.

/** Lists each word's places, one word after another. `ends` comes as zeros, and gets where each stops. */
export function indexBatch(
  batch: usize,
  end: usize,
  rows: usize,
  ends: usize,
  places: usize,
): void {
  for (let at = batch; at < end; at += 4) {
    const next = ends + 4 * load<u32>(at);
    store<u32>(next, load<u32>(next, 4) + 4, 4);
  }
  store<u32>(ends, places);
  for (let at = ends; at < ends + 4 * rows; at += 4)
    store<u32>(at, load<u32>(at) + load<u32>(at, 4), 4);
  for (let at = batch; at < end; at += 4) {
    const own = ends + 4 * load<u32>(at),
      place = load<u32>(own);
    store<u32>(place, at);
    store<u32>(own, place + 4);
  }
}

function add(sums: usize, column: u32, weight: f64): void {
  store<f64>(sums + 8 * column, load<f64>(sums + 8 * column) + weight);
}

/** Moves a column's sum, if it has one, to the pair at `to`. Gives the next free pair. */
function take(sums: usize, column: u32, to: usize, gap: u32): usize {
  const sum = load<f64>(sums + 8 * column);
  store<f64>(sums + 8 * column, 0);
  store<u32>(to, column);
  store<f32>(to, <f32>sum, 4);
  return to + 8 * ((<usize>(reinterpret<u64>(sum) != 0)) & (<usize>(column != gap)));
}

/** Writes a word's earlier pairs, with those around its places added, from `to` on. Gives their end. */
export function countRow(
  earlier: usize,
  earlierEnd: usize,
  places: usize,
  placesEnd: usize,
  window: usize,
  weights: usize,
  rows: u32,
  sums: usize,
  to: usize,
): usize {
  for (let pair = earlier; pair < earlierEnd; pair += 8)
    add(sums, load<u32>(pair), load<f32>(pair, 4));
  // Distance by distance: the loop is then short, and many of its fetches are under way at once.
  for (let first = places; first < placesEnd; first += 512)
    for (let k: usize = 4; k <= 4 * window; k += 4) {
      const weight = <f64>load<f32>(weights + k);
      for (let at = first, end = min(first + 512, placesEnd); at < end; at += 4) {
        add(sums, load<u32>(load<u32>(at) - k), weight);
        add(sums, load<u32>(load<u32>(at) + k), weight);
      }
    }
  if ((earlierEnd - earlier) / 8 + ((placesEnd - places) / 2) * window > rows) {
    for (let column: u32 = 0; column < rows; column++) to = take(sums, column, to, rows);
    return to;
  }
  for (let pair = earlier; pair < earlierEnd; pair += 8) to = take(sums, load<u32>(pair), to, rows);
  for (let at = places; at < placesEnd; at += 4)
    for (let k: usize = 4, place: usize = load<u32>(at); k <= 4 * window; k += 4) {
      to = take(sums, load<u32>(place - k), to, rows);
      to = take(sums, load<u32>(place + k), to, rows);
    }
  return to;
}
