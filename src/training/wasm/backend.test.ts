import { describe, expect, test } from "vitest";
import { deriveSeed } from "../../numeric/random";
import { CONSTRAINTS, NEIGHBOURS } from "../backend";
import { similaritiesTo, skipGram, trainRows } from "../reference";
import { ROW } from "../shard";
import {
  largestGap,
  randomMatrix,
  rowTask,
  skipGramTask,
  testPool,
  text,
  weightsIn,
  WORDS,
} from "../test-tasks";
import { cutEvenly } from "../text";
import { frequentWords } from "../vocabulary";
import { wasmBackend } from "./backend";
import { axisOf, CURVATURE, pairsByRow, shareOf } from "./merge-shares";

/** Five columns of eight: the kernels take four, or two, at a time, and then the rest. */
const STRIDE = 40;
/** Some tens of steps of the kernels' fixed point, 1 / 8192. */
const ROUNDING = 4e-3;
const round = { text, seed: 5, rateFrom: 0.025, rateTo: 0.01 };
const weights = () => ({
  words: randomMatrix(WORDS, STRIDE, 1),
  contexts: randomMatrix(WORDS, STRIDE, 2),
});

describe("skip-gram", () => {
  async function referenceFor(task, slices, replica) {
    const seed = deriveSeed(round.seed, replica);
    const trained = weights();
    skipGram(
      await (await testPool()).lane(0).sampleText(slices, task.subsampler, seed),
      trained,
      task,
      {
        ...round,
        seed,
      },
    );
    return trained;
  }

  async function trained(task, threads) {
    const trainer = await wasmBackend(await testPool(threads)).skipGram(task, weights());
    await trainer.train(round);
    return weightsIn(trainer);
  }

  // Past five negatives the kernel takes two steps where the reference takes one.
  test.each([
    [2, 2, ROUNDING],
    [5, 5, ROUNDING],
    [5, 3, ROUNDING],
    [8, 8, 0.02],
  ])("matches the reference with %i negatives in %i draws", async (negatives, draws, gap) => {
    const task = skipGramTask(STRIDE, negatives, draws);
    const [found, wanted] = [await trained(task, 1), await referenceFor(task, text, 0)];
    for (const part of ["words", "contexts"]) {
      expect(largestGap(weights()[part], wanted[part])).toBeGreaterThan(0.1);
      expect(largestGap(found[part], wanted[part])).toBeLessThan(gap);
    }
  });

  test("takes a task's least rate where the round's is so low that rounding would decide", async () => {
    const leastRate = 1e-3;
    const task = {
      ...skipGramTask(STRIDE, 5),
      paces: new Float32Array(2 * WORDS).fill(1),
      leastRate,
    };
    const seed = deriveSeed(round.seed, 0);
    const sample = await (await testPool()).lane(0).sampleText(text, task.subsampler, seed);
    const wanted = weights();
    skipGram(sample, wanted, task, { seed, rateFrom: leastRate, rateTo: leastRate });
    const trainer = await wasmBackend(await testPool()).skipGram(task, weights());
    await trainer.train({ ...round, rateFrom: 1e-5, rateTo: 1e-5 });
    const found = await weightsIn(trainer);
    for (const part of ["words", "contexts"])
      expect(largestGap(found[part], wanted[part])).toBeLessThan(
        largestGap(weights()[part], wanted[part]) / 10,
      );
  });

  test("merges replicas by one share along the axis and another across it", async () => {
    const task = skipGramTask(STRIDE, 5);
    const shares = cutEvenly(text, 3);
    const replicas = await Promise.all(
      shares.map((share, index) => referenceFor(task, share, index)),
    );
    const found = await trained(task, 3);
    const pairs = pairsByRow(task).map((pairs, row) => pairs * task.paces[row]);
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    const lane = (await testPool()).lane(0);
    for (let row = 0; row < 2 * WORDS; row++) {
      const merger = Math.floor((3 * row) / (2 * WORDS));
      const sample = await lane.sampleText(
        shares[merger],
        task.subsampler,
        deriveSeed(round.seed, merger),
      );
      const dose = (sample.length * (round.rateFrom + round.rateTo)) / 2;
      const [part, axis] =
        row < WORDS
          ? ["words", axisOf(replicas[merger].contexts, pairs.subarray(WORDS))]
          : ["contexts", axisOf(replicas[merger].words, pairs.subarray(0, WORDS))];
      const rowIn = (model) => model[part].subarray((row % WORDS) * STRIDE).slice(0, STRIDE);
      const base = rowIn(weights());
      const changes = replicas.map((replica) => rowIn(replica).map((value, i) => value - base[i]));
      const total = base.map((_, i) => changes.reduce((sum, change) => sum + change[i], 0));
      const squareAcross = (change) => dot(change, change) - dot(change, axis) ** 2;
      const along = shareOf(CURVATURE.along * dose * pairs[row], 3);
      const across = Math.min(
        shareOf(CURVATURE.across * dose * pairs[row], 3),
        (2 * changes.reduce((sum, change) => sum + squareAcross(change), 0)) /
          squareAcross(total) || 1,
      );
      const rest = (along - across) * dot(total, axis);
      const wanted = base.map((value, i) => value + across * total[i] + rest * axis[i]);
      expect(largestGap(rowIn(found), wanted)).toBeLessThan(ROUNDING);
    }
  });

  test("sums the changes of a rare word, and averages those of a common one", () => {
    expect([0, 1e-6, 50].map((settling) => shareOf(settling, 16))).toEqual([
      1,
      expect.closeTo(1),
      expect.closeTo(1 / 16),
    ]);
  });
});

describe("rows", () => {
  const task = rowTask(STRIDE);
  const { periods } = task.bags;
  const start = () =>
    periods.map(({ words }, period) => randomMatrix(words.length, STRIDE, 10 + period));
  const vectorOf = (vectors, period, word) =>
    vectors[period].subarray(periods[period].words.indexOf(word) * STRIDE).slice(0, STRIDE);
  /** Word 0 is stable between the first two periods, and nothing else is. */
  const iteration = (constraint) => ({
    seed: 7,
    budget: { passes: 1, leastSteps: 9, rate: 0.05 },
    rateScales: periods.map(({ words }) => Float32Array.from(words, (word) => 1 / (1 + word))),
    constraint,
    tieWeight: 0.6,
    stable: periods.map(({ words }, period) =>
      Uint8Array.from(words, (word) => word === 0 && period === 0),
    ),
  });

  async function trained(constraints, threads = 1) {
    const trainer = await wasmBackend(await testPool(threads)).rows(task, start());
    for (const constraint of constraints) await trainer.train(iteration(constraint));
    return trainer.read();
  }

  test.each(CONSTRAINTS)("match the reference with constraint %s", async (constraint) => {
    const shard = await (await testPool()).lane(0).buildShard(task.bags, 0, 1);
    const inOrder = (vectors) =>
      Float32Array.from(
        [...shard.places].flatMap((place, row) => [
          ...vectors[shard.rows[row * ROW.size + ROW.period]].subarray(
            place * STRIDE,
            (place + 1) * STRIDE,
          ),
        ]),
      );
    const wanted = inOrder(start());
    trainRows(shard, wanted, task, iteration(constraint));
    expect(largestGap(inOrder(start()), wanted)).toBeGreaterThan(0.3);
    expect(largestGap(inOrder(await trained([constraint])), wanted)).toBeLessThan(ROUNDING);
  });

  test("the hard stage brings a stable word's vectors closer than no constraint does", async () => {
    const gap = (vectors) =>
      Math.hypot(...vectorOf(vectors, 0, 0).map((value, i) => value - vectorOf(vectors, 1, 0)[i]));
    const [free, held] = [await trained(["none"]), await trained(["hard"])];
    expect(gap(held)).toBeLessThan(0.7 * gap(free));
    expect(held[2]).toEqual(free[2]);
  });

  test("the soft term moves only the later vector of a stable word", async () => {
    const [free, soft] = [await trained(["none"]), await trained(["soft"])];
    const moved = periods.flatMap(({ words }, period) =>
      [...words]
        .filter(
          (word) => largestGap(vectorOf(free, period, word), vectorOf(soft, period, word)) > 0,
        )
        .map((word) => ({ word, period })),
    );
    expect(moved).toEqual([{ word: 0, period: 1 }]);
  });

  test("are the same, bit for bit, on any number of threads", async () => {
    expect(await trained(CONSTRAINTS, 30)).toEqual(await trained(CONSTRAINTS, 1));
  });

  test.each([1, 3])("have brute force's neighbours, on %i threads", async (threads) => {
    const sizes = [601, 0, 5, 43];
    const vectors = sizes.map((rows, period) => randomMatrix(rows, STRIDE, period));
    const bags = {
      ...task.bags,
      text: [],
      periods: sizes.map((rows) => frequentWords(new Uint32Array(rows).fill(1), 1)),
    };
    const trainer = await wasmBackend(await testPool(threads)).rows({ ...task, bags }, vectors);
    const exact = await trainer.neighbours(true);
    expect(await trainer.neighbours(false)).toEqual(exact);
    sizes.forEach((rows, period) => {
      for (let row = 0; row < rows; row += 4) {
        const cosines = similaritiesTo(row, vectors[period], task.centre);
        const found = [...exact[period].subarray(row * NEIGHBOURS, (row + 1) * NEIGHBOURS)].filter(
          (other) => other >= 0,
        );
        const best = cosines.toSorted((a, b) => b - a).slice(0, Math.min(NEIGHBOURS, rows - 1));
        expect(
          largestGap(
            found.map((other) => cosines[other]),
            best,
          ),
        ).toBeLessThan(1e-4);
      }
    });
  });
});
