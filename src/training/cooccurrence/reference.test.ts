import { expect, test } from "vitest";
import { BREAK } from "../../corpus/corpus";
import { MatrixMemory } from "../../numeric/matrix-memory";
import { seededRandom } from "../../numeric/random";
import { TruncatedSvd } from "../../numeric/truncated-svd";
import { inlinePool } from "../../ports/pool";
import { sweep } from "../methods/dynamic/algorithm";
import { Objective } from "../methods/dynamic/objective";
import { frequentWords } from "../vocabulary";
import { PairCounter } from "./count";
import reference from "./fixtures/reference.json";
import { HeldMatrices } from "./held-matrices";
import { matrixJobs } from "./jobs";
import { expectedPairs } from "./plan";

const RANK = 8;
const idsOf = (text) =>
  [...text].map((letter) => (letter === " " ? BREAK : reference.rows[2].indexOf(letter)));
const read = async (key) => Uint32Array.from(idsOf(reference.texts[key]));
const sliceOf = (key, from, to) => ({
  key,
  ranges: Uint32Array.of(from, to, 0),
  tokens: to - from,
});
const taskOf = (period) => ({
  text: [sliceOf(`${period}`, 0, reference.texts[period].length)],
  words: Int32Array.from(idsOf(reference.rows[period])),
  window: 3,
});

/** Sparse products are rounded to 16 bits. */
function expectNear(found, expected, within = 3e-4) {
  expect(found).toHaveLength(expected.length);
  expect(Math.max(...expected.map((value, i) => Math.abs(value - found[i])))).toBeLessThan(within);
}

async function ppmiOf(task, smoothing, { tokens = read, batch } = {}) {
  const [counter, memory] = [new PairCounter(tokens), new MatrixMemory()];
  await counter.count(task, batch);
  const found = counter.ppmi(smoothing);
  const [matrix, transposed] = memory.placeSparse(found, [found.values, found.mirrored]);
  return { memory, matrix, transposed };
}

function densely(memory, sparse) {
  const identity = memory.zeros(sparse.rows, 32);
  for (let row = 0; row < sparse.rows; row++) memory.view(identity)[33 * row] = 1;
  return memory.view(memory.times(sparse, identity)).filter((_, at) => at % 32 < sparse.rows);
}

test("PPMI and its transpose agree with SciPy", async () => {
  const { memory, matrix, transposed } = await ppmiOf(taskOf(0), 0.75);
  const { rows } = matrix;
  expectNear(densely(memory, matrix), reference.ppmi);
  const mirrored = reference.ppmi.map(
    (_, at) => reference.ppmi[(at % rows) * rows + Math.floor(at / rows)],
  );
  expectNear(densely(memory, transposed), mirrored);
});

test("the SVD agrees with SciPy, but for signs", async () => {
  const { memory, matrix, transposed } = await ppmiOf(taskOf(0), 0.75);
  const svd = new TruncatedSvd(memory, matrix, transposed, RANK);
  for (let step = 0; step < 6; step++) svd.step();
  const left = svd.factor("left");
  const products = (a, b) =>
    reference.singularValues.map((_, k) =>
      a.reduce((sum, x, at) => sum + (at % RANK === k ? x * b[at] : 0), 0),
    );
  expectNear(products(left, left), reference.singularValues);
  const signs = products(left, reference.left).map(Math.sign);
  expectNear(
    left.map((value, at) => value * signs[at % RANK]),
    reference.left,
    1e-3,
  );
});

test("counts do not depend on the batches, and no context crosses from one range to the next", async () => {
  const cuts = [0, 100, 101, 300, 450];
  const task = { ...taskOf(2), text: cuts.slice(1).map((to, at) => sliceOf("2", cuts[at], to)) };
  const broken = task.text.flatMap(({ ranges }) => [
    ...idsOf(reference.texts[2].slice(ranges[0], ranges[1])),
    BREAK,
  ]);
  const whole = { ...task, text: [sliceOf("", 0, broken.length)] };
  const [batched, once] = [
    await ppmiOf(task, 1, { batch: 50 }),
    await ppmiOf(whole, 1, { tokens: async () => Uint32Array.from(broken) }),
  ].map(({ memory, matrix }) => [...densely(memory, matrix)]);
  expectNear(batched, once);
});

test("the pairs that are planned for are those of a shuffled text", async () => {
  const random = seededRandom(1);
  const tokens = Uint32Array.from({ length: 40_000 }, () => 3000 ** random() - 1);
  const uses = new Uint32Array(3000);
  for (const token of tokens) uses[token]++;
  const rows = tokens.filter((token) => uses[token] >= 3);
  const pairs = new Set();
  for (let k = 1; k <= 4; k++)
    rows
      .subarray(k)
      .forEach((word, at) => pairs.add(word * 3000 + rows[at]).add(rows[at] * 3000 + word));
  expect(expectedPairs(frequentWords(uses, 3).counts, 4) / pairs.size).toBeCloseTo(1, 1);
});

test("the dynamic objective falls at each sweep, and agrees with NumPy", async () => {
  const periods = [0, 1, 2].map(taskOf);
  const plans = periods.map((task, period) => ({ period, pairs: 1, task: () => task }));
  const matrices = new HeldMatrices(
    { pool: inlinePool(() => matrixJobs(read), 2), threads: 2 },
    plans,
  );
  await matrices.count(1, async () => undefined);
  const start = periods.map(({ words }) =>
    Float32Array.from({ length: words.length * RANK }, (_, at) =>
      Math.sin(words[Math.floor(at / RANK)] * (1 + (at % RANK))),
    ),
  );
  const objective = new Objective(
    periods,
    [1900, 1910, 1940],
    RANK,
    Math.sqrt(matrices.energy / 3),
  );
  const sweeps = [await sweep(matrices, objective, { words: start, contexts: start })];
  while (sweeps.length < 12) sweeps.push(await sweep(matrices, objective, sweeps.at(-1)));
  const losses = sweeps.map(({ loss }) => loss);
  expectNear(losses.slice(0, 4), reference.losses);
  expectNear(sweeps[3].words[1], reference.secondPeriod);
  expect(losses).toEqual([...new Set(losses)].sort((a, b) => b - a));
});
