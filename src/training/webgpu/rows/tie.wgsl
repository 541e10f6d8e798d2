// Pass 2 of 3 in an iteration (step, tie, movement), in the hard stage only: a step down equation 7,
// as in `drawTogether` of reference.ts. An item is a row; only the first of a chain of tied rows works.
// Writes: that item writes all its chain's vectors, pair after pair, each lane its own columns.
// Overflow: none. The divisor is at least twice the dividend, and above zero.

struct Call {
  items: u32,
  rows: u32,
  distance: f32,
}

@group(0) @binding(1) var<storage, read_write> vectors: array<vec4f>;

fn work(item: u32, lane: u32) {
  if (stepPlanAt(item).tied) { return; }
  for (var row = item + 1; row < call.rows && stepPlanAt(row).tied; row++) {
    var squares = vec4f();
    for (var at = row * COLUMNS + lane; at < (row + 1) * COLUMNS; at += LANES) {
      let gap = vectors[at] - vectors[at - COLUMNS];
      squares += gap * gap;
    }
    let apart = sqrt(sum(total(squares, lane)));
    let share = call.distance / max(apart, max(2 * call.distance, 1e-20));
    for (var at = row * COLUMNS + lane; at < (row + 1) * COLUMNS; at += LANES) {
      let shift = share * (vectors[at] - vectors[at - COLUMNS]);
      vectors[at - COLUMNS] += shift;
      vectors[at] -= shift;
    }
  }
}
