import { CONSTRAINTS, type RowIteration, type RowTask } from "../backend";
import { buildShard, ROW, type Shard, STEP_PLAN, stepPlansFor } from "../shard";
import type { ReadTokens } from "../text";
import { Kernels } from "./kernels";
import type { UnitRows } from "./neighbour-search";

export interface ShardTotals {
  loss: number;
  pairs: number;
  movement: number;
}

/** Trains one shard's rows in a worker. */
export class ShardTrainer {
  private readonly bytes: number;
  private readonly at: Record<
    "vectors" | "rows" | "stepPlans" | "before" | "centre" | "unit",
    number
  >;
  /** For each period, its rows here, in the period's order. */
  private readonly members: number[][];

  /** Its vectors are zero until they are written. */
  static async create(
    read: ReadTokens,
    task: RowTask,
    index: number,
    count: number,
  ): Promise<ShardTrainer> {
    const kernels = new Kernels();
    const { bags, ...shard } = await buildShard(read, task.bags, index, count, (length) => {
      const at = kernels.allocate(length * 4);
      return new Uint32Array(kernels.run.memory.buffer, at, length);
    });
    return new ShardTrainer(kernels, shard, bags.byteOffset, task);
  }

  constructor(
    private readonly kernels: Kernels,
    private readonly shard: Omit<Shard, "bags">,
    bags: number,
    task: RowTask,
  ) {
    const { periods, window } = task.bags;
    this.bytes = task.stride * 4;
    this.members = periods.map(() => []);
    shard.places.forEach((_, row) =>
      this.members[shard.rows[row * ROW.size + ROW.period]].push(row),
    );
    for (const rows of this.members) rows.sort((a, b) => shard.places[a] - shard.places[b]);
    this.at = {
      vectors: kernels.allocate(shard.places.length * this.bytes),
      rows: kernels.place(shard.rows),
      stepPlans: kernels.allocate(shard.places.length * STEP_PLAN.size * 4),
      before: kernels.allocate(periods.length * this.bytes),
      centre: kernels.place(task.centre),
      unit: kernels.allocate(
        Math.max(...this.members.map((rows) => rows.length)) * task.stride * 2,
      ),
    };
    kernels.run.prepareRows(
      kernels.placeFixed(task.contexts),
      bags,
      kernels.place(task.noise),
      this.bytes,
      window,
      task.negatives,
    );
  }

  train(iteration: RowIteration): ShardTotals {
    const { kernels, at } = this;
    const { run } = kernels;
    kernels.write(at.stepPlans, stepPlansFor(this.shard, iteration));
    const constraint = CONSTRAINTS.indexOf(iteration.constraint);
    run.trainRows(
      at.vectors,
      at.rows,
      at.stepPlans,
      at.before,
      this.shard.places.length,
      constraint,
      iteration.tieWeight,
      iteration.seed,
    );
    return { loss: run.rowLoss.value, pairs: run.rowPairs.value, movement: run.rowMovement.value };
  }

  /** This shard's part of each of the periods, as the finders want it. */
  units(periods: number[]): UnitRows[] {
    const { kernels, at, bytes } = this;
    const size = bytes / 2;
    return periods.map((period) => {
      const rows = this.members[period];
      rows.forEach((row, i) =>
        kernels.run.quantise(at.vectors + row * bytes, at.centre, bytes, at.unit + i * size),
      );
      return {
        places: this.placesIn(period),
        units: kernels.bytes(at.unit, rows.length * size).slice(),
      };
    });
  }

  /** This shard's part of a period. */
  read(period: number): { places: Uint32Array; vectors: Float32Array<ArrayBuffer> } {
    const stride = this.bytes / 4;
    const vectors = new Float32Array(this.members[period].length * stride);
    this.members[period].forEach((row, i) =>
      vectors.set(this.kernels.floats(this.at.vectors + row * this.bytes, stride), i * stride),
    );
    return { places: this.placesIn(period), vectors };
  }

  /** This shard's part of a period, in the period's order. */
  write(period: number, vectors: Float32Array): void {
    const stride = this.bytes / 4;
    this.members[period].forEach((row, i) =>
      this.kernels.write(
        this.at.vectors + row * this.bytes,
        vectors.subarray(i * stride, (i + 1) * stride),
      ),
    );
  }

  private placesIn(period: number): Uint32Array {
    return new Uint32Array(this.members[period].map((row) => this.shard.places[row]));
  }
}
