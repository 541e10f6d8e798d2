import { expect, test } from "vitest";
import { loadDawn } from "../../../platform/node/dawn";
import { CONSTRAINTS } from "../../backend";
import { trainRows } from "../../reference";
import { ROW } from "../../shard";
import { largestGap, randomMatrix, rowTask, testPool } from "../../test-tasks";
import { wasmBackend } from "../../wasm/backend";
import { testBackend } from "../test-backend";
import { rowRangesOf } from "./step";

const gpu = await loadDawn();
const startOf = ({ bags, stride }) =>
  bags.periods.map(({ words }, period) => randomMatrix(words.length, stride, 10 + period));

function iterationOf({ bags: { periods } }, constraint) {
  const stable = periods.map(({ words }, period) =>
    Uint8Array.from(
      words,
      (word) => word % 3 !== 1 && (periods[period + 1]?.words.includes(word) ?? false),
    ),
  );
  const rateScales = periods.map(({ words }) => Float32Array.from(words, (word) => 1 - word / 32));
  return {
    seed: 7,
    rateScales,
    budget: { passes: 1, leastSteps: 5, rate: 0.05 },
    constraint,
    tieWeight: 1.2,
    stable,
  };
}

/** The periods' vectors in the order of a shard's rows. */
function inShardOrder({ rows, places }, periods, stride) {
  return Float32Array.from(
    [...places].flatMap((place, row) => [
      ...periods[rows[row * ROW.size + ROW.period]].subarray(place * stride, (place + 1) * stride),
    ]),
  );
}

test.each([
  { name: "a thread a row", stride: 24, tuning: { lanes: 1 } },
  { name: "32 threads a row", stride: 136, tuning: { lanes: 32 } },
  {
    name: "slabs, shards and cuts",
    stride: 24,
    tuning: { lanes: 1, tileBytes: 1600, loopTurns: 50 },
  },
])("every stage matches the reference with $name", async ({ stride, tuning }) => {
  const task = rowTask(stride);
  const pool = await testPool();
  const shard = await pool.lane(0).buildShard(task.bags, 0, 1);
  const expected = inShardOrder(shard, startOf(task), stride);
  const peer = await wasmBackend(pool).rows(task, startOf(task));
  const trainer = await (await testBackend(gpu, tuning)).rows(task, startOf(task));

  for (const constraint of CONSTRAINTS) {
    const iteration = iterationOf(task, constraint);
    trainRows(shard, expected, task, iteration);
    const [found, wanted] = [await trainer.train(iteration), await peer.train(iteration)];
    expect(largestGap(inShardOrder(shard, await trainer.read(), stride), expected)).toBeLessThan(
      1e-5,
    );
    // WebAssembly works in 16-bit fixed point.
    expect(found.loss / wanted.loss).toBeCloseTo(1, 2);
    expect(found.movement / wanted.movement).toBeCloseTo(1, 2);
  }
});

test("vectors are the same, bit for bit, however the rows are sharded", async () => {
  const task = rowTask(20);
  const train = async (threads) => {
    const trainer = await (await testBackend(gpu, {}, threads)).rows(task, startOf(task));
    for (const constraint of CONSTRAINTS) await trainer.train(iterationOf(task, constraint));
    return trainer.read();
  };
  // With more shards than words, some are empty.
  expect(await train(30)).toEqual(await train(1));
});

test("no dispatch takes more steps, borrowed ones included, than the watchdog allows", () => {
  const stepPlans = Uint32Array.of(4, 0, 0, 1, 0, 1, 2, 0, 0, 8, 0, 0, 1, 0, 0);
  const ranges = rowRangesOf(stepPlans, 10);
  expect(ranges.map(({ first, rows }) => [first, rows])).toEqual([
    [0, 2],
    [2, 2],
    [4, 1],
  ]);
});
