// Pass 3 of 4 in a batch (link, descend, gather, join), once for each slab: sums each list's gradients.
// An item is a column of a hit, and works only if that hit heads its list.
// Writes: the column of the row, if it has no other list. Otherwise the column of the head's gradient,
// and its length, for the join pass. Sums are of integers, and so the same in any order.
// Overflow: a gradient is clamped to 2²⁴ steps and summed in two halves of 12 bits, over under 2¹⁸ hits.

struct Call {
  items: u32,
  base: u32,
  rate: f32,
}

@group(0) @binding(0) var<storage, read> links: array<Link>;
@group(0) @binding(1) var<storage, read> heads: array<u32>;
@group(0) @binding(2) var<storage, read_write> gradients: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> lengths: array<u32>;
@group(0) @binding(4) var<storage, read_write> weights: array<vec4f>;
@group(0) @binding(5) var<storage, read> paces: array<f32>;

const STEEPEST = vec4f(32);
const FIXED_POINT = f32(1 << 19);

fn work(item: u32, lane: u32) {
  let head = item / WIDTH;
  let column = item % WIDTH;
  let link = links[head];
  if (link.row == NO_ROW || heads[link.list] != call.base + head) { return; }
  var high = vec4i();
  var low = vec4i();
  var hits = 0u;
  for (var hit = call.base + head; hit >= call.base; hit = links[hit - call.base].next) {
    let gradient = gradients[(hit - call.base) * WIDTH + column];
    let whole = vec4i(round(clamp(gradient, -STEEPEST, STEEPEST) * FIXED_POINT));
    high += whole >> vec4u(12);
    low += whole & vec4i(4095);
    hits++;
  }
  let total = (vec4f(high) * 4096 + vec4f(low)) / FIXED_POINT;
  if (link.alone == 1) {
    weights[link.row * WIDTH + column] += stepOf(total, hits, paces[link.row], call.rate);
    return;
  }
  gradients[item] = total;
  if (column == 0) { lengths[link.list] = hits; }
}
