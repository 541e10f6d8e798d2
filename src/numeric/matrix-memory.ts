import { KERNEL } from "./generated/kernel";
import type { Rows } from "./rows";

/** Floats, row after row, in a `MatrixMemory`. The width is a multiple of eight. */
export interface Dense {
  at: number;
  rows: number;
  width: number;
}

/** Compressed sparse rows in a `MatrixMemory`. */
export interface Sparse {
  rows: number;
  starts: number;
  columns: number;
  values: number;
}

interface Kernel {
  memory: WebAssembly.Memory;
  heapBase: { value: number };
  addSparse(...pointersAndSizes: number[]): void;
  addDense(...pointersAndSizes: number[]): void;
}

const PAGE = 1 << 16;
const CACHE_LINE = 64;

let compiled: WebAssembly.Module | undefined;

/** Large matrices and their products, on WebAssembly SIMD. Views are good until the next allocation. */
export class MatrixMemory {
  private readonly kernel = new WebAssembly.Instance(
    (compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (c) => c.charCodeAt(0)))),
  ).exports as unknown as Kernel;
  private top = this.kernel.heapBase.value;

  /** Room for so many numbers of four bytes, which may hold anything. */
  allocate(length: number): number {
    const { memory } = this.kernel;
    const at = Math.ceil(this.top / CACHE_LINE) * CACHE_LINE;
    this.top = at + 4 * length;
    const short = this.top - memory.buffer.byteLength;
    if (short > 0) memory.grow(Math.ceil(short / PAGE));
    return at;
  }

  /** Frees what `work` allocates. */
  briefly<T>(work: () => T): T {
    const { top } = this;
    const result = work();
    this.top = top;
    return result;
  }

  floats(at: number, length: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.kernel.memory.buffer, at, length);
  }

  integers(at: number, length: number): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.kernel.memory.buffer, at, length);
  }

  view({ at, rows, width }: Dense): Float32Array<ArrayBuffer> {
    return this.floats(at, rows * width);
  }

  zeros(rows: number, width: number): Dense {
    const matrix = { at: this.allocate(rows * width), rows, width };
    this.view(matrix).fill(0);
    return matrix;
  }

  place({ values, width }: { values: ArrayLike<number>; width: number }): Dense {
    const matrix = { at: this.allocate(values.length), rows: values.length / width, width };
    this.view(matrix).set(values);
    return matrix;
  }

  read(matrix: Dense): Rows {
    return { width: matrix.width, values: new Float64Array(this.view(matrix)) };
  }

  /** Adds A X to a matrix of zeros, or to one that is given. */
  times(a: Dense | Sparse, x: Dense, to = this.zeros(a.rows, x.width)): Dense {
    const bytes = 4 * x.width;
    if ("at" in a) this.kernel.addDense(to.at, a.rows, a.at, 4 * a.width, 4, x.rows, x.at, bytes);
    else this.kernel.addSparse(to.at, a.rows, a.starts, a.columns, a.values, x.at, bytes);
    return to;
  }

  /** Aᵀ X. */
  cross(a: Dense, x: Dense): Dense {
    const to = this.zeros(a.width, x.width);
    this.kernel.addDense(to.at, a.width, a.at, 4, 4 * a.width, x.rows, x.at, 4 * x.width);
    return to;
  }
}
