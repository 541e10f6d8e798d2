import { pickRows } from "../numeric/padded-rows";
import { release, releaseReceived } from "../ports/release";
import {
  type Backend,
  matrixOf,
  type RowIteration,
  type RowStart,
  type RowTask,
  type RowTrainer,
} from "./backend";
import { MOST_USES, placesIn, rowsIn, type Turn } from "./bag-plan";

/**
 * Trains rows whose bags do not fit in memory together. Without a constraint no row depends on another,
 * so words can take turns with full bags. All else is done on the task's smaller ones.
 */
export class TurnTrainer implements RowTrainer {
  /** As they stood when `held` was opened. */
  private readonly vectors: Float32Array[];
  private held?: { trainer: RowTrainer; turn?: Turn; places?: Int32Array[] };

  constructor(
    private readonly backend: Backend,
    private readonly task: RowTask,
    start: RowStart,
  ) {
    this.vectors = task.bags.periods.map((_, period) => matrixOf(start, period));
  }

  /** Each change of turn reads the text again. */
  async train(iteration: RowIteration, turn?: Turn): ReturnType<RowTrainer["train"]> {
    const { trainer, places } = await this.hold(turn);
    const rateScales = iteration.rateScales.map((scales, period) =>
      places ? pickRows(scales, 1, places[period]) : scales,
    );
    return trainer.train({ ...iteration, rateScales });
  }

  async neighbours(exact: boolean): Promise<Int32Array[]> {
    return (await this.hold()).trainer.neighbours(exact);
  }

  async read(): Promise<Float32Array[]> {
    if (this.held && !this.held.turn) return this.held.trainer.read();
    await this.collect();
    return this.vectors.map((matrix) => matrix.slice());
  }

  async write(vectors: Float32Array[]): Promise<void> {
    await (await this.hold()).trainer.write(vectors);
  }

  async release(): Promise<void> {
    const { held } = this;
    this.held = undefined;
    await held?.trainer.release();
  }

  /** No turn may follow the holding of all words. */
  private async hold(turn?: Turn): Promise<NonNullable<TurnTrainer["held"]>> {
    const { backend, task, vectors, held } = this;
    if (held && held.turn === turn) return held;
    await this.collect();
    await this.release();
    if (!turn) {
      this.held = { trainer: await backend.rows(task, vectors) };
      release(...vectors);
      return this.held;
    }
    const { periods } = task.bags;
    const places = periods.map((rows) => placesIn(rows, turn));
    const own = { periods: periods.map((rows) => rowsIn(rows, turn)), usesKept: MOST_USES };
    const trainer = await backend.rows({ ...task, bags: { ...task.bags, ...own } }, (period) =>
      pickRows(vectors[period], task.stride, places[period]),
    );
    return (this.held = { trainer, turn, places });
  }

  /** Brings `vectors` up to date with the turn's. */
  private async collect(): Promise<void> {
    if (!this.held?.places) return;
    const { trainer, places } = this.held;
    const { stride } = this.task;
    (await trainer.read()).forEach((own, period) => {
      places[period].forEach((place, row) =>
        this.vectors[period].set(own.subarray(row * stride, (row + 1) * stride), place * stride),
      );
      releaseReceived(own);
    });
  }
}
