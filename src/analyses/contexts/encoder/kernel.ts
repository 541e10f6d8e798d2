import { KERNEL } from "./generated/kernel";

const PAGE = 1 << 16;

type Step = (...pointersAndSizes: number[]) => void;
type Steps = Record<"pack" | "multiply" | "add" | "gelu" | "normalise" | "attend", Step>;

/** Rows as `pack` leaves them. Every number here and below is a byte offset, or a count. */
export interface Packed {
  entries: number;
  scales: number;
}

export interface Linear extends Packed {
  inputs: number;
  outputs: number;
  biases: number;
}

/** The WebAssembly steps, and a memory that is handed out from its start. */
export class Kernel {
  readonly steps: Steps;
  private readonly memory: WebAssembly.Memory;
  /** Setting it back frees all that was allocated since. */
  used = 0;

  constructor() {
    const module = new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (b) => b.charCodeAt(0)));
    const { exports } = new WebAssembly.Instance(module);
    this.steps = exports as Steps;
    this.memory = exports.memory as WebAssembly.Memory;
  }

  allocate(bytes: number): number {
    const start = this.used;
    this.used += 64 * Math.ceil(bytes / 64);
    const lacking = this.used - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE));
    return start;
  }

  /** Room for rows of floats. The steps read and write up to three rows more. */
  allocateRows(rows: number, width: number): number {
    return this.allocate(4 * (rows + 3) * width);
  }

  allocatePacked(rows: number, width: number): Packed {
    return { entries: this.allocate(2 * (rows + 3) * width), scales: this.allocateRows(rows, 1) };
  }

  put(values: Float32Array | Uint8Array): number {
    const start = this.allocate(values.byteLength);
    this.bytes().set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), start);
    return start;
  }

  /** Good until the next allocation. */
  bytes(): Uint8Array {
    return new Uint8Array(this.memory.buffer, 0, this.used);
  }

  floats(start: number, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, start, length);
  }

  pack(floats: number, rows: number, width: number, to = this.allocatePacked(rows, width)): Packed {
    this.steps.pack(floats, rows, width, to.entries, to.scales);
    return to;
  }

  multiply(input: Packed, rows: number, linear: Linear): number {
    const { inputs, entries, scales, biases, outputs } = linear;
    const result = this.allocateRows(rows, outputs);
    const given = [input.entries, input.scales, rows, inputs];
    this.steps.multiply(...given, entries, scales, biases, outputs, result);
    return result;
  }
}
