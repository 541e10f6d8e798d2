import { BREAK } from "../../../corpus/corpus";
import type { SkipGramTask, Weights } from "../../backend";
import { pairsByRow } from "../../wasm/merge-shares";
import { Slabs } from "../slabs";
import type { Workspace } from "../workspace";
import { FULL_HITS, LARGEST_BATCH, PART_TOKENS } from "./batches";

/** A window's outputs are scored this many at a time. */
const GROUP = 6;

/**
 * Where each row's lists start, and where the last row's end. One thread walks a list, and another a
 * row's lists, so a row that expects many hits has their square root of lists.
 */
function firstListsOf(task: SkipGramTask): Uint32Array {
  const pairs = pairsByRow(task);
  const first = new Uint32Array(pairs.length + 1);
  pairs.forEach((share, row) => {
    const hits = share * LARGEST_BATCH;
    first[row + 1] = first[row] + (hits > FULL_HITS / 2 ? Math.ceil(Math.sqrt(hits)) : 1);
  });
  return first;
}

/** A skip-gram model on the device, with what its passes hand to each other. */
export class DeviceModel {
  /** Word rows, then context rows. */
  readonly weights: Slabs;
  readonly words: number;
  /** How many rows have several lists. */
  readonly frequentRows: number;
  readonly buffers: Record<string, GPUBuffer>;
  /** None follows from the vocabulary, so all periods share their compiled shaders. */
  readonly constants: Record<string, number>;

  constructor(space: Workspace, task: SkipGramTask, start: Weights) {
    this.words = start.words.length / task.stride;
    const groups = Math.ceil((1 + task.draws) / GROUP);
    const slots = 2 * task.window + 1 + task.draws;
    const hits = LARGEST_BATCH * slots;
    // A batch's gradients for one slab must fit a buffer too.
    const widest = Math.floor(space.gpu.device.limits.maxStorageBufferBindingSize / (hits * 16));
    this.weights = new Slabs(space, 2 * this.words, task.stride, widest);
    this.weights.write(start.words);
    this.weights.write(start.contexts, this.words);
    const { width, buffers: slabs } = this.weights;
    const firstLists = firstListsOf(task);
    const frequent = [...Array(2 * this.words).keys()].filter(
      (row) => firstLists[row + 1] - firstLists[row] > 1,
    );
    this.frequentRows = frequent.length;
    this.buffers = {
      // Sampling adds a BREAK after each run, which is two words or more.
      text: space.allocate(PART_TOKENS * 1.5 + 1),
      noise: space.upload(task.noise),
      paces: space.upload(task.paces),
      firstLists: space.upload(firstLists),
      frequent: space.upload(Uint32Array.from(frequent)),
      heads: space.allocate(firstLists.at(-1)!),
      lengths: space.allocate(firstLists.at(-1)!),
      links: space.allocate(hits * 4),
      gradients: space.allocate(hits * width * 4),
      scores: space.allocate(slabs.length > 1 ? LARGEST_BATCH * groups * 2 * task.window * 8 : 0),
      losses: space.allocate(LARGEST_BATCH * 2),
    };
    this.constants = {
      BREAK,
      FULL_HITS,
      GROUP,
      GROUPS: groups,
      SLOTS: slots,
      WINDOW: task.window,
      NEGATIVES: task.negatives,
      DRAWS: task.draws,
      NOISE_SIZE: task.noise.length,
      WIDTH: width,
    };
  }
}
