import { BREAK } from "../../corpus/corpus";
import { type Contexts, wordAt } from "../../corpus/text/contexts";
import type { Text } from "../../corpus/text/text";
import { wordId } from "../../corpus/words/reading";
import type { WordSpace } from "../../model/word-space";
import { solve } from "../../numeric/decompositions";
import {
  addRow,
  centreRows,
  diagonalOf,
  gram,
  normaliseRow,
  products,
  type Rows,
  scaleRow,
  stack,
  transpose,
  zeroRows,
} from "../../numeric/rows";
import type { Task } from "../../ports/task";

/** The map is learnt from so many of a period's commonest words, and so many uses of each. */
const TEACHERS = { words: 2000, uses: 100 };
/** A context word's weight levels off at this many times its chance rate, as it does in training. */
const SATURATION = 20;
const RIDGE = 1e-3;

/** By a period's row: how much of some uses' contexts that word is. */
type Bag = Map<number, number>;

/**
 * Embedding à la carte (Khodak and others, 2018) in one period: a linear map, learnt from the words
 * that have vectors, takes the mean vector of some uses' contexts to the vector that they would get.
 */
export class ALaCarte {
  /** By the corpus's id: the period's row, or -1. */
  private readonly rows: Int32Array;
  private readonly chance: Float64Array;
  private readonly vectors: Rows;
  private means!: { context: Rows; direction: Rows; vector: Rows };
  private map!: Rows;

  private constructor(ids: number[], words: number, space: WordSpace, period: number) {
    const { counts, vectors } = space.periods[period];
    this.rows = new Int32Array(words).fill(-1);
    ids.forEach((id, row) => (this.rows[id] = row));
    const weights = Float64Array.from(counts, (count) => count ** 0.75);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.chance = weights.map((weight) => (SATURATION * weight) / total);
    this.vectors = { width: space.embedding.dimensions, values: Float64Array.from(vectors) };
    ids.forEach((_, row) => normaliseRow(this.vectors, row));
  }

  static async learn(
    text: Text,
    space: WordSpace,
    period: number,
    window: number,
    task?: Task,
  ): Promise<ALaCarte> {
    const { words, counts } = space.periods[period];
    const ids = Array.from(words, (word) => wordId(text.corpus, space.embedding.words[word]));
    const self = new ALaCarte(ids, text.corpus.counts.length, space, period);
    const teachers = { words: ids.slice(0, TEACHERS.words), counts };
    const bags = teachers.words.map((): Bag => new Map());
    for (const sample of await text.sampleContexts(
      period,
      teachers,
      { most: TEACHERS.uses, reach: window },
      task,
    ))
      sample.targets.forEach((target, use) => self.gather(bags[target], sample, use));

    const { width, values } = self.vectors;
    const inputs = stack(bags.map((bag) => self.meanOf(bag).values));
    const outputs = { width, values: values.slice(0, inputs.values.length) };
    const context = centreRows(inputs);
    bags.forEach((_, row) => normaliseRow(inputs, row));
    self.means = { context, direction: centreRows(inputs), vector: centreRows(outputs) };
    const columns = transpose(inputs);
    const square = gram(columns);
    const size = diagonalOf(square).reduce((sum, value) => sum + value, 0) / width;
    self.map = transpose(solve(square, RIDGE * (size || 1), products(columns, transpose(outputs))));
    return self;
  }

  vectorOf(contexts: Contexts, uses: number[]): Float32Array {
    const bag: Bag = new Map();
    for (const use of uses) this.gather(bag, contexts, use);
    const input = this.meanOf(bag);
    addRow(input, 0, this.means.context, 0, -1);
    normaliseRow(input, 0);
    addRow(input, 0, this.means.direction, 0, -1);
    const vector = products(input, this.map);
    addRow(vector, 0, this.means.vector, 0);
    return Float32Array.from(vector.values);
  }

  private gather(bag: Bag, contexts: Contexts, use: number): void {
    for (let offset = -contexts.reach; offset <= contexts.reach; offset++) {
      const word = offset === 0 ? BREAK : wordAt(contexts, use, offset);
      const row = word === BREAK ? -1 : this.rows[word];
      if (row >= 0) bag.set(row, (bag.get(row) ?? 0) + contexts.reach + 1 - Math.abs(offset));
    }
  }

  private meanOf(bag: Bag): Rows {
    const mean = zeroRows(1, this.vectors.width);
    let [size, total] = [0, 0];
    for (const count of bag.values()) size += count;
    for (const [row, count] of bag) {
      const [share, chance] = [count / size, this.chance[row]];
      const weight = (Math.sqrt(chance) * share) / (share + chance);
      addRow(mean, 0, this.vectors, row, weight);
      total += weight;
    }
    scaleRow(mean, 0, 1 / (total || 1));
    return mean;
  }
}
