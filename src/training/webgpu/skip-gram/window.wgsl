// Part of the link and descend passes: a batch's windows, drawn as `windowAt` in reference.ts does.
// It writes nothing. The text starts and ends with BREAK, so no window reads outside it.
// Overflow: draws wrap at 2³², which NOISE_SIZE divides.

struct Call {
  items: u32,
  first: u32,
  spacing: u32,
  seed: u32,
  // The vocabulary's size, which is where the context rows start.
  words: u32,
  // See hits.wgsl.
  base: u32,
  slab: u32,
}

@group(0) @binding(0) var<storage, read> text: array<u32>;
@group(0) @binding(1) var<storage, read> noise: array<u32>;

struct Window {
  position: u32,
  // How many words it has before its centre, and how many on both sides.
  before: u32,
  inputs: u32,
}

fn windowOf(item: u32) -> Window {
  let position = call.first + item * call.spacing;
  if (text[position] == BREAK) { return Window(position, 0, 0); }
  let reach = 1 + (((hash(call.seed + position) >> 16) * WINDOW) >> 16);
  var before = 0u;
  while (before < reach && text[position - before - 1] != BREAK) { before++; }
  var after = 0u;
  while (after < reach && text[position + after + 1] != BREAK) { after++; }
  return Window(position, before, before + after);
}

fn inputRow(window: Window, index: u32) -> u32 {
  return text[window.position - window.before + index + u32(index >= window.before)];
}

// Row 0 is a word's and never a context's, so it can stand for an output that is left out.
const NO_OUTPUT = 0u;

// The context row of the centre word at index 0, and then those of its negatives.
fn outputRow(window: Window, index: u32) -> u32 {
  let centre = text[window.position];
  if (index == 0) { return call.words + centre; }
  let word = noise[(hash(call.seed) + window.position * DRAWS + index) % NOISE_SIZE];
  return select(call.words + word, NO_OUTPUT, word == centre || index > DRAWS);
}
