import { PACE_STEPS, type Round, type SkipGramTask, type Weights } from "../backend";
import { Kernels } from "./kernels";
import { AXIS_ROWS, axisOf, CURVATURE, pairsByRow, shareOf } from "./merge-shares";

/** A block of a replica's weights on its way to or from the replica that merges it. */
export type WeightBlock = Uint8Array<ArrayBuffer>;

/** Rows merged at a time, few enough to stay in the cache. */
const TILE = 128;

/**
 * One worker's copy of a skip-gram model. Word rows and then context rows make one matrix, of which
 * each replica merges one block for all. Their buffers go back and forth, so a round allocates nothing.
 */
export class Replica {
  private readonly kernels = new Kernels();
  private readonly rows: number;
  private readonly bytes: number;
  private readonly at: Record<
    "weights" | "paces" | "noise" | "base" | "tile" | "total" | "energy" | "axis" | "shares",
    number
  >;
  private readonly noiseSize: number;
  private readonly pairs: Float64Array;
  /** The last round's words times its mean rate. */
  private dose = 0;
  private text = { at: 0, room: 0 };
  private blocks: WeightBlock[] = [];

  constructor(
    private readonly task: SkipGramTask,
    start: Weights,
    private readonly index: number,
    private readonly count: number,
  ) {
    const { kernels } = this;
    this.rows = (2 * start.words.length) / task.stride;
    this.bytes = task.stride * 2;
    this.noiseSize = task.noise.length;
    this.pairs = pairsByRow(task).map((pairs, row) => pairs * task.paces[row]);
    const weights = kernels.placeFixed(start.words, start.contexts);
    const merged = count > 1 ? this.first(index + 1) - this.first(index) : 0;
    this.at = {
      weights,
      paces: kernels.place(Uint8Array.from(task.paces, (pace) => pace * PACE_STEPS)),
      noise: kernels.place(task.noise),
      base: kernels.allocate(merged * this.bytes),
      tile: kernels.allocate(TILE * this.bytes),
      total: kernels.allocate(TILE * this.bytes * 2),
      energy: kernels.allocate(TILE * 4),
      axis: kernels.allocate(this.bytes * 2),
      shares: kernels.allocate(TILE * 8),
    };
    if (count > 1) kernels.write(this.at.base, this.block(index));
  }

  /** Trains on what `sampleText` gave, and returns the mean loss. */
  train(text: Uint32Array, { seed, rateFrom, rateTo }: Omit<Round, "text">): number {
    const { kernels, task, at, bytes } = this;
    if (text.byteLength > this.text.room) {
      const room = Math.ceil(text.byteLength * 1.2);
      this.text = { at: kernels.allocate(room), room };
    }
    kernels.write(this.text.at, text);
    this.dose = (text.length * (rateFrom + rateTo)) / 2;
    const contexts = at.weights + (this.rows / 2) * bytes;
    return kernels.run.skipGram(
      this.text.at,
      text.length,
      at.weights,
      contexts,
      bytes,
      at.noise,
      this.noiseSize,
      at.paces,
      at.paces + this.rows / 2,
      task.window,
      task.draws,
      task.negatives / task.draws,
      seed,
      rateFrom,
      rateTo,
      task.leastRate ?? 0,
    );
  }

  /** For each other replica, the slice that it merges. */
  send(): WeightBlock[] {
    return Array.from({ length: this.count }, (_, other) => {
      if (other === this.index) return new Uint8Array();
      const block = this.blocks[other] ?? new Uint8Array(this.block(other).length);
      block.set(this.block(other));
      return block;
    });
  }

  /** Merges this replica's block from all, in their order, and fills the blocks with the result. */
  merge(blocks: WeightBlock[]): WeightBlock[] {
    const { kernels, at, bytes } = this;
    const versions = blocks.with(this.index, this.block(this.index));
    const [first, end, half] = [this.first(this.index), this.first(this.index + 1), this.rows / 2];
    const axes = [this.axisFrom(half), this.axisFrom(0)];
    for (let row = first, rows; row < end; row += rows) {
      rows = Math.min(TILE, end - row, half - (row % half));
      const [from, to] = [row, row + rows].map((edge) => (edge - first) * bytes);
      const base = at.base + from;
      kernels.write(at.axis, axes[row < half ? 0 : 1]);
      for (const version of versions) {
        kernels.write(at.tile, version.subarray(from, to));
        kernels.run.addChanges(at.tile, base, at.total, at.energy, at.axis, rows, bytes);
      }
      const shares = kernels.floats(at.shares, rows * 2);
      this.pairs.subarray(row, row + rows).forEach((pairs, place) => {
        shares[place * 2] = shareOf(CURVATURE.across * this.dose * pairs, this.count);
        shares[place * 2 + 1] = shareOf(CURVATURE.along * this.dose * pairs, this.count);
      });
      kernels.run.applyChanges(base, at.total, at.energy, at.axis, at.shares, rows, bytes);
      for (const version of versions) version.set(kernels.bytes(base, rows * bytes), from);
    }
    return blocks;
  }

  receive(blocks: WeightBlock[]): void {
    blocks.forEach((block, other) => this.block(other).set(block));
    this.blocks = blocks;
  }

  read(matrix: keyof Weights): Float32Array {
    const half = (this.rows / 2) * this.task.stride;
    return this.kernels.readFixed(this.at.weights + (matrix === "words" ? 0 : 2 * half), half);
  }

  /** Of the matrix that starts at this row. */
  private axisFrom(row: number): Float32Array {
    const rows = Math.min(AXIS_ROWS, this.rows / 2);
    const start = this.at.weights + row * this.bytes;
    const vectors = this.kernels.readFixed(start, rows * this.task.stride);
    return axisOf(vectors, this.pairs.subarray(row, row + rows));
  }

  private first(replica: number): number {
    return Math.floor((this.rows * replica) / this.count);
  }

  private block(replica: number): WeightBlock {
    const [first, end] = [this.first(replica), this.first(replica + 1)];
    return this.kernels.bytes(this.at.weights + first * this.bytes, (end - first) * this.bytes);
  }
}
