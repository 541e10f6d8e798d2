import type { Gpu } from "../gpu";
import { compile, type Launch } from "../kernel";
import type { WindowBatch } from "./batches";
import code from "./descend.wgsl?raw";
import type { DeviceModel } from "./model";
import windows from "./window.wgsl?raw";

/** Each float of a window's rows is read about twice, and an atomic addition costs as much as six reads. */
const TRAFFIC = 8;

export async function descendPass(
  gpu: Gpu,
  model: DeviceModel,
): Promise<(batch: WindowBatch) => void> {
  const slabs = model.weights.buffers;
  const stage = async (SCORES: boolean, DESCENDS: boolean): Promise<Launch[]> => {
    const constants = { ...model.constants, SCORES, DESCENDS };
    const kernel = await compile(gpu, { code: [windows, code], constants, shared: true });
    return slabs.map((weights, slab) =>
      kernel({ ...model.buffers, weights, sums: model.sums[slab] }),
    );
  };
  const stages = await Promise.all(
    slabs.length === 1 ? [stage(true, true)] : [stage(true, false), stage(false, true)],
  );
  const traffic = model.rowsAWindow * model.constants.GROUPS * model.weights.width * 4 * TRAFFIC;
  return (batch) => {
    for (const launches of stages) {
      launches.forEach((launch, slab) =>
        launch(
          [batch.windows, batch.first, batch.spacing, batch.seed, slab],
          batch.windows * traffic,
        ),
      );
    }
  };
}
