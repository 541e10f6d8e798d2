import type { Gpu } from "../gpu";
import { compile } from "../kernel";
import type { WindowBatch } from "./batches";
import code from "./count.wgsl?raw";
import type { DeviceModel } from "./model";
import windows from "./window.wgsl?raw";

/** `counter` is 0 and 1 by turns. */
export async function countPass(
  gpu: Gpu,
  model: DeviceModel,
): Promise<(batch: WindowBatch, counter: number) => void> {
  const kernel = await compile(gpu, { code: [windows, code], constants: model.constants });
  const launch = kernel(model.buffers);
  return (batch, counter) =>
    launch(
      [batch.windows, batch.first, batch.spacing, batch.seed, counter],
      batch.windows * model.rowsAWindow,
    );
}
