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
    this.kernel.put(memory);
    this.weights = weights;
  }

  /** A row for each passage: the mean of its use's tokens in the last layer, through the head. */
  read({ spans, embeddings }: Batch): Float32Array {
    const { kernel } = this;
    const { width, positions, first, layers, head } = this.weights;
    const kept = kernel.used;
    const rows = embeddings.length / width;
    const states = kernel.put(embeddings);
    spans.reduce((row, { tokens }) => {
      kernel.steps.add(states + 4 * row * width, positions, tokens * width);
      return row + tokens;
    }, 0);
    this.normalise(states, rows, first);
    const whole = spans.map(({ tokens }) => ({ tokens, first: 0, end: tokens }));
    // The last layer is wanted only for the uses.
    for (const layer of layers)
      this.pass(layer, states, rows, layer === layers.at(-1) ? spans : whole);

    const last = kernel.floats(states, rows * width);
    let points: Float32Array = new Float32Array(spans.length * width);
    let from = 0;
    spans.forEach(({ first, end }, passage) => {
      for (let at = 0; at < (end - first) * width; at++)
        points[passage * width + (at % width)] += last[from++] / (end - first);
    });
    if (head) {
      const result = this.apply(head, kernel.put(points), spans.length);
      points = kernel.floats(result, spans.length * head.outputs).slice();
    }
    kernel.used = kept;
    return points;
  }

  /** Leaves in `states` only the spans' tokens, one after another. */
  private pass(layer: Layer, states: number, rows: number, spans: Span[]): void {
    const { kernel } = this;
    const { width, heads } = this.weights;
    const [kept, bytes] = [kernel.used, 4 * width];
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
      kernel.steps.attend(queries + to, end - first, ...passage, width, heads, scratch, mixed + to);
      [to, from] = [to + (end - first) * bytes, from + tokens * bytes];
    }
    kernel.steps.add(states, this.apply(layer.mix, mixed, wanted), wanted * width);
    this.normalise(states, wanted, layer.afterAttention);

    kernel.used = kept;
    const wide = this.apply(layer.widen, states, wanted);
    kernel.steps.gelu(wide, wanted * layer.widen.outputs);
    kernel.steps.add(states, this.apply(layer.narrow, wide, wanted), wanted * width);
    this.normalise(states, wanted, layer.afterAll);
    kernel.used = kept;
  }

  private apply(linear: Linear, floats: number, rows: number): number {
    return this.kernel.multiply(this.kernel.pack(floats, rows, linear.inputs), rows, linear);
  }

  private normalise(floats: number, rows: number, { gains, biases }: Norm): void {
    const { width, epsilon } = this.weights;
    this.kernel.steps.normalise(floats, rows, width, gains, biases, epsilon);
  }
}
