import { mapOnPool, type Pool } from "../../../ports/pool";
import { type BagTask, DeviceError, type RowTask } from "../../backend";
import type { TrainingJobs } from "../../jobs";
import { ROW, type Shard, STEP, STEP_PLAN } from "../../shard";
import type { Workspace } from "../workspace";

/** A shard on the device. */
export interface PlacedShard extends Omit<Shard, "bags"> {
  buffers: {
    /** `Shard.rows`, then the iteration's step plans. One buffer for both leaves a binding for more contexts. */
    plan: GPUBuffer;
    bags: GPUBuffer;
    vectors: GPUBuffer;
    /** By row: its loss, the pairs that the loss is over, and how far it moved. */
    results: GPUBuffer;
  };
}

/** A row's entries in `results`. */
export const RESULT = { loss: 0, pairs: 1, movement: 2, size: 4 } as const;
const MOST_SHARDS = 1024;

/** The most 32-bit values that any buffer of any of `count` shards may hold. */
function largestBuffer(
  { periods, usesKept, window }: BagTask,
  stride: number,
  count: number,
): number {
  const bags = new Float64Array(count);
  const vectors = new Float64Array(count);
  for (const { words, counts } of periods) {
    words.forEach((word, place) => {
      bags[word % count] += Math.min(counts[place], usesKept) * 2 * window + STEP;
      vectors[word % count] += stride;
    });
  }
  return Math.max(...bags, ...vectors);
}

/** A shard reads the whole text, so there are as few as fit, in whole turns of the pool. */
function shardCount({ bags, stride }: RowTask, workers: number, tileBytes: number): number {
  for (let count = workers; count <= MOST_SHARDS; count += workers) {
    if (largestBuffer(bags, stride, count) * 4 <= tileBytes) return count;
  }
  throw new DeviceError("The corpus is too large for this GPU's buffers.");
}

/** Calls `visit` with where each of the shard's vectors lies in its period's matrix, and in the shard. */
function eachVector(
  { rows, places }: Omit<Shard, "bags">,
  periods: Float32Array[],
  vectors: Float32Array,
  stride: number,
  visit: (inPeriod: Float32Array, inShard: Float32Array) => void,
): void {
  places.forEach((place, row) => {
    const period = periods[rows[row * ROW.size + ROW.period]];
    visit(
      period.subarray(place * stride, (place + 1) * stride),
      vectors.subarray(row * stride, (row + 1) * stride),
    );
  });
}

export function writeShard(
  { gpu }: Workspace,
  shard: PlacedShard,
  periods: Float32Array[],
  { stride }: RowTask,
): void {
  const vectors = new Float32Array(shard.places.length * stride);
  eachVector(shard, periods, vectors, stride, (inPeriod, inShard) => inShard.set(inPeriod));
  gpu.commands.write(shard.buffers.vectors, vectors);
}

/** Each shard is uploaded as soon as a worker has built it. */
export function placeShards(
  space: Workspace,
  pool: Pool<TrainingJobs>,
  task: RowTask,
): Promise<PlacedShard[]> {
  const count = shardCount(task, pool.size, space.gpu.tuning.tileBytes);
  return mapOnPool(pool, [...Array(count).keys()], async (lane, index) => {
    const { bags, ...shard } = await lane.buildShard(task.bags, index, count);
    const size = shard.places.length;
    const plan = space.allocate(size * (ROW.size + STEP_PLAN.size));
    space.gpu.commands.write(plan, shard.rows);
    const results = space.allocate(size * RESULT.size);
    const vectors = space.allocate(size * task.stride);
    return { ...shard, buffers: { plan, bags: space.upload(bags), vectors, results } };
  });
}

/** For each period, rows × stride. */
export async function readShards(
  { gpu }: Workspace,
  shards: PlacedShard[],
  { bags, stride }: RowTask,
): Promise<Float32Array[]> {
  const periods = bags.periods.map(({ words }) => new Float32Array(words.length * stride));
  await Promise.all(
    shards.map(async (shard) => {
      const vectors = new Float32Array(await gpu.read(shard.buffers.vectors));
      eachVector(shard, periods, vectors, stride, (inPeriod, inShard) => inPeriod.set(inShard));
    }),
  );
  return periods;
}
