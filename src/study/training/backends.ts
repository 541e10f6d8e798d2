import { InputError } from "../../ports/input-error";
import { type Backend, DeviceError } from "../../training/backend";
import { methodOf } from "../../training/methods";
import type { BackendName, Settings } from "../../training/settings";
import { wasmBackend } from "../../training/wasm/backend";
import type { Host } from "../open-study";

export async function findAdapter(host: Host): Promise<GPUAdapter | undefined> {
  return (
    (await (await host.gpu())?.requestAdapter({ powerPreference: "high-performance" })) ?? undefined
  );
}

/** `auto` takes WebGPU only on hardware: a software adapter is far slower than WebAssembly. */
export async function chooseBackend(
  host: Host,
  settings: Settings,
  wish: BackendName | "auto" = "auto",
): Promise<BackendName> {
  if (wish === "wasm" || methodOf(settings).processorOnly) return "wasm";
  const adapter = await findAdapter(host);
  if (wish === "auto") return adapter && !adapter.info.isFallbackAdapter ? "webgpu" : "wasm";
  if (!adapter)
    throw new InputError("WebGPU is not available here. Choose the WebAssembly back end.");
  return wish;
}

export async function withBackend<T>(
  host: Host,
  name: BackendName,
  threads: number,
  work: (backend: Backend) => Promise<T>,
): Promise<T> {
  if (name === "wasm") return work(wasmBackend(host.pool, threads));
  const adapter = await findAdapter(host);
  if (!adapter) throw new DeviceError("there is no GPU");
  const { webgpuBackend } = await import("../../training/webgpu/backend");
  const backend = await webgpuBackend(adapter, host.pool);
  try {
    return await work(backend);
  } finally {
    backend.device.destroy();
  }
}
