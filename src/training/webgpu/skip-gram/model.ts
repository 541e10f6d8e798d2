import { BREAK } from "../../../corpus/corpus";
import type { SkipGramTask, Weights } from "../../backend";
import { Slabs } from "../slabs";
import type { Workspace } from "../workspace";
import { FULL_HITS, LARGEST_BATCH, PART_TOKENS } from "./batches";

/** A window's outputs are scored this many at a time. */
const GROUP = 6;
/** Gradients are summed as multiples of one over this. */
const FIXED_POINT = 1 << 19;

/** A skip-gram model on the device, with what its three passes hand to each other. */
export class DeviceModel {
  /** Word rows, then context rows. */
  readonly weights: Slabs;
  /** For each slab of the weights, a batch's gradients. */
  readonly sums: GPUBuffer[];
  readonly buffers: Record<"text" | "noise" | "hits" | "touched" | "scores" | "losses", GPUBuffer>;
  readonly constants: Record<string, number>;
  /** The most rows that a window touches. */
  readonly rowsAWindow: number;

  constructor(space: Workspace, task: SkipGramTask, start: Weights) {
    const words = start.words.length / task.stride;
    const groups = Math.ceil((1 + task.negatives) / GROUP);
    this.weights = new Slabs(space, 2 * words, task.stride);
    this.weights.write(start.words);
    this.weights.write(start.contexts, words);
    const slabs = this.weights.buffers;
    this.sums = slabs.map(({ size }) => space.allocate(size / 4));
    this.rowsAWindow = 2 * task.window + 1 + task.negatives;
    this.buffers = {
      // Sampling adds a BREAK after each run, which is two words or more.
      text: space.allocate(PART_TOKENS * 1.5 + 1),
      noise: space.upload(task.noise),
      hits: space.allocate(2 * words),
      touched: space.allocate(2 + LARGEST_BATCH * this.rowsAWindow),
      scores: space.allocate(slabs.length > 1 ? LARGEST_BATCH * groups * 2 * task.window * 8 : 0),
      losses: space.allocate(LARGEST_BATCH * 2),
    };
    this.constants = {
      BREAK,
      FULL_HITS,
      FIXED_POINT,
      GROUP,
      GROUPS: groups,
      WORDS: words,
      WINDOW: task.window,
      NEGATIVES: task.negatives,
      NOISE_SIZE: task.noise.length,
      WIDTH: this.weights.width,
      CELLS: this.weights.cells,
    };
  }
}
