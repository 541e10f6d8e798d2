// The entry point where a workgroup of LANES threads shares an item. A lane takes every LANES-th
// column, so adjacent lanes read adjacent memory.
// Writes: each lane its own entry of `parts`, and the first four lanes one of `quarters` each.

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let item = group.y * GRID_WIDTH + group.x;
  if (item < call.items) { work(item, lane); }
}

var<workgroup> parts: array<mat2x4f, LANES>;
var<workgroup> quarters: array<mat2x4f, 4>;

// Eight sums over all lanes, added in a fixed order. The next call needs no barrier before it: each
// array is read between one pair of barriers and written between the other.
fn totals(part: mat2x4f, lane: u32) -> mat2x4f {
  parts[lane] = part;
  workgroupBarrier();
  if (lane < 4) {
    var quarter = mat2x4f();
    for (var other = 0u; other < LANES; other += 4) { quarter += parts[other + lane]; }
    quarters[lane] = quarter;
  }
  workgroupBarrier();
  return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

fn total(part: vec4f, lane: u32) -> vec4f {
  return totals(mat2x4f(part, vec4f()), lane)[0];
}
