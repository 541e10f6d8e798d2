// Part of the link, gather and join passes. A hit is one of a window's SLOTS rows: its words, then its
// centre and negatives. Lists name a hit as `call.base` more than it is, so a smaller number is from an
// earlier batch and ends the list, and nothing has to be cleared. It writes nothing.

const NO_ROW = 0xffffffffu;

struct Link {
  row: u32,
  list: u32,
  next: u32,
  // 1 if the row has no other list.
  alone: u32,
}

// A row moves by the sum of its gradients times its pace, but by no more than their mean times FULL_HITS.
fn stepOf(total: vec4f, hits: u32, pace: f32, rate: f32) -> vec4f {
  return total * (rate * min(pace, f32(FULL_HITS) / f32(max(hits, 1))));
}
