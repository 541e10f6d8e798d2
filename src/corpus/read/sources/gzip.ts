import { Gunzip } from "fflate";
import type { Bytes } from "../../../ports/store";
import { checkExpansion, type Chunks, streamChunks } from "./chunks";
import { damaged, FileError } from "./problem";

/** Small enough that what one step unpacks to stays small too. */
const STEP = 1 << 16;

async function* inSteps(chunks: Chunks, onRead: (bytes: number) => void): AsyncGenerator<Bytes> {
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += STEP) {
      const step = chunk.subarray(at, at + STEP) as Bytes;
      onRead(step.length);
      yield step;
    }
}

/** The platform's decompressor. */
export type Decompress = (packed: AsyncGenerator<Bytes>) => Chunks;

/** Node's pipes would take in the whole file at once, and hide how fast it grows. */
function natively(steps: AsyncGenerator<Bytes>): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  async function feed(): Promise<void> {
    for await (const step of steps) await writer.write(step);
    await writer.close();
  }
  feed().catch((error) => writer.abort(error).catch(() => undefined));
  return streamChunks(readable);
}

async function* byMembers(steps: Chunks, complaint: unknown): AsyncGenerator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  const gunzip = new Gunzip((chunk) => unpacked.push(chunk));
  let members = 1;
  gunzip.onmember = () => members++;
  for await (const step of steps) {
    gunzip.push(step);
    yield* unpacked.splice(0);
  }
  gunzip.push(new Uint8Array(0), true);
  yield* unpacked;
  if (members === 1) throw complaint;
}

/**
 * The platform's decompressor is three times as fast as fflate and checks the checksum, but in
 * browsers it stops at a second member. fflate then takes over from where it got to.
 */
export async function* gunzip(
  open: () => Chunks,
  decompress: Decompress = natively,
): AsyncGenerator<Uint8Array> {
  let packed = 0;
  let given = 0;
  const steps = (): AsyncGenerator<Bytes> => inSteps(open(), (bytes) => (packed += bytes));
  try {
    for await (const chunk of decompress(steps())) {
      checkExpansion(packed, (given += chunk.length));
      yield chunk;
    }
  } catch (complaint) {
    if (complaint instanceof FileError) throw complaint;
    let seen = (packed = 0);
    try {
      for await (const chunk of byMembers(steps(), complaint)) {
        checkExpansion(packed, (seen += chunk.length));
        if (seen > given) yield chunk.subarray(Math.max(0, chunk.length - (seen - given)));
      }
    } catch (error) {
      throw damaged("gzip file", error);
    }
  }
}
