import type { Gpu } from "../gpu";
import { compile } from "../kernel";
import type { WindowBatch } from "./batches";
import hits from "./hits.wgsl?raw";
import code from "./link.wgsl?raw";
import type { DeviceModel } from "./model";
import windows from "./window.wgsl?raw";

export async function linkPass(
  gpu: Gpu,
  { constants, buffers, words }: DeviceModel,
): Promise<(batch: WindowBatch, base: number) => void> {
  const launch = (await compile(gpu, { code: [windows, hits, code], constants }))(buffers);
  return ({ windows, first, spacing, seed }, base) => {
    const items = windows * constants.SLOTS;
    launch([items, first, spacing, seed, words, base], items * 16);
  };
}
