// The kernels' arithmetic in plain code. Both back ends are tested against it, and it against its losses.
import { BREAK } from "../corpus/corpus";
import { hash } from "../numeric/random";
import {
  type Round,
  ROW_NOISE,
  type RowIteration,
  type RowTask,
  type SkipGramTask,
} from "./backend";
import { ROW, type Shard, STEP, STEP_PLAN, stepPlansFor } from "./shard";

type Vector = Float32Array | Float64Array;

/** One term of the skip-gram loss: a context that the word should predict, or a negative. */
export interface LossTerm {
  context: Vector;
  positive: boolean;
  weight: number;
  /** A factor on the rate at which the context learns. */
  pace?: number;
}

export const HARD_ROUNDS = 8;

function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function add(target: Vector, scale: number, source: Vector): void {
  for (let i = 0; i < target.length; i++) target[i] += scale * source[i];
}

/** Equation 6, with negative sampling. */
export function lossOf(word: Vector, terms: LossTerm[]): number {
  return terms.reduce(
    (loss, { context, positive, weight }) =>
      loss + weight * Math.log1p(Math.exp((positive ? -1 : 1) * dot(word, context))),
    0,
  );
}

/** Minus the loss's derivative by each term's score. */
function errorsOf(word: Vector, terms: LossTerm[]): number[] {
  return terms.map(
    ({ context, positive, weight }) =>
      weight * (Number(positive) - 1 / (1 + Math.exp(-dot(word, context)))),
  );
}

/** A gradient step on a word vector alone. */
export function descendRow(word: Vector, terms: LossTerm[], rate: number): void {
  errorsOf(word, terms).forEach((error, k) => add(word, rate * error, terms[k].context));
}

/** A gradient step on a window's words and the contexts that they share. */
export function descendWindow(
  words: Vector[],
  terms: LossTerm[],
  rate: number,
  paces = words.map(() => 1),
): void {
  const errors = words.map((word) => errorsOf(word, terms));
  const changes = terms.map(({ context }) => new Float64Array(context.length));
  words.forEach((word, i) => {
    terms.forEach((_, k) => add(changes[k], rate * errors[i][k], word));
    terms.forEach(({ context }, k) => add(word, rate * paces[i] * errors[i][k], context));
  });
  terms.forEach(({ context, pace = 1 }, k) => add(context, pace, changes[k]));
}

/** A step of length `distance` down equation 7 for each vector, which ends where they meet. */
export function drawTogether(a: Vector, b: Vector, distance: number): void {
  const gap = Float64Array.from(b, (value, i) => value - a[i]);
  const share = Math.min(distance / Math.sqrt(dot(gap, gap)), 0.5);
  add(a, share, gap);
  add(b, -share, gap);
}

function rowsOf(matrix: Vector, stride: number): (row: number) => Vector {
  return (row) => matrix.subarray(row * stride, (row + 1) * stride);
}

/** The words around a position of `sampleText`'s, and the centre word followed by its negatives. */
export function windowAt(
  text: Uint32Array,
  position: number,
  task: SkipGramTask,
  seed: number,
): { inputs: number[]; outputs: number[] } {
  const reach = 1 + (((hash((seed + position) | 0) >>> 16) * task.window) >>> 16);
  const inputs: number[] = [];
  for (const side of [-1, 1]) {
    for (let gap = 1; gap <= reach && text[position + side * gap] !== BREAK; gap++)
      inputs.push(text[position + side * gap]);
  }
  const draw = hash(seed) + position * task.draws + 1;
  const negatives = Array.from(
    { length: task.draws },
    (_, k) => task.noise[(draw + k) % task.noise.length],
  );
  return {
    inputs,
    outputs: [text[position], ...negatives.filter((word) => word !== text[position])],
  };
}

export function skipGram(
  text: Uint32Array,
  weights: { words: Vector; contexts: Vector },
  task: SkipGramTask,
  round: Omit<Round, "text">,
): void {
  const [word, context] = [
    rowsOf(weights.words, task.stride),
    rowsOf(weights.contexts, task.stride),
  ];
  text.forEach((centre, position) => {
    if (centre === BREAK) return;
    const { inputs, outputs } = windowAt(text, position, task, round.seed);
    const terms = outputs.map((output, k) => ({
      context: context(output),
      positive: k === 0,
      weight: k === 0 ? 1 : task.negatives / task.draws,
      pace: task.paces[task.counts.length + output],
    }));
    descendWindow(
      inputs.map(word),
      terms,
      round.rateFrom + ((round.rateTo - round.rateFrom) * position) / text.length,
      inputs.map((input) => task.paces[input]),
    );
  });
}

/** `vectors` holds the shard's rows, in its order. */
export function trainRows(
  shard: Shard,
  vectors: Vector,
  task: RowTask,
  iteration: RowIteration,
): void {
  const [vector, context] = [rowsOf(vectors, task.stride), rowsOf(task.contexts, task.stride)];
  const stepPlans = stepPlansFor(shard, iteration);
  const rates = new Float32Array(stepPlans.buffer);
  const stepsOf = (row: number): number => stepPlans[row * STEP_PLAN.size + STEP_PLAN.steps];
  const tied = (row: number): boolean => stepPlans[row * STEP_PLAN.size + STEP_PLAN.tied] === 1;

  const termsOf = (row: number, draw: number, step: number): LossTerm[] => {
    const [, period, bagStart, bagLength] = shard.rows.subarray(row * ROW.size);
    const start = bagStart + ((draw + step) % (bagLength / STEP)) * STEP;
    const positives = [...shard.bags.subarray(start, start + STEP)].map((entry) => ({
      context: context(entry >>> 4),
      positive: true,
      weight: (entry & 15) / task.bags.window,
    }));
    const weight = (task.negatives * positives.reduce((sum, term) => sum + term.weight, 0)) / STEP;
    const noise = period * ROW_NOISE + (((hash(draw) + step) * STEP) % ROW_NOISE);
    const negatives = [...task.noise.subarray(noise, noise + STEP)].map((row) => ({
      context: context(row),
      positive: false,
      weight,
    }));
    return [...positives, ...negatives];
  };

  const rounds = iteration.constraint === "hard" ? HARD_ROUNDS : 1;
  for (let round = 0; round < rounds; round++) {
    shard.places.forEach((_, row) => {
      const [steps, rate] = [stepsOf(row), rates[row * STEP_PLAN.size + STEP_PLAN.rate]];
      const draw = hash(iteration.seed ^ hash(shard.rows[row * ROW.size + ROW.key]));
      // Equation 8: between its own steps, the later vector takes those of the earlier row too.
      const borrowed = iteration.constraint === "soft" && tied(row) ? stepsOf(row - 1) : 0;
      let taken = 0;
      for (
        let step = Math.floor((steps * round) / rounds);
        step < Math.floor((steps * (round + 1)) / rounds);
        step++
      ) {
        descendRow(vector(row), termsOf(row, draw, step), rate);
        while (taken * steps < (step + 1) * borrowed)
          descendRow(vector(row), termsOf(row - 1, ~draw >>> 0, taken++), rate);
      }
    });
    shard.places.forEach((_, row) => {
      if (iteration.constraint === "hard" && tied(row))
        drawTogether(vector(row - 1), vector(row), iteration.tieWeight / rounds);
    });
  }
}

/** Every row's cosine with one row, after `centre` is taken from all. Its own is -Infinity. */
export function similaritiesTo(row: number, vectors: Float32Array, centre: Float32Array): number[] {
  const vector = rowsOf(vectors, centre.length);
  const centred = (index: number): Vector =>
    Float64Array.from(vector(index), (value, i) => value - centre[i]);
  const own = centred(row);
  return Array.from({ length: vectors.length / centre.length }, (_, index) => {
    const other = centred(index);
    return index === row
      ? -Infinity
      : dot(own, other) / Math.sqrt(dot(own, own) * dot(other, other));
  });
}
