// Pass 3 of a period's search, and the only module that knows tfjs. It is loaded on demand.
import {
  dispose,
  findBackendFactory,
  matMul,
  registerBackend,
  removeBackend,
  tensor,
} from "@tensorflow/tfjs";
import { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import { type Gpu, throwDeviceError } from "../gpu";

/** tfjs looks its kernels up by this name, so it can hold only one device at a time. */
const NAME = "webgpu";
/** Above all of tfjs's own back ends, so that it starts none of them. */
const PRIORITY = 100;

let holder: Gpu | undefined;

function handOver(gpu: Gpu): void {
  if (holder === gpu) return;
  if (findBackendFactory(NAME)) removeBackend(NAME);
  registerBackend(NAME, () => new WebGPUBackend(gpu.device, gpu.info as GPUAdapterInfo), PRIORITY);
  holder = gpu;
}

/**
 * Multiplies two panels of `shape` in place, the first transposed. `consume` queues the passes that
 * read the result, whose buffer goes back to tfjs afterwards.
 */
export function withProduct(
  gpu: Gpu,
  panels: GPUBuffer[],
  shape: [number, number],
  consume: (product: GPUBuffer) => void,
): void {
  try {
    handOver(gpu);
    // tfjs has its own encoder on the same queue, so each side submits before the other goes on.
    gpu.commands.submit();
    const [left, right] = panels.map((buffer) =>
      tensor({ buffer, zeroCopy: true }, shape, "float32"),
    );
    const product = matMul(left, right, true, false);
    const { buffer, tensorRef } = product.dataToGPU();
    consume(buffer!);
    gpu.commands.submit();
    dispose([left, right, product, tensorRef]);
  } catch (error) {
    throwDeviceError(error);
  }
}
