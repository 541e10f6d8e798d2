import { type Chunks, concatenate } from "../../corpus/read/sources/chunks";

/** Reads a stream by records, of which only one is held at a time. */
export class ByteReader {
  private held: Uint8Array = new Uint8Array(0);

  constructor(private readonly chunks: AsyncIterator<Uint8Array>) {}

  /** The next bytes, left unread. Fewer than asked for only at the end. */
  async peek(length: number): Promise<Uint8Array> {
    while (this.held.length < length && (await this.extend()));
    return this.held.subarray(0, length);
  }

  async take(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    this.held = this.held.subarray(bytes.length);
    return bytes;
  }

  /** The bytes up to and with the next `delimiter`, or `limit` bytes if it does not come by then. */
  async through(delimiter: number, limit: number): Promise<Uint8Array> {
    let at = this.held.indexOf(delimiter);
    while (at < 0 && this.held.length < limit && (await this.extend()))
      at = this.held.indexOf(delimiter);
    return this.take(at < 0 ? limit : Math.min(at + 1, limit));
  }

  private async extend(): Promise<boolean> {
    const next = await this.chunks.next();
    if (next.done) return false;
    this.held = concatenate([this.held, next.value]);
    return true;
  }
}

/** Lets go of the stream afterwards, even if `read` stops short of its end. */
export async function withReader<T>(
  chunks: Chunks,
  read: (reader: ByteReader) => Promise<T>,
): Promise<T> {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    return await read(new ByteReader(iterator));
  } finally {
    await iterator.return?.();
  }
}
