import type { Workspace } from "./workspace";

/** The bindings below this are the shader's own. */
const FIRST_BINDING = 8;

/**
 * A matrix of any size, cut by columns into slabs that each fit a buffer. Every slab has every row,
 * so a pass that reaches for rows at random can still work on one slab at a time.
 */
export class Slabs {
  /** Columns, of four floats, in a slab. The last slab is padded with zeros. */
  readonly width: number;
  /** Columns in all the rows of a slab. Bounds checks cost less where a shader knows this. */
  readonly cells: number;
  readonly buffers: GPUBuffer[];

  constructor(
    private readonly space: Workspace,
    readonly rows: number,
    readonly stride: number,
    widest = Infinity,
  ) {
    const fitting = Math.max(1, Math.floor(space.gpu.tuning.tileBytes / (Math.max(1, rows) * 16)));
    const count = Math.ceil(stride / 4 / Math.min(fitting, widest));
    this.width = Math.ceil(stride / 4 / count);
    this.cells = Math.max(1, rows) * this.width;
    this.buffers = Array.from({ length: count }, () => space.allocate(this.cells * 4));
  }

  write(matrix: Float32Array, firstRow = 0): void {
    const { stride } = this;
    const floats = this.width * 4;
    this.buffers.forEach((buffer, slab) => {
      let part = matrix;
      if (floats < stride) {
        part = new Float32Array((matrix.length / stride) * floats);
        for (let row = 0; row * stride < matrix.length; row++) {
          part.set(this.partOf(matrix, row, slab), row * floats);
        }
      }
      this.space.gpu.commands.write(buffer, part, firstRow * floats * 4);
    });
  }

  async read(): Promise<Float32Array> {
    const floats = this.width * 4;
    const parts = await Promise.all(this.buffers.map((buffer) => this.space.gpu.read(buffer)));
    if (parts.length === 1) return new Float32Array(parts[0], 0, this.rows * this.stride);
    const matrix = new Float32Array(this.rows * this.stride);
    for (const [slab, bytes] of parts.entries()) {
      const part = new Float32Array(bytes);
      for (let row = 0; row < this.rows; row++) {
        const target = this.partOf(matrix, row, slab);
        target.set(part.subarray(row * floats, row * floats + target.length));
      }
    }
    return matrix;
  }

  /** For a shader that needs whole rows: every slab, under the name that `reader` or `writer` gives it. */
  get named(): Record<string, GPUBuffer> {
    return Object.fromEntries(this.buffers.map((buffer, slab) => [`slab${slab}`, buffer]));
  }

  /** WGSL for `name(row, column)`, and for `fourRows(rows, column)`. */
  reader(name: string): string {
    return `${this.declare("read")}
      fn ${name}(row: u32, column: u32) -> vec4f { ${this.choose((cell) => `return ${cell};`)} }
      fn fourRows(rows: vec4u, column: u32) -> mat4x4f {
        return mat4x4f(${[..."xyzw"].map((lane) => `${name}(rows.${lane}, column)`).join()});
      }`;
  }

  /** WGSL for `name(row, column, value)`. */
  writer(name: string): string {
    return `${this.declare("read_write")}
      fn ${name}(row: u32, column: u32, value: vec4f) { ${this.choose((cell) => `${cell} = value;`)} }`;
  }

  private declare(access: string): string {
    const declare = (slab: number): string =>
      `@group(0) @binding(${FIRST_BINDING + slab}) var<storage, ${access}> slab${slab}: array<vec4f, ${this.cells}>;`;
    return [...this.buffers.keys()].map(declare).join("\n");
  }

  private choose(statement: (cell: string) => string): string {
    const { width, buffers } = this;
    const branches = buffers.map((_, slab) => {
      const body = `{ ${statement(`slab${slab}[row * ${width} + column - ${slab * width}]`)} }`;
      return slab < buffers.length - 1 ? `if (column < ${(slab + 1) * width}) ${body}` : body;
    });
    return branches.join(" else ");
  }

  private partOf(matrix: Float32Array, row: number, slab: number): Float32Array {
    const start = row * this.stride;
    const floats = this.width * 4;
    return matrix.subarray(
      start + slab * floats,
      start + Math.min((slab + 1) * floats, this.stride),
    );
  }
}
