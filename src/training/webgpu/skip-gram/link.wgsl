// Pass 1 of 4 in a batch (link, descend, gather, join): chains the hits of each row into its lists.
// An item is a hit.
// Writes: the item's own entry of `links`, and `heads` by atomic exchange. That is the only atomic in a
// batch. A list's order depends on scheduling, but nothing depends on a list's order.
// Overflow: `base` grows by a batch's hits, and starts again with each part of a round.

@group(0) @binding(2) var<storage, read> firstLists: array<u32>;
@group(0) @binding(3) var<storage, read_write> heads: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> links: array<Link>;

fn work(hit: u32, lane: u32) {
  let window = windowOf(hit / SLOTS);
  let slot = hit % SLOTS;
  var row = NO_ROW;
  if (slot < window.inputs) {
    row = inputRow(window, slot);
  } else if (slot >= 2 * WINDOW && window.inputs > 0) {
    row = outputRow(window, slot - 2 * WINDOW);
    row = select(row, NO_ROW, row == NO_OUTPUT);
  }
  if (row == NO_ROW) {
    links[hit].row = NO_ROW;
    return;
  }
  let lists = firstLists[row + 1] - firstLists[row];
  let list = firstLists[row] + hit / SLOTS % lists;
  links[hit] = Link(row, list, atomicExchange(&heads[list], call.base + hit), u32(lists == 1));
}
