const PAGE = 1 << 16;
/** Each growth costs a collection of garbage, and pages that are never touched cost nothing. */
const SPARE_PAGES = 512;
const CACHE_LINE = 64;

const modules = new Map<string, WebAssembly.Module>();

type Kernel<Name extends string> = Record<Name, (...pointersAndSizes: number[]) => number> & {
  memory: WebAssembly.Memory;
  heapBase: { value: number };
};

/** A WebAssembly module's functions, with a memory of their own. Views are good until the next allocation. */
export class KernelMemory<Name extends string> {
  readonly run: Kernel<Name>;
  private top: number;

  constructor(base64: string) {
    if (!modules.has(base64))
      modules.set(
        base64,
        new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))),
      );
    this.run = new WebAssembly.Instance(modules.get(base64)!).exports as Kernel<Name>;
    // Below this lie the module's own constants.
    this.top = this.run.heapBase.value;
  }

  /** Room for so many numbers of four bytes, which may hold anything. */
  allocate(length: number): number {
    const { memory } = this.run;
    const at = Math.ceil(this.top / CACHE_LINE) * CACHE_LINE;
    this.top = at + 4 * length;
    const short = this.top - memory.buffer.byteLength;
    if (short > 0) memory.grow(Math.ceil(short / PAGE) + SPARE_PAGES);
    return at;
  }

  /** Frees what was allocated at an address, and all after it. */
  freeFrom(at: number): void {
    this.top = at;
  }

  /** Frees what `work` allocates. */
  briefly<T>(work: () => T): T {
    const { top } = this;
    const result = work();
    this.freeFrom(top);
    return result;
  }

  /** Allocates a copy. */
  copy(values: Uint32Array | Float32Array): number {
    const at = this.allocate(values.length);
    this.integers(at, values.length).set(
      new Uint32Array(values.buffer, values.byteOffset, values.length),
    );
    return at;
  }

  doubles(at: number, length: number): Float64Array<ArrayBuffer> {
    return new Float64Array(this.floats(at, 0).buffer, at, length);
  }

  floats(at: number, length: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.run.memory.buffer, at, length);
  }

  integers(at: number, length: number): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.run.memory.buffer, at, length);
  }
}
