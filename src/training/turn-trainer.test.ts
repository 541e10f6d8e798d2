import { expect, test } from "vitest";
import { loadDawn } from "../platform/node/dawn";
import { MOST_USES } from "./bag-plan";
import { randomMatrix, rowTask, testPool, WORDS } from "./test-tasks";
import { TurnTrainer } from "./turn-trainer";
import { wasmBackend } from "./wasm/backend";
import { testBackend } from "./webgpu/test-backend";

const STRIDE = 24;
const task = rowTask(STRIDE);
const { periods } = task.bags;
const start = (period) => randomMatrix(periods[period].words.length, STRIDE, 10 + period);
const iteration = (seed) => ({
  seed,
  rateScales: periods.map(({ words }) => Float32Array.from(words, (word) => 1 - word / 32)),
  budget: { passes: 1, leastSteps: 5, rate: 0.05 },
  constraint: "none",
  tieWeight: 0,
  stable: [],
});
const last = Math.max(...periods.flatMap(({ words }) => [...words]));
// Some period lacks the last turn's word, and one worker has none of it.
const turns = [
  { from: 0, to: 3 },
  { from: 3, to: last },
  { from: last, to: WORDS },
];

test.each([
  ["WebAssembly", async () => wasmBackend(await testPool(2))],
  ["WebGPU", async () => testBackend(await loadDawn(), {}, 2)],
])("on %s, words that take turns learn what they would with room for all", async (_, open) => {
  expect(periods.some(({ words }) => !words.includes(last))).toBe(true);
  const backend = await open();
  const whole = await backend.rows({ ...task, bags: { ...task.bags, usesKept: MOST_USES } }, start);
  for (const seed of [1, 2]) await whole.train(iteration(seed));
  const [vectors, neighbours] = [await whole.read(), await whole.neighbours(true)];
  await whole.release();

  const trainer = new TurnTrainer(backend, task, start);
  for (const turn of turns) for (const seed of [1, 2]) await trainer.train(iteration(seed), turn);
  expect(await trainer.read()).toEqual(vectors);
  expect(await trainer.neighbours(true)).toEqual(neighbours);
  expect(await trainer.read()).toEqual(vectors);
  await trainer.release();
});
