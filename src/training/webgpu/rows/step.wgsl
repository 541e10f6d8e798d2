// Pass 1 of 3 in an iteration (step, tie, movement): a row's gradient steps against the frozen
// contexts, as in `trainRows` of reference.ts. The hard stage runs step and tie by turns; the other
// stages have no tie pass. An item is a row, whose vector stays in registers.
// Writes: only the item's own vector, each lane its own columns, and lane 0 its entry of `results`.
// Overflow: `taken × steps` needs rows of under 65,536 steps. Noise draws wrap at 2³², which
// ROW_NOISE divides.

struct Call {
  items: u32,
  first: u32,
  rows: u32,
  seed: u32,
  // The dispatch takes one of `shares` equal parts of each row's steps.
  share: u32,
  shares: u32,
  soft: u32,
}

@group(0) @binding(1) var<storage, read> bags: array<vec4u>;
@group(0) @binding(2) var<storage, read> noise: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> vectors: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> results: array<vec4f>;

const LOSS_EVERY = 16u;
const NOISE_STEPS = ROW_NOISE / 4;
const OWN_COLUMNS = (COLUMNS + LANES - 1) / LANES;

var<private> own: array<vec4f, OWN_COLUMNS>;

// One step on four contexts from the source's bag and four negatives from its period.
// Gives the loss and its pairs if it is `measured`.
fn descend(source: Row, draw: u32, index: u32, rate: f32, measured: bool, lane: u32) -> vec2f {
  let bagSteps = source.bagLength / 4;
  let entries = bags[source.bagStart / 4 + (draw % bagSteps + index) % bagSteps];
  let positives = entries >> vec4u(4);
  let negatives = noise[source.period * NOISE_STEPS + (hash(draw) + index) % NOISE_STEPS];
  let weights = vec4f(entries & vec4u(15)) / f32(WINDOW);
  let negativeWeight = sum(weights) * f32(NEGATIVES) / 4;

  var part = mat2x4f();
  for (var i = 0u; i < OWN_COLUMNS; i++) {
    let column = i * LANES + lane;
    if (column < COLUMNS) {
      let x = own[i];
      part += mat2x4f(x * fourRows(positives, column), x * fourRows(negatives, column));
    }
  }
  let scores = totals(part, lane);
  let towards = rate * weights * sigmoid(-scores[0]);
  let away = rate * negativeWeight * sigmoid(scores[1]);
  for (var i = 0u; i < OWN_COLUMNS; i++) {
    let column = i * LANES + lane;
    if (column < COLUMNS) {
      own[i] += fourRows(positives, column) * towards - fourRows(negatives, column) * away;
    }
  }

  if (!measured) { return vec2f(); }
  return vec2f(dot(weights, softplus(-scores[0])) + negativeWeight * sum(softplus(scores[1])), sum(weights));
}

fn work(item: u32, lane: u32) {
  let row = call.first + item;
  let stepPlan = stepPlanAt(row);
  let draw = hash(call.seed ^ hash(rowAt(row).key));
  // Equation 8: between its own steps, the later vector takes those of the earlier row too.
  var borrowed = 0u;
  if (call.soft == 1 && stepPlan.tied) { borrowed = stepPlanAt(row - 1).steps; }

  for (var column = lane; column < COLUMNS; column += LANES) {
    own[column / LANES] = vectors[row * COLUMNS + column];
  }
  var loss = vec2f();
  var index = stepPlan.steps * call.share / call.shares;
  let end = stepPlan.steps * (call.share + 1) / call.shares;
  var taken = (index * borrowed + stepPlan.steps - 1) / stepPlan.steps;
  // Own and borrowed steps share one call, so rows that run in lockstep do not wait for each other.
  loop {
    let borrows = taken * stepPlan.steps < index * borrowed;
    if (!borrows && index == end) { break; }
    let measured = !borrows && (draw + index) % LOSS_EVERY == 0;
    let source = rowAt(row - u32(borrows));
    loss += descend(source, select(draw, ~draw, borrows), select(index, taken, borrows), stepPlan.rate, measured, lane);
    taken += u32(borrows);
    index += u32(!borrows);
  }
  for (var column = lane; column < COLUMNS; column += LANES) {
    vectors[row * COLUMNS + column] = own[column / LANES];
  }
  if (lane == 0) { results[row] += vec4f(loss, 0, 0); }
}
