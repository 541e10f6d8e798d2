import type { Gpu } from "../gpu";
import { compile, floatBits } from "../kernel";
import type { WindowBatch } from "./batches";
import gather from "./gather.wgsl?raw";
import hits from "./hits.wgsl?raw";
import join from "./join.wgsl?raw";
import type { DeviceModel } from "./model";

/** The gather and join passes, on one slab. `base` is the one that the batch's link pass had. */
export async function applyPass(
  gpu: Gpu,
  { constants, buffers, weights, frequentRows }: DeviceModel,
): Promise<(batch: WindowBatch, slab: number, base: number) => void> {
  const [gathers, joins] = await Promise.all(
    [gather, join].map(async (code) => {
      const kernel = await compile(gpu, { code: [hits, code], constants });
      return weights.buffers.map((weights) => kernel({ ...buffers, weights }));
    }),
  );
  return ({ windows, rate }, slab, base) => {
    const columns = windows * constants.SLOTS * weights.width;
    gathers[slab]([columns, base, floatBits(rate)], columns * 8);
    joins[slab]([frequentRows * weights.width, base, floatBits(rate)], columns);
  };
}
