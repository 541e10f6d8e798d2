import { z } from "zod";
import type { EncoderFile } from "../../../ports/encoder-files";
import { InputError } from "../../../ports/input-error";

const LONGEST_HEADER = 16 << 20;
const BYTES: Record<string, number | undefined> = { F32: 4, F16: 2, BF16: 2 };

const count = z.int().nonnegative();
const HEADER = z
  .object({ __metadata__: z.record(z.string(), z.string()).optional() })
  .catchall(
    z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
  );

/** Checkpoints that were saved with a task's head, or by early libraries, use other names. */
function usualName(name: string): string {
  return name
    .replace(/^bert\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 31 ? NaN : exponent ? (1 + fraction) * 2 ** exponent : 2 * fraction;
  return (bits >> 15 ? -size : size) / 2 ** 15;
}

let halves: Float32Array | undefined;

function decode(dtype: string, { buffer }: Uint8Array): Float32Array {
  if (dtype === "F32") return new Float32Array(buffer);
  const short = new Uint16Array(buffer);
  if (dtype === "BF16") return new Float32Array(new Uint32Array(short).map((b) => b << 16).buffer);
  const table = (halves ??= Float32Array.from({ length: 1 << 16 }, (_, bits) => fromHalf(bits)));
  return new Float32Array(short).map((bits) => table[bits]);
}

export type Tensors = Awaited<ReturnType<typeof openTensors>>;

/** A safetensors file, whose tensors are read when they are asked for. */
export async function openTensors(file: EncoderFile): Promise<{
  metadata: Record<string, string | undefined>;
  shape(name: string): number[] | undefined;
  /** The whole tensor, which must have this shape, or only some of its rows. */
  read(name: string, shape: number[], rows?: [from: number, to: number]): Promise<Float32Array>;
}> {
  const refusal = (why: string): InputError => new InputError(`${file.name} ${why}.`);
  const unreadable = refusal("is not a safetensors file, or is cut short");
  if (file.size < 8) throw unreadable;
  const length = Number(new DataView((await file.read(0, 8)).buffer).getBigUint64(0, true));
  if (length > Math.min(LONGEST_HEADER, file.size - 8)) throw unreadable;
  const text = new TextDecoder().decode(await file.read(8, length));
  let header: z.infer<typeof HEADER>;
  try {
    header = HEADER.parse(JSON.parse(text));
  } catch {
    throw unreadable;
  }
  const { __metadata__: metadata = {}, ...entries } = header;
  const tensors = new Map(Object.entries(entries).map(([name, is]) => [usualName(name), is]));
  for (const { data_offsets } of tensors.values())
    if (8 + length + data_offsets[1] > file.size) throw unreadable;

  return {
    metadata,
    shape: (name) => tensors.get(name)?.shape,
    async read(name, shape, [from, to] = [0, shape[0]]) {
      const tensor = tensors.get(name);
      if (!tensor) throw refusal(`has no tensor "${name}"`);
      const { dtype, data_offsets: offsets } = tensor;
      const bytes = BYTES[dtype];
      if (!bytes) throw refusal(`holds "${name}" as ${dtype}. Wordtide reads F32, F16 and BF16`);
      const row = bytes * (shape[1] ?? 1);
      if (String(tensor.shape) !== String(shape) || offsets[1] - offsets[0] !== row * shape[0])
        throw refusal(`holds "${name}" in another size than config.json gives`);
      const start = 8 + length + offsets[0] + from * row;
      return decode(dtype, await file.read(start, (to - from) * row));
    },
  };
}
