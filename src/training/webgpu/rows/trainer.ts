import type { Pool } from "../../../ports/pool";
import {
  matrixOf,
  type RowIteration,
  type RowStart,
  type RowTask,
  type RowTrainer,
} from "../../backend";
import type { TrainingJobs } from "../../jobs";
import { HARD_ROUNDS } from "../../reference";
import { stepPlansFor } from "../../shard";
import type { Gpu } from "../gpu";
import { neighbourFinder } from "../neighbours/finder";
import { Workspace } from "../workspace";
import { movementPass } from "./movement";
import { type PlacedShard, placeShards, readShards, RESULT, writeShard } from "./shards";
import { stepPass } from "./step";
import { tiePass } from "./tie";

async function meanResults(gpu: Gpu, shards: PlacedShard[]): ReturnType<RowTrainer["train"]> {
  let [loss, pairs, movement, rows] = [0, 0, 0, 0];
  const read = shards.map(({ buffers, places }) =>
    gpu.read(buffers.results, places.length * RESULT.size * 4),
  );
  for (const bytes of await Promise.all(read)) {
    const results = new Float32Array(bytes);
    for (let at = 0; at < results.length; at += RESULT.size, rows++) {
      loss += results[at + RESULT.loss];
      pairs += results[at + RESULT.pairs];
      movement += results[at + RESULT.movement];
    }
  }
  return { loss: loss / (pairs || 1), movement: movement / (rows || 1) };
}

/** Vectors, bags and contexts stay on the device. An iteration sends it only the rows' step plans. */
export function rowTrainer(
  gpu: Gpu,
  pool: Pool<TrainingJobs>,
  task: RowTask,
  start: RowStart,
): Promise<RowTrainer> {
  const { commands } = gpu;
  return Workspace.open(gpu, async (space) => {
    const [shards, step, tie, vectors] = await Promise.all([
      placeShards(space, pool, task),
      stepPass(space, task),
      tiePass(gpu, task.stride),
      task.bags.periods.map((_, period) => matrixOf(start, period)),
    ]);
    for (const shard of shards) writeShard(space, shard, vectors, task);
    const measure = await movementPass(space, shards, task.stride);
    let find: RowTrainer["neighbours"] | undefined;

    const trainShard = (shard: PlacedShard, iteration: RowIteration): void => {
      const stepPlans = stepPlansFor(shard, iteration);
      commands.write(shard.buffers.plan, stepPlans, shard.rows.byteLength);
      commands.clear(shard.buffers.results);
      measure(shard, () => {
        if (iteration.constraint !== "hard") return step(shard, stepPlans, iteration, 0, 1);
        for (let round = 0; round < HARD_ROUNDS; round++) {
          step(shard, stepPlans, iteration, round, HARD_ROUNDS);
          tie(shard, iteration.tieWeight / HARD_ROUNDS);
        }
      });
      commands.submit();
    };

    return {
      train: (iteration) =>
        gpu.checked(() => {
          for (const shard of shards) trainShard(shard, iteration);
          return meanResults(gpu, shards);
        }),
      neighbours: (exact) =>
        gpu.checked(async () => (find ??= await neighbourFinder(space, shards, task))(exact)),
      read: () => gpu.checked(() => readShards(space, shards, task)),
      write: (vectors) =>
        gpu.checked(async () => shards.forEach((shard) => writeShard(space, shard, vectors, task))),
      release: async () => space.release(),
    };
  });
}
