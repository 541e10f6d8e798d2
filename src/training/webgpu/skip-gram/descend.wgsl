// Pass 2 of 4 in a batch (link, descend, gather, join): scores each window's words against its centre
// and negatives, and works out their gradients. An item is a window. The weights are only read.
// With one slab it SCORES and DESCENDS at once. With more, it first runs on each only to add to
// `scores`, and then on each only to descend.
// Writes: the gradients of the item's own hits, each lane its own columns. Lane 0 writes the item's
// entries of `scores` and `losses`.
// Overflow: none. A gradient is a sum of at most 30 vectors, each times an error.

@group(0) @binding(3) var<storage, read> weights: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> gradients: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> scores: array<mat2x4f>;
// By item: the loss, and the pairs of a word and a context that it is over.
@group(0) @binding(6) var<storage, read_write> losses: array<vec2f>;

const DRAW_WEIGHT = f32(NEGATIVES) / f32(DRAWS);
const LOSS_EVERY = 16u;

fn threeRows(rows: vec3u, column: u32) -> mat3x4f {
  let at = rows * WIDTH + column;
  return mat3x4f(weights[at.x], weights[at.y], weights[at.z]);
}

fn threeOutputs(window: Window, first: u32) -> vec3u {
  return vec3u(outputRow(window, first), outputRow(window, first + 1), outputRow(window, first + 2));
}

fn writeThree(item: u32, first: u32, column: u32, values: mat3x4f) {
  let at = (item * SLOTS + 2 * WINDOW + first) * WIDTH + column;
  if (first <= DRAWS) { gradients[at] = values[0]; }
  if (first + 1 <= DRAWS) { gradients[at + WIDTH] = values[1]; }
  if (first + 2 <= DRAWS) { gradients[at + 2 * WIDTH] = values[2]; }
}

fn outer(x: vec4f, errors: vec3f) -> mat3x4f {
  return mat3x4f(x * errors.x, x * errors.y, x * errors.z);
}

fn scoresOf(row: u32, low: vec3u, high: vec3u, lane: u32) -> mat2x4f {
  var part = mat2x3f();
  for (var column = lane; column < WIDTH; column += LANES) {
    let x = weights[row * WIDTH + column];
    part += mat2x3f(x * threeRows(low, column), x * threeRows(high, column));
  }
  return totals(mat2x4f(vec4f(part[0], 0), vec4f(part[1], 0)), lane);
}

struct Input {
  row: u32,
  // Minus the loss's derivative by each of the six scores.
  low: vec3f,
  high: vec3f,
}

fn descendGroup(item: u32, window: Window, group: u32, lane: u32) {
  let low = threeOutputs(window, group * GROUP);
  let high = threeOutputs(window, group * GROUP + 3);
  let labels = vec4f(f32(group == 0), 0, 0, 0);
  let lowWeights = vec4f(vec3f(low != vec3u(NO_OUTPUT)), 0) * mix(vec4f(DRAW_WEIGHT), vec4f(1), labels);
  let highWeights = vec4f(vec3f(high != vec3u(NO_OUTPUT)), 0) * DRAW_WEIGHT;

  var inputs: array<Input, 2 * WINDOW>;
  for (var i = 0u; i < window.inputs; i++) {
    let row = inputRow(window, i);
    let carried = (item * GROUPS + group) * 2 * WINDOW + i;
    var score: mat2x4f;
    if (SCORES) { score = scoresOf(row, low, high, lane); } else { score = scores[carried]; }
    if (!DESCENDS) {
      if (lane == 0) {
        if (call.slab > 0) { score += scores[carried]; }
        scores[carried] = score;
      }
      continue;
    }
    let errors = mat2x4f((labels - sigmoid(score[0])) * lowWeights, -sigmoid(score[1]) * highWeights);
    inputs[i] = Input(row, errors[0].xyz, errors[1].xyz);
    if (lane == 0 && call.slab == 0 && window.position % LOSS_EVERY == 1) {
      let loss = dot(softplus(score[0] * (1 - 2 * labels)), lowWeights) + dot(softplus(score[1]), highWeights);
      losses[item] += vec2f(loss, labels.x);
    }
  }
  if (!DESCENDS) { return; }

  for (var column = lane; column < WIDTH; column += LANES) {
    let lowContexts = threeRows(low, column);
    let highContexts = threeRows(high, column);
    var lowGradients = mat3x4f();
    var highGradients = mat3x4f();
    for (var i = 0u; i < window.inputs; i++) {
      let input = inputs[i];
      let x = weights[input.row * WIDTH + column];
      let at = (item * SLOTS + i) * WIDTH + column;
      var gradient = lowContexts * input.low + highContexts * input.high;
      if (group > 0) { gradient += gradients[at]; }
      gradients[at] = gradient;
      lowGradients += outer(x, input.low);
      highGradients += outer(x, input.high);
    }
    writeThree(item, group * GROUP, column, lowGradients);
    writeThree(item, group * GROUP + 3, column, highGradients);
  }
}

fn work(item: u32, lane: u32) {
  let window = windowOf(item);
  if (window.inputs == 0) { return; }
  for (var group = 0u; group < GROUPS; group++) { descendGroup(item, window, group, lane); }
}
