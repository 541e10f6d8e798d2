// The entry point where each thread has an item to itself. It has no barriers, and writes nothing.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let item = thread.y * GRID_WIDTH * WORKGROUP_SIZE + thread.x;
  if (item < call.items) { work(item, 0); }
}

fn totals(part: mat2x4f, lane: u32) -> mat2x4f {
  return part;
}

fn total(part: vec4f, lane: u32) -> vec4f {
  return part;
}
