// Pass 4 of 4 in a batch (link, descend, gather, join), once for each slab: moves the rows that have
// several lists by the sum of those lists' sums. An item is a column of such a row.
// Writes: only that column.
// Overflow: none.

struct Call {
  items: u32,
  base: u32,
  rate: f32,
}

@group(0) @binding(0) var<storage, read> frequent: array<u32>;
@group(0) @binding(1) var<storage, read> firstLists: array<u32>;
@group(0) @binding(2) var<storage, read> heads: array<u32>;
@group(0) @binding(3) var<storage, read> gradients: array<vec4f>;
@group(0) @binding(4) var<storage, read> lengths: array<u32>;
@group(0) @binding(5) var<storage, read_write> weights: array<vec4f>;
@group(0) @binding(6) var<storage, read> paces: array<f32>;

fn work(item: u32, lane: u32) {
  let row = frequent[item / WIDTH];
  let column = item % WIDTH;
  var total = vec4f();
  var hits = 0u;
  for (var list = firstLists[row]; list < firstLists[row + 1]; list++) {
    if (heads[list] < call.base) { continue; }
    total += gradients[(heads[list] - call.base) * WIDTH + column];
    hits += lengths[list];
  }
  weights[row * WIDTH + column] += stepOf(total, hits, paces[row], call.rate);
}
