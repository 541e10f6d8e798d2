import type { Bytes } from "../../../ports/store";
import { LIMITS, megabytes } from "../../limits";
import { FileError } from "./problem";

export type Chunks = AsyncIterable<Uint8Array>;

const SLICE = 1 << 20;

/** Bytes that can be read from any position. */
export interface Seekable {
  size: number;
  read(position: number, length: number): Promise<Uint8Array>;
}

export function seekable(blob: Blob): Seekable {
  const read = async (position: number, length: number): Promise<Uint8Array> =>
    new Uint8Array(await blob.slice(position, position + length).arrayBuffer());
  return { size: blob.size, read };
}

export async function* chunksOf({ size, read }: Seekable): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < size; at += SLICE)
    yield await read(at, Math.min(SLICE, size - at)).catch(() => {
      throw new FileError("It could not be opened. It may have been moved, changed or locked.");
    });
}

/** Safari's streams cannot be iterated. */
export async function* streamChunks(
  stream: ReadableStream<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export function concatenate(parts: Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Joins small chunks into ones of at least this size, but for the last. */
export async function* gathered(chunks: Chunks, size: number): AsyncGenerator<Uint8Array> {
  let parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length < size) continue;
    yield parts.length === 1 ? chunk : concatenate(parts);
    parts = [];
    length = 0;
  }
  if (length > 0) yield parts.length === 1 ? parts[0] : concatenate(parts);
}

/** The first bytes, fewer only if there are no more, and all the chunks from the start. */
export async function peek(
  source: Chunks,
  size: number,
): Promise<{ head: Uint8Array; chunks: Chunks }> {
  const rest = gathered(source, size);
  const first = await rest.next();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      if (!first.done) yield first.value;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { head: first.done ? new Uint8Array(0) : first.value.subarray(0, size), chunks: chunks() };
}

export async function wholeOf(chunks: Chunks): Promise<Bytes> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    if ((length += chunk.length) > LIMITS.wholeFile)
      throw new FileError(
        `It is larger than the limit of ${megabytes(LIMITS.wholeFile)} for its kind. Split it.`,
      );
    parts.push(chunk);
  }
  return concatenate(parts);
}

export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked > LIMITS.file)
    throw new FileError(`It unpacks to more than the limit of ${megabytes(LIMITS.file)}.`);
  if (unpacked > LIMITS.harmless && unpacked > packed * LIMITS.expansion)
    throw new FileError(
      `It unpacks to more than ${LIMITS.expansion} times its size, which is the limit.`,
    );
}
