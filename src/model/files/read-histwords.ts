import { parse } from "npyjs";
import { concatenate } from "../../corpus/read/sources/chunks";
import { InputError } from "../../ports/input-error";
import type { Bytes } from "../../ports/store";
import type { ByteReader } from "./byte-reader";
import { unpickleWords } from "./pickled-words";
import { type TableLimits, VectorTable } from "./vector-table";

const BLOCK_ROWS = 1024;

/** Reads a HistWords matrix, whose rows the pickled list of words names. */
export async function readHistWords(
  matrix: ByteReader,
  vocabulary: Uint8Array,
  limits: TableLimits,
): Promise<VectorTable> {
  const words = unpickleWords(vocabulary);
  const header = await takeHeader(matrix);
  const { shape, dtype, fortranOrder } = describe(header.buffer);
  if (shape.length !== 2 || !/^f[248]$/.test(dtype) || fortranOrder) throw unreadable();
  const [rows, dimensions] = shape;
  if (rows !== words.length)
    throw new InputError(`It has ${rows} rows, and its vocabulary has ${words.length} words.`);

  const table = new VectorTable(dimensions, limits);
  for (let first = 0; first < rows && !table.full; first += BLOCK_ROWS) {
    const count = Math.min(BLOCK_ROWS, rows - first);
    const size = count * dimensions * Number(dtype[1]);
    const block = await matrix.take(size);
    if (block.length < size) throw new InputError("It is cut short.");
    const values = parse(concatenate([header, block]).buffer).data as Float32Array | Float64Array;
    for (let row = 0; row < count && !table.full; row++)
      table.add(words[first + row], values.subarray(row * dimensions, (row + 1) * dimensions));
  }
  return table;
}

const unreadable = (): InputError =>
  new InputError(
    "It is not a matrix of floats stored row by row. Save it again with: " +
      'numpy.save(path, numpy.ascontiguousarray(numpy.load(path), dtype="<f4"))',
  );

function describe(header: ArrayBuffer): ReturnType<typeof parse> {
  try {
    return parse(header);
  } catch {
    throw unreadable();
  }
}

/** The magic string, a version, the length of the description, and the description. */
async function takeHeader(matrix: ByteReader): Promise<Bytes> {
  const [major, , low, high] = (await matrix.peek(10)).subarray(6);
  return (await matrix.take((major === 1 ? 10 : 12) + low + 256 * high)).slice();
}
