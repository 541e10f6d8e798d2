import { DeviceError } from "../backend";
import { infoOf, isSoftware } from "./adapter";
import { Commands } from "./commands";
import type { Kernel } from "./kernel";

export interface Tuning {
  /** The threads that share a row or a window: 1, or a multiple of 4. */
  lanes: number;
  /** Data that grows with the corpus is cut into buffers of at most this size. */
  tileBytes: number;
  /** The most turns of its loops that a thread takes in one dispatch of the step pass. */
  loopTurns: number;
}

/** What every device allows a storage binding. */
const DEFAULT_BINDING_BYTES = 128 << 20;
/** Some versions of Mesa's software driver silently cut a thread's loops short after about 30,000 turns. */
const LOOP_TURNS = 20_000;
const ERROR_FILTERS = ["validation", "out-of-memory", "internal"] as const;

/** Blames the device for an exception from WebGPU or tfjs. */
export function throwDeviceError(cause: unknown): never {
  const reason = cause instanceof Error ? cause.message : String(cause);
  throw new DeviceError(`The GPU failed: ${reason}`, { cause });
}

/** A device. WebGPU reports errors late and then goes on with old numbers, so all work is `checked`. */
export class Gpu {
  readonly commands: Commands;
  /** By their source. */
  readonly kernels = new Map<string, Promise<Kernel>>();
  private failure?: DeviceError;
  private abandon?: (failure: DeviceError) => void;
  private turn: Promise<unknown> = Promise.resolve();

  static async open(adapter: GPUAdapter, tuning: Partial<Tuning>): Promise<Gpu> {
    const { maxStorageBuffersPerShaderStage } = adapter.limits;
    const device = await adapter
      .requestDevice({ requiredLimits: { maxStorageBuffersPerShaderStage } })
      .catch(throwDeviceError);
    // A software adapter switches stacks at every barrier, so there each thread works alone.
    const lanes = isSoftware(adapter) ? 1 : 32;
    return new Gpu(device, infoOf(adapter), {
      lanes,
      tileBytes: DEFAULT_BINDING_BYTES,
      loopTurns: LOOP_TURNS,
      ...tuning,
    });
  }

  private constructor(
    readonly device: GPUDevice,
    readonly info: Partial<GPUAdapterInfo>,
    readonly tuning: Tuning,
  ) {
    this.commands = new Commands(device);
    void device.lost.then(({ message }) => this.fail(`The GPU was lost: ${message}`));
  }

  /** Runs `work` after all earlier work. Once the device has reported an error, every call rejects. */
  checked<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(
      () =>
        new Promise<T>((resolve, reject) => {
          if (this.failure) throw this.failure;
          this.abandon = reject;
          this.scoped(work).then(resolve, reject);
        }),
    );
    this.turn = result.catch(() => undefined);
    return result;
  }

  /** The first `bytes` of a buffer, once the commands so far have run. */
  async read(source: GPUBuffer, bytes = source.size): Promise<ArrayBuffer> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.device.createBuffer({ size: bytes, usage });
    try {
      this.commands.copy(source, staging, bytes);
      this.commands.submit();
      await staging.mapAsync(GPUMapMode.READ);
      return staging.getMappedRange().slice(0);
    } catch (error) {
      return throwDeviceError(error);
    } finally {
      staging.destroy();
    }
  }

  private async scoped<T>(work: () => Promise<T>): Promise<T> {
    const { device } = this;
    for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
    const [outcome] = await Promise.allSettled([work()]);
    this.commands.submit();
    const scopes = ERROR_FILTERS.map(() => device.popErrorScope().catch(throwDeviceError));
    for (const error of await Promise.all(scopes)) {
      if (error) this.fail(`The GPU failed: ${error.message}`);
    }
    if (this.failure) throw this.failure;
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  private fail(message: string): void {
    // Later lines quote the failed call, which helps nobody who reads the notice.
    this.failure ??= new DeviceError(message.split("\n")[0]);
    this.abandon?.(this.failure);
  }
}
