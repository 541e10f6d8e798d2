import { version } from "../../../package.json";
import { InputError } from "../../ports/input-error";
import { type Backend, DeviceError } from "../../training/backend";
import { methodOf } from "../../training/methods";
import type { BackendName, Settings } from "../../training/settings";
import { measureSpeed } from "../../training/speed";
import { wasmBackend } from "../../training/wasm/backend";
import { describeAdapter, isSoftware } from "../../training/webgpu/adapter";
import type { Host } from "../open-study";

export async function findAdapter(host: Host): Promise<GPUAdapter | undefined> {
  const request = (await host.gpu())?.requestAdapter({ powerPreference: "high-performance" });
  return (await request?.catch(() => null)) ?? undefined;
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

export interface BackendSpeed {
  backend: BackendName;
  description: string;
  wordsPerSecond: number;
  /** What any run takes to start and end, however short. */
  startSeconds: number;
}

export interface Choice {
  backend: BackendName;
  /** Why it is not the one that was wanted. */
  notice?: string;
}

/** How long a back end is timed for a plan. */
const MOMENT = 0.1;
/** The later stages gain less from a GPU than the skip-gram that is timed. */
const GPU_HANDICAP = 1.5;

/** Times this machine's back ends, and chooses between them. */
export class Backends {
  private readonly speeds = new Map<string, Promise<BackendSpeed>>();
  private failure?: DeviceError;

  /** `inTurn` runs work when nothing else trains. */
  constructor(
    private readonly host: Host,
    private readonly inTurn: <T>(work: () => Promise<T>) => Promise<T>,
  ) {}

  /**
   * `auto` takes the one that would do so many `words` of work sooner. A GPU that is asked for by name
   * is put on `trial` only for a plan, since a run can fall back by itself.
   */
  async choose(
    wish: BackendName | "auto" = "auto",
    job: { settings: Settings; words: number; threads: number },
    trial = false,
  ): Promise<Choice> {
    if (wish === "wasm" || methodOf(job.settings).processorOnly) return { backend: "wasm" };
    const adapter = await findAdapter(this.host);
    if (!adapter && wish === "webgpu")
      throw new InputError("WebGPU is not available here. Choose the WebAssembly back end.");
    // A software adapter is far slower than WebAssembly.
    if (!adapter || (wish === "auto" && isSoftware(adapter))) return { backend: "wasm" };
    if (wish === "webgpu" && !trial && !this.failure) return { backend: wish };
    try {
      const onGpu = await this.seconds("webgpu", job.words, job.threads);
      const wins =
        wish === "webgpu" || onGpu < (await this.seconds("wasm", job.words, job.threads));
      return { backend: wins ? "webgpu" : "wasm" };
    } catch (error) {
      if (!(error instanceof DeviceError)) throw error;
      const notice = `The GPU failed a short trial, so training runs with WebAssembly. The cause: ${error.message}`;
      return { backend: "wasm", notice };
    }
  }

  /** How long so many words of work would take. A back end is timed once, and the machine remembers. */
  async seconds(name: BackendName, words: number, threads: number): Promise<number> {
    if (name === "webgpu" && this.failure) throw this.failure;
    const { size } = this.host.pool;
    const key = await this.keyOf(name);
    // Plans that are asked for while it is being timed share that timing.
    if (!this.speeds.has(key)) {
      const speed = this.recall(name, key);
      this.speeds.set(key, speed);
      speed.catch(() => this.speeds.delete(key));
    }
    const { wordsPerSecond, startSeconds } = await this.speeds.get(key)!;
    return (
      startSeconds + (words / wordsPerSecond) * (name === "wasm" ? size / threads : GPU_HANDICAP)
    );
  }

  /** Times a back end afresh, on all threads. */
  async measure(name: BackendName, seconds: number): Promise<BackendSpeed> {
    const { host } = this;
    const timing = this.inTurn(async () => {
      const started = performance.now();
      const { trained, ...speed } = await withBackend(
        host,
        name,
        host.pool.size,
        async (backend) => ({
          description: backend.description,
          ...(await measureSpeed(backend, host.store, seconds)),
        }),
      );
      return {
        ...speed,
        backend: name,
        startSeconds: (performance.now() - started) / 1000 - trained,
      };
    });
    const speed = await timing.catch((error: unknown) => {
      if (error instanceof DeviceError) this.failure = error;
      throw error;
    });
    if (name === "webgpu") this.failure = undefined;
    const key = await this.keyOf(name);
    this.speeds.set(key, Promise.resolve(speed));
    // Only a choice has to stay the same. A timing that is lost is taken again.
    const adapter = await findAdapter(host);
    if (adapter && !isSoftware(adapter)) await host.memo?.set(key, speed).catch(() => undefined);
    return speed;
  }

  private async recall(name: BackendName, key: string): Promise<BackendSpeed> {
    const known = (await this.host.memo?.get(key)) as BackendSpeed | undefined;
    return known ?? this.measure(name, MOMENT);
  }

  private async keyOf(name: BackendName): Promise<string> {
    const adapter = await findAdapter(this.host);
    return [version, name, this.host.pool.size, adapter && describeAdapter(adapter)].join(", ");
  }
}
