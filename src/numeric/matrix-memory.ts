import { KERNEL } from "./generated/kernel";
import { KernelMemory } from "./kernel-memory";
import type { Rows } from "./rows";

/** Floats, row after row, in a `MatrixMemory`. The width is a multiple of eight. */
export interface Dense {
  at: number;
  rows: number;
  width: number;
}

/** Where a matrix has entries, in compressed sparse rows. Each row has an even number. */
export interface Pattern {
  starts: Uint32Array;
  columns: Uint32Array;
}

/** In a `MatrixMemory`, with its values rounded to 16 bits. */
export type Sparse = Record<"rows" | "starts" | "columns" | "values" | "scales", number>;

const PANEL_BYTES = 128;
/** A call runs to its end on the code that it began with, and the engine's first is slow. */
const ROWS_A_CALL = 256;

/** Large matrices and their products, on WebAssembly SIMD. */
export class MatrixMemory extends KernelMemory<
  "addDense" | "addSparse" | "packPanel" | "packRows"
> {
  constructor() {
    super(KERNEL);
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

  /** A matrix for each list of values. They share the pattern. */
  placeSparse(pattern: Pattern, lists: Float32Array[]): Sparse[] {
    const rows = pattern.starts.length - 1;
    const [starts, columns] = [this.copy(pattern.starts), this.copy(pattern.columns)];
    return lists.map((list) => {
      const [values, scales] = [this.allocate(list.length / 2), this.allocate(rows)];
      this.briefly(() => this.run.packRows(rows, starts, this.copy(list), values, scales));
      return { rows, starts, columns, values, scales };
    });
  }

  read(matrix: Dense): Rows {
    return { width: matrix.width, values: new Float64Array(this.view(matrix)) };
  }

  /** Adds A X to a matrix of zeros, or to one that is given. */
  times(a: Dense | Sparse, x: Dense, to = this.zeros(a.rows, x.width)): Dense {
    if ("at" in a)
      this.run.addDense(to.at, a.rows, a.at, 4 * a.width, 4, x.rows, x.at, 4 * x.width);
    else this.briefly(() => this.addSparse(a, x, to));
    return to;
  }

  /** Aᵀ X. */
  cross(a: Dense, x: Dense): Dense {
    const to = this.zeros(a.width, x.width);
    this.run.addDense(to.at, a.width, a.at, 4, 4 * a.width, x.rows, x.at, 4 * x.width);
    return to;
  }

  private addSparse({ rows, starts, scales, columns, values }: Sparse, x: Dense, to: Dense): void {
    const bytes = 4 * x.width;
    const panel = this.allocate((x.rows * PANEL_BYTES) / 8);
    for (let from = 0; from < bytes; from += PANEL_BYTES) {
      const size = Math.min(PANEL_BYTES, bytes - from);
      this.run.packPanel(x.at + from, x.rows, bytes, size, panel);
      for (let row = 0; row < rows; row += ROWS_A_CALL) {
        const [result, count] = [to.at + row * bytes + from, Math.min(ROWS_A_CALL, rows - row)];
        const own = [starts + 4 * row, scales + 4 * row, columns, values];
        this.run.addSparse(result, bytes, size, count, ...own, panel);
      }
    }
  }
}
