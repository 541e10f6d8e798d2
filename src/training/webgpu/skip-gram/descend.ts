import type { Gpu } from "../gpu";
import { compile, type Launch } from "../kernel";
import type { WindowBatch } from "./batches";
import code from "./descend.wgsl?raw";
import type { DeviceModel } from "./model";
import windows from "./window.wgsl?raw";

/** Each float of a window's rows is read about twice, and its gradient is written. */
const TRAFFIC = 3;

/** Calls `apply` for each slab, as soon as its gradients are queued: the next slab's replace them. */
export async function descendPass(
  gpu: Gpu,
  model: DeviceModel,
): Promise<(batch: WindowBatch, apply: (slab: number) => void) => void> {
  const slabs = model.weights.buffers;
  const stage = async (SCORES: boolean, DESCENDS: boolean): Promise<Launch[]> => {
    const constants = { ...model.constants, SCORES, DESCENDS };
    const kernel = await compile(gpu, { code: [windows, code], constants, shared: true });
    return slabs.map((weights) => kernel({ ...model.buffers, weights }));
  };
  const stages = await Promise.all(
    slabs.length === 1 ? [stage(true, true)] : [stage(true, false), stage(false, true)],
  );
  const { SLOTS, GROUPS, WIDTH } = model.constants;
  const traffic = SLOTS * GROUPS * WIDTH * 4 * TRAFFIC;
  return ({ windows, first, spacing, seed }, apply) => {
    for (const launches of stages) {
      launches.forEach((launch, slab) => {
        launch([windows, first, spacing, seed, model.words, 0, slab], windows * traffic);
        if (launches === stages.at(-1)) apply(slab);
      });
    }
  };
}
