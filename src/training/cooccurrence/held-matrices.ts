import { sum } from "simple-statistics";
import type { Lane } from "../../ports/pool";
import type { TrainingRun } from "../run";
import type { MatrixJobs } from "./jobs";
import { type MatrixPlan, shareOut } from "./plan";

type Job<T> = (lane: Lane<MatrixJobs>, plan: MatrixPlan) => Promise<T>;

/** PPMI matrices, each whole in one worker, so that no result depends on the number of workers. */
export class HeldMatrices {
  /** Their sum of squares, once they are counted. */
  energy = 0;
  private readonly workers: { lane: Lane<MatrixJobs>; own: MatrixPlan[]; idle: Promise<unknown> }[];
  private released = false;

  constructor(
    { pool, threads }: TrainingRun,
    readonly plans: MatrixPlan[],
  ) {
    this.workers = shareOut(plans, threads).map((own, index) => ({
      lane: pool.lane(index),
      own,
      idle: Promise.resolve(),
    }));
  }

  /** Calls `counted` once for each, in order, while the workers go on with the rest. */
  async count(smoothing: number, counted: () => Promise<void>): Promise<void> {
    const started = this.start((lane, plan) =>
      lane.holdMatrix(plan.period, plan.task(), smoothing),
    );
    for (const energy of started) {
      this.energy += await energy;
      await counted();
    }
  }

  /** Results are in the order of the plans. */
  each<T>(job: Job<T>): Promise<T[]> {
    return Promise.all(this.start(job));
  }

  /** Gives the share of their sum of squares that lay outside the bases, from the second step on. */
  async stepSvd(rank: number): Promise<number | undefined> {
    const captured = sum(await this.each((lane, { period }) => lane.stepSvd(period, rank)));
    return captured > 0 ? Math.max(0, 1 - captured / this.energy) : undefined;
  }

  /** Drops the jobs that have not begun. */
  async release(): Promise<void> {
    this.released = true;
    await Promise.all(
      this.workers.map(({ lane, idle }) => idle.then(() => lane.releaseMatrices())),
    );
  }

  /** A worker gets one job at a time, so that only that job's arguments are in memory. */
  private start<T>(job: Job<T>): Promise<T>[] {
    return this.plans.map((plan) => {
      const worker = this.workers.find(({ own }) => own.includes(plan))!;
      const result = worker.idle.then(() => {
        if (this.released) throw new Error("The matrices were released.");
        return job(worker.lane, plan);
      });
      worker.idle = result.catch(() => undefined);
      return result;
    });
  }
}

export async function withMatrices<T>(
  run: TrainingRun,
  plans: MatrixPlan[],
  work: (matrices: HeldMatrices) => Promise<T>,
): Promise<T> {
  const matrices = new HeldMatrices(run, plans);
  try {
    return await work(matrices);
  } finally {
    await matrices.release();
  }
}
