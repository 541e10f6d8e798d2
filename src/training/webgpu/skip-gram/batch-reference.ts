// The passes' arithmetic in plain code, for their tests.
import { BREAK } from "../../../corpus/corpus";
import type { SkipGramTask, Weights } from "../../backend";
import { descendWindow, lossOf, windowAt } from "../../reference";
import { FULL_HITS, type WindowBatch } from "./batches";

/** The steps that a batch's windows would each take on one matrix. */
class Steps {
  private readonly taken = new Map<number, Float64Array[]>();

  constructor(
    private readonly matrix: Float32Array,
    private readonly stride: number,
    private readonly paces: Float32Array,
  ) {}

  /** A copy of a row for one window to move. */
  lend(row: number): Float64Array {
    const copy = Float64Array.from(
      this.matrix.subarray(row * this.stride, (row + 1) * this.stride),
    );
    this.taken.set(row, [...(this.taken.get(row) ?? []), copy]);
    return copy;
  }

  apply(): void {
    for (const [row, copies] of this.taken) {
      const damping = Math.min(this.paces[row], FULL_HITS / copies.length);
      for (let i = 0, at = row * this.stride; i < this.stride; i++, at++) {
        this.matrix[at] +=
          damping * copies.reduce((sum, copy) => sum + copy[i] - this.matrix[at], 0);
      }
    }
  }
}

/** Trains on one batch, and gives the loss of each pair of a word and a context before that. */
export function descendBatch(
  text: Uint32Array,
  weights: Weights,
  task: SkipGramTask,
  batch: WindowBatch,
): number[] {
  const words = new Steps(weights.words, task.stride, task.paces);
  const contexts = new Steps(
    weights.contexts,
    task.stride,
    task.paces.subarray(task.counts.length),
  );
  const losses: number[] = [];
  for (let position = batch.first; position < text.length; position += batch.spacing) {
    if (text[position] === BREAK) continue;
    const { inputs, outputs } = windowAt(text, position, task, batch.seed);
    const vectors = inputs.map((row) => words.lend(row));
    const terms = outputs.map((row, k) => ({
      context: contexts.lend(row),
      positive: k === 0,
      weight: k === 0 ? 1 : task.negatives / task.draws,
    }));
    losses.push(...vectors.map((vector) => lossOf(vector, terms)));
    descendWindow(vectors, terms, batch.rate);
  }
  words.apply();
  contexts.apply();
  return losses;
}
