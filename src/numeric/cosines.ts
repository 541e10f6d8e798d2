import { KERNEL } from "./generated/kernel";
import { KernelMemory } from "./kernel-memory";

/** Rows go to the kernel a few at a time, which stay in the cache and leave it no large memory to keep. */
const ROWS_A_CALL = 256;

class Cosines extends KernelMemory<"cosines"> {
  of(unit: Float32Array, rows: Float32Array | Int8Array): Float32Array {
    const [width, size] = [unit.length, rows.BYTES_PER_ELEMENT];
    const cosines = new Float32Array(rows.length / width);
    const bytes = new Uint8Array(rows.buffer, rows.byteOffset, rows.byteLength);
    this.briefly(() => {
      const [query, from, to] = [
        this.copy(unit),
        this.allocate(ROWS_A_CALL * width),
        this.allocate(ROWS_A_CALL),
      ];
      const room = new Uint8Array(this.floats(from, 0).buffer, from);
      for (let first = 0; first < cosines.length; first += ROWS_A_CALL) {
        const count = Math.min(ROWS_A_CALL, cosines.length - first);
        room.set(bytes.subarray(first * width * size, (first + count) * width * size));
        this.run.cosines(query, from, count, width, size, to);
        cosines.set(this.floats(to, count), first);
      }
    });
    return cosines;
  }
}

let kernel: Cosines | undefined;

/** Of a vector of length 1 with each row, on WebAssembly SIMD. */
export function cosinesWith(unit: Float32Array, rows: Float32Array | Int8Array): Float32Array {
  return (kernel ??= new Cosines(KERNEL)).of(unit, rows);
}
