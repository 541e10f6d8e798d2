import { DeviceError } from "../backend";
import { GRID_WIDTH } from "./commands";
import { type Gpu, throwDeviceError } from "./gpu";
import common from "./kernel.wgsl?raw";
import threadItem from "./thread-item.wgsl?raw";
import workgroupItem from "./workgroup-item.wgsl?raw";

/** The workgroup's size where each thread has an item of its own. */
const WORKGROUP_SIZE = 64;

export interface Shader {
  /** WGSL that declares its buffers in group 0, a `Call` that starts with `items`, and `work(item, lane)`. */
  code: string[];
  /** Booleans and unsigned integers, which become WGSL constants. */
  constants?: Record<string, number | boolean>;
  /** Whether `Tuning.lanes` threads share an item. Otherwise each has its own. */
  shared?: boolean;
}

/** Queues work on `call[0]` items. `traffic` is about how many floats that reads and writes. */
export type Launch = (call: number[], traffic: number) => void;

/** Binds a shader's buffers by their names in it. */
export type Kernel = (buffers: Record<string, GPUBuffer>) => Launch;

/** A float as an entry of a `Call`. */
export function floatBits(value: number): number {
  return new Uint32Array(Float32Array.of(value).buffer)[0];
}

/** A device compiles each shader once, however many models it trains. */
export function compile(gpu: Gpu, { code, constants, shared }: Shader): Promise<Kernel> {
  const lanes = shared ? gpu.tuning.lanes : 1;
  // Not `override`: these size private arrays, and decide whether there are barriers at all.
  const declarations = Object.entries({
    ...constants,
    LANES: lanes,
    WORKGROUP_SIZE,
    GRID_WIDTH,
  }).map(([name, value]) => `const ${name} = ${value}${typeof value === "number" ? "u" : ""};`);
  const source = [...declarations, common, lanes > 1 ? workgroupItem : threadItem, ...code].join(
    "\n",
  );

  if (!gpu.kernels.has(source)) gpu.kernels.set(source, kernelOf(gpu, source, lanes));
  return gpu.kernels.get(source)!;
}

async function kernelOf({ device, commands }: Gpu, source: string, lanes: number): Promise<Kernel> {
  const bindings = [...source.matchAll(/@binding\((\d+)\) var<storage, (\w+)> (\w+)/g)].map(
    ([, binding, access, name]) => ({ binding: Number(binding), access, name }),
  );
  if (bindings.length > device.limits.maxStorageBuffersPerShaderStage) {
    throw new DeviceError("The model is too large for this GPU's buffers.");
  }
  const layout = device.createBindGroupLayout({
    entries: bindings.map(({ binding, access }) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: access === "read" ? "read-only-storage" : "storage" },
    })),
  });
  const pipeline = await device
    .createComputePipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout, commands.callLayout] }),
      compute: { module: device.createShaderModule({ code: source }) },
    })
    .catch(throwDeviceError);

  return (named) => {
    const entries = bindings.map(({ binding, name }) => ({
      binding,
      resource: { buffer: named[name] },
    }));
    const buffers = device.createBindGroup({ layout, entries });
    return (call, traffic) => {
      const workgroups = lanes > 1 ? call[0] : Math.ceil(call[0] / WORKGROUP_SIZE);
      commands.dispatch({ pipeline, buffers, call, workgroups, traffic });
    };
  };
}
