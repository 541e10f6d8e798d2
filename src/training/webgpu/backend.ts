import type { Pool } from "../../ports/pool";
import type { Backend } from "../backend";
import type { TrainingJobs } from "../jobs";
import { weightsOf } from "../random-weights";
import { describeAdapter } from "./adapter";
import { Gpu, type Tuning } from "./gpu";
import { rowTrainer } from "./rows/trainer";
import { skipGramTrainer } from "./skip-gram/trainer";

/**
 * Trains on a new device, which the caller destroys at the end. The pool only prepares text and
 * bags, so no vector depends on its size.
 */
export async function webgpuBackend(
  adapter: GPUAdapter,
  pool: Pool<TrainingJobs>,
  tuning: Partial<Tuning> = {},
): Promise<Backend & { device: GPUDevice }> {
  const gpu = await Gpu.open(adapter, tuning);
  return {
    name: "webgpu",
    description: describeAdapter(adapter),
    replicas: 1,
    device: gpu.device,
    skipGram: (task, start) => skipGramTrainer(gpu, pool, task, weightsOf(start)),
    rows: (task, start) => rowTrainer(gpu, pool, task, start),
  };
}
