import { RELAXED_SIMD, SIMD } from "./generated/kernels";

/** The exports of assembly/index.ts. Arrays are passed as byte offsets. */
interface Exports {
  memory: WebAssembly.Memory;
  heapBase: { value: number };
  toFixed(floats: number, fixed: number, values: number): void;
  toFloats(fixed: number, floats: number, values: number): void;
  skipGram(
    text: number,
    length: number,
    words: number,
    contexts: number,
    bytes: number,
    noise: number,
    noiseSize: number,
    wordPaces: number,
    contextPaces: number,
    window: number,
    draws: number,
    drawWeight: number,
    seed: number,
    rateFrom: number,
    rateTo: number,
    leastRate: number,
  ): number;
  addChanges(
    replica: number,
    base: number,
    total: number,
    energy: number,
    axis: number,
    rows: number,
    bytes: number,
  ): void;
  applyChanges(
    base: number,
    total: number,
    energy: number,
    axis: number,
    shares: number,
    rows: number,
    bytes: number,
  ): void;
  prepareRows(
    contexts: number,
    bags: number,
    noise: number,
    bytes: number,
    window: number,
    negatives: number,
  ): void;
  trainRows(
    vectors: number,
    rows: number,
    stepPlans: number,
    before: number,
    count: number,
    constraint: number,
    tieWeight: number,
    seed: number,
  ): void;
  rowLoss: { value: number };
  rowPairs: { value: number };
  rowMovement: { value: number };
  quantise(vector: number, centre: number, bytes: number, target: number): void;
  prepareSearch(
    units: number,
    bytes: number,
    rows: number,
    first: number,
    queries: number,
    lists: number,
    coarse: number,
    floors: number,
  ): void;
  searchBlock(
    start: number,
    rows: number,
    first: number,
    end: number,
    lists: number,
    coarse: number,
  ): void;
  rank(
    units: number,
    bytes: number,
    first: number,
    queries: number,
    lists: number,
    nearest: number,
  ): void;
}

const PAGE = 1 << 16;
const CACHE_LINE = 64;
/** Floats converted at a time. */
const STAGED = 1 << 13;

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
  const decode = (base64: string): Uint8Array<ArrayBuffer> =>
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // Safari and Node 20 lack relaxed SIMD.
  const relaxed = decode(RELAXED_SIMD);
  return new WebAssembly.Module(WebAssembly.validate(relaxed) ? relaxed : decode(SIMD));
}

/** The kernels with a memory of their own, which only grows and is freed whole. */
export class Kernels {
  readonly run = new WebAssembly.Instance((compiled ??= compile())).exports as unknown as Exports;
  private top = this.run.heapBase.value;
  private readonly staging = this.allocate(STAGED * 4);

  /** Zeroed room. Views of the memory are good only until the next allocation. */
  allocate(bytes: number): number {
    const start = Math.ceil(this.top / CACHE_LINE) * CACHE_LINE;
    this.top = start + bytes;
    // A kernel may read a little past the end of a matrix.
    const short = this.top + CACHE_LINE - this.run.memory.buffer.byteLength;
    if (short > 0) this.run.memory.grow(Math.ceil(short / PAGE));
    return start;
  }

  /** Allocates a copy. */
  place(values: ArrayBufferView): number {
    const start = this.allocate(values.byteLength);
    this.write(start, values);
    return start;
  }

  /** Allocates a copy of some matrices, one after another, in fixed point. */
  placeFixed(...matrices: Float32Array[]): number {
    const start = this.allocate(matrices.reduce((sum, { length }) => sum + length * 2, 0));
    let free = start;
    for (const matrix of matrices) {
      for (let at = 0; at < matrix.length; at += STAGED) {
        const part = matrix.subarray(at, at + STAGED);
        this.write(this.staging, part);
        this.run.toFixed(this.staging, free, part.length);
        free += part.length * 2;
      }
    }
    return start;
  }

  readFixed(start: number, length: number): Float32Array {
    const matrix = new Float32Array(length);
    for (let at = 0; at < length; at += STAGED) {
      const values = Math.min(STAGED, length - at);
      this.run.toFloats(start + at * 2, this.staging, values);
      matrix.set(this.floats(this.staging, values), at);
    }
    return matrix;
  }

  write(start: number, values: ArrayBufferView): void {
    this.bytes(start, values.byteLength).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    );
  }

  bytes(start: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.run.memory.buffer, start, length);
  }

  floats(start: number, length: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.run.memory.buffer, start, length);
  }
}
