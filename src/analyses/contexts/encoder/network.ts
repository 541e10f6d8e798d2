import { Kernel, type Linear } from "./kernel";
import type { Layer, Norm, Weights } from "./weights";

/** How many tokens a passage has, and which of them are the use. */
export interface Span {
  tokens: number;
  first: number;
  end: number;
}

/** Some passages, one after another. */
export interface Batch {
  spans: Span[];
  /** Each token's row of the model's vocabulary. */
  embeddings: Float32Array;
}

/** BERT's forward pass. */
export class Network {
  private readonly kernel = new Kernel();
  private readonly weights: Omit<Weights, "memory">;

  constructor({ memory, ...weights }: Weights) {
    this.kernel.copy(memory);
    this.weights = weights;
  }

  /** A row for each use: the mean of its tokens, through the head. Only they need the last layer. */
  read({ spans, embeddings }: Batch): Float32Array {
    const { kernel } = this;
    const { width, positions, first, layers, head } = this.weights;
    const kept = kernel.allocate(0);
    const rows = embeddings.length / width;
    const states = kernel.copy(embeddings);
    spans.reduce((row, { tokens }) => {
      kernel.run.add(states + 4 * row * width, positions, tokens * width);
      return row + tokens;
    }, 0);
    this.normalise(states, rows, first);
    const whole = spans.map(({ tokens }) => ({ tokens, first: 0, end: tokens }));
    for (const layer of layers.slice(0, -1)) this.pass(layer, states, rows, whole);
    this.pass(layers.at(-1)!, states, rows, spans);
    let uses = this.means(states, spans);
    if (head) {
      const result = this.apply(head, kernel.copy(uses), spans.length);
      uses = kernel.floats(result, spans.length * head.outputs).slice();
    }
    kernel.freeFrom(kept);
    return uses;
  }

  /** Of spans whose tokens stand one after another. */
  private means(states: number, spans: Span[]): Float32Array {
    const { width } = this.weights;
    const means = new Float32Array(spans.length * width);
    spans.forEach(({ first, end }, span) => {
      for (let token = first; token < end; token++, states += 4 * width) {
        const row = this.kernel.floats(states, width);
        for (let at = 0; at < width; at++) means[span * width + at] += row[at] / (end - first);
      }
    });
    return means;
  }

  /** Leaves in `states` only the spans' tokens, one after another. */
  private pass(layer: Layer, states: number, rows: number, spans: Span[]): void {
    const { kernel } = this;
    const { width, heads } = this.weights;
    const [kept, bytes] = [kernel.allocate(0), 4 * width];
    const input = kernel.pack(states, rows, width);
    const keys = kernel.multiply(input, rows, layer.key);
    const values = kernel.multiply(input, rows, layer.value);

    let [wanted, row] = [0, 0];
    const all = kernel.floats(states, rows * width);
    for (const { tokens, first, end } of spans) {
      all.copyWithin(wanted * width, (row + first) * width, (row + end) * width);
      [wanted, row] = [wanted + end - first, row + tokens];
    }
    const queries =
      wanted < rows
        ? this.apply(layer.query, states, wanted)
        : kernel.multiply(input, rows, layer.query);
    const mixed = kernel.allocateRows(wanted, width);
    const scratch = kernel.allocateRows(rows, 2);
    let [to, from] = [0, 0];
    for (const { tokens, first, end } of spans) {
      const passage = [keys + from, values + from, tokens];
      kernel.run.attend(queries + to, end - first, ...passage, width, heads, scratch, mixed + to);
      [to, from] = [to + (end - first) * bytes, from + tokens * bytes];
    }
    kernel.run.add(states, this.apply(layer.mix, mixed, wanted), wanted * width);
    this.normalise(states, wanted, layer.afterAttention);

    kernel.freeFrom(kept);
    const wide = this.apply(layer.widen, states, wanted);
    kernel.run.gelu(wide, wanted * layer.widen.outputs);
    kernel.run.add(states, this.apply(layer.narrow, wide, wanted), wanted * width);
    this.normalise(states, wanted, layer.afterAll);
    kernel.freeFrom(kept);
  }

  private apply(linear: Linear, floats: number, rows: number): number {
    return this.kernel.multiply(this.kernel.pack(floats, rows, linear.inputs), rows, linear);
  }

  private normalise(floats: number, rows: number, { gains, biases }: Norm): void {
    const { width, epsilon } = this.weights;
    this.kernel.run.normalise(floats, rows, width, gains, biases, epsilon);
  }
}
