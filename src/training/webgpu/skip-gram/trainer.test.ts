import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { loadDawn } from "../../../platform/node/dawn";
import {
  largestGap,
  randomMatrix,
  skipGramTask,
  testPool,
  text,
  weightsIn,
  WORDS,
} from "../../test-tasks";
import { testBackend } from "../test-backend";
import { descendBatch } from "./batch-reference";
import { batchesOf, splitRound } from "./batches";

const gpu = await loadDawn();
const round = { text, seed: 0xfffffff0, rateFrom: 0.05, rateTo: 0.01, measured: true };
const weightsOf = (stride) => ({
  words: randomMatrix(WORDS, stride, 1),
  contexts: randomMatrix(WORDS, stride, 2),
});

test.each([
  { name: "a thread a window", stride: 20, negatives: 5, tuning: { lanes: 1 } },
  { name: "32 threads a window", stride: 140, negatives: 5, draws: 3, tuning: { lanes: 32 } },
  {
    name: "slabs, and negatives in two groups",
    stride: 20,
    negatives: 9,
    tuning: { lanes: 4, tileBytes: 1600 },
  },
])("matches the batch reference with $name", async ({ stride, negatives, draws, tuning }) => {
  const task = skipGramTask(stride, negatives, draws);
  const expected = weightsOf(stride);
  const [part] = splitRound(round);
  const sample = await (await testPool()).lane(0).sampleText(part.text, task.subsampler, part.seed);
  const losses = batchesOf(part, sample.length).flatMap((batch) =>
    descendBatch(sample, expected, task, batch),
  );

  const trainer = await (await testBackend(gpu, tuning)).skipGram(task, weightsOf(stride));
  const loss = await trainer.train(round);
  const { words, contexts } = await weightsIn(trainer);

  expect(largestGap(words, weightsOf(stride).words)).toBeGreaterThan(0.05);
  expect(largestGap(words, expected.words)).toBeLessThan(2e-5);
  expect(largestGap(contexts, expected.contexts)).toBeLessThan(2e-5);
  // The kernel measures every sixteenth window.
  expect(Math.abs(loss / mean(losses) - 1)).toBeLessThan(0.2);
});

test("the weights are its whole state, whatever the pool's size", async () => {
  const task = skipGramTask(8, 5);
  // Long enough for batches of several workgroups, which run at once.
  const long = { ...round, text: Array(30).fill(text[0]) };
  const straight = await (await testBackend(gpu)).skipGram(task, weightsOf(8));
  await straight.train(round);
  const resumed = await (await testBackend(gpu, {}, 3)).skipGram(task, await weightsIn(straight));
  expect(await resumed.train(long)).toBe(await straight.train(long));
  expect(await weightsIn(resumed)).toEqual(await weightsIn(straight));
});
