import type { BackendName } from "../training/settings";

export function describeBackend(backend: BackendName, threads: number): string {
  if (backend === "webgpu") return "WebGPU";
  return `WebAssembly on ${threads === 1 ? "1 thread" : `${threads} threads`}`;
}
