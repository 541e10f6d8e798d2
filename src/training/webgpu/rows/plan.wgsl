// Part of the step and tie passes: a shard's rows and their step plans, as shard.ts lays them out.
// It writes nothing. The pass's `Call` has the shard's size as `rows`.

@group(0) @binding(0) var<storage, read> plan: array<u32>;

struct Row {
  key: u32,
  period: u32,
  bagStart: u32,
  bagLength: u32,
}

struct StepPlan {
  steps: u32,
  rate: f32,
  // Whether its word is stable between the row before and this one.
  tied: bool,
}

fn rowAt(row: u32) -> Row {
  let at = row * 4;
  return Row(plan[at], plan[at + 1], plan[at + 2], plan[at + 3]);
}

fn stepPlanAt(row: u32) -> StepPlan {
  let at = call.rows * 4 + row * 3;
  return StepPlan(plan[at], bitcast<f32>(plan[at + 1]), plan[at + 2] == 1);
}
