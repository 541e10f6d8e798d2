import { ROW_NOISE, type RowIteration, type RowTask } from "../../backend";
import { STEP, STEP_PLAN } from "../../shard";
import { MOST_TRAFFIC } from "../commands";
import { compile } from "../kernel";
import { Slabs } from "../slabs";
import type { Workspace } from "../workspace";
import plan from "./plan.wgsl?raw";
import type { PlacedShard } from "./shards";
import code from "./step.wgsl?raw";

export interface RowRange {
  first: number;
  rows: number;
  /** Of all its rows, and of the one with most. Borrowed steps count too. */
  steps: number;
  longest: number;
}

/** Cuts a shard into runs of rows that take at most `mostSteps` together. */
export function rowRangesOf(stepPlans: Uint32Array, mostSteps: number): RowRange[] {
  const ranges: RowRange[] = [];
  for (let row = 0, at = 0; at < stepPlans.length; row++, at += STEP_PLAN.size) {
    const borrowed = stepPlans[at + STEP_PLAN.tied]
      ? stepPlans[at - STEP_PLAN.size + STEP_PLAN.steps]
      : 0;
    const steps = stepPlans[at + STEP_PLAN.steps] + borrowed;
    const last = ranges.at(-1);
    if (last && last.steps + steps <= mostSteps) {
      last.rows++;
      last.steps += steps;
      last.longest = Math.max(last.longest, steps);
    } else ranges.push({ first: row, rows: 1, steps, longest: steps });
  }
  return ranges;
}

/** Takes one of `rounds` equal shares of each row's steps. */
export type StepPass = (
  shard: PlacedShard,
  stepPlans: Uint32Array,
  iteration: RowIteration,
  round: number,
  rounds: number,
) => void;

export async function stepPass(space: Workspace, task: RowTask): Promise<StepPass> {
  const { stride } = task;
  const contexts = new Slabs(space, task.contexts.length / stride, stride);
  contexts.write(task.contexts);
  const noise = space.upload(task.noise);
  const kernel = await compile(space.gpu, {
    code: [contexts.reader("context"), plan, code],
    constants: {
      ROW_NOISE,
      COLUMNS: stride / 4,
      WINDOW: task.bags.window,
      NEGATIVES: task.negatives,
    },
    shared: true,
  });
  const { lanes, loopTurns } = space.gpu.tuning;
  const stepTraffic = 2 * STEP * stride;
  // A step loops twice over a lane's columns, and once over a quarter of the lanes.
  const stepTurns = 1 + 2 * Math.ceil(stride / 4 / lanes) + lanes / 4;

  return ({ buffers, places }, stepPlans, { seed, constraint }, round, rounds) => {
    const launch = kernel({ ...buffers, ...contexts.named, noise });
    const soft = Number(constraint === "soft");
    for (const { first, rows, steps, longest } of rowRangesOf(
      stepPlans,
      (MOST_TRAFFIC * rounds) / stepTraffic,
    )) {
      const cuts = Math.ceil((longest * stepTurns) / rounds / loopTurns);
      const shares = rounds * cuts;
      for (let share = round * cuts; share < (round + 1) * cuts; share++) {
        launch(
          [rows, first, places.length, seed, share, shares, soft],
          (steps * stepTraffic) / shares,
        );
      }
    }
  };
}
