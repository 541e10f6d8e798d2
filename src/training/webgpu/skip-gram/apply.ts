import type { Gpu } from "../gpu";
import { compile, floatBits } from "../kernel";
import code from "./apply.wgsl?raw";
import type { WindowBatch } from "./batches";
import type { DeviceModel } from "./model";

/** Only the device knows how many rows a batch touched. With this many items a window, each gets about two. */
const ITEMS_A_WINDOW = 2;

/** `counter` is the one that the batch's count pass had. */
export async function applyPass(
  gpu: Gpu,
  model: DeviceModel,
): Promise<(batch: WindowBatch, counter: number) => void> {
  const kernel = await compile(gpu, { code: [code], constants: model.constants, shared: true });
  const launches = model.weights.buffers.map((weights, slab) =>
    kernel({ ...model.buffers, weights, sums: model.sums[slab] }),
  );
  return ({ windows, rate }, counter) => {
    const floats = windows * model.rowsAWindow * model.weights.width * 4;
    for (const launch of launches)
      launch([windows * ITEMS_A_WINDOW, counter, floatBits(rate)], floats * 4);
  };
}
