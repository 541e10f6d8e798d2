import { KernelMemory } from "../../../numeric/kernel-memory";
import { KERNEL } from "./generated/kernel";

type Step = "pack" | "multiply" | "add" | "gelu" | "normalise" | "attend";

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

/** The WebAssembly steps of a transformer, with their memory. */
export class Kernel extends KernelMemory<Step> {
  constructor() {
    super(KERNEL);
  }

  /** Room for rows of floats. The steps read and write up to three rows more. */
  allocateRows(rows: number, width: number): number {
    return this.allocate((rows + 3) * width);
  }

  allocatePacked(rows: number, width: number): Packed {
    return { entries: this.allocateRows(rows, width / 2), scales: this.allocateRows(rows, 1) };
  }

  pack(floats: number, rows: number, width: number, to = this.allocatePacked(rows, width)): Packed {
    this.run.pack(floats, rows, width, to.entries, to.scales);
    return to;
  }

  multiply(input: Packed, rows: number, linear: Linear): number {
    const { inputs, entries, scales, biases, outputs } = linear;
    const result = this.allocateRows(rows, outputs);
    const given = [input.entries, input.scales, rows, inputs];
    this.run.multiply(...given, entries, scales, biases, outputs, result);
    return result;
  }
}
