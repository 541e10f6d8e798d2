import { closeSync, openSync, readSync } from "node:fs";
import type { Bytes } from "../../ports/store";

export function readOpenFile(path: string, file: number, position: number, length: number): Bytes {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length;) {
    const read = readSync(file, bytes, at, length - at, position + at);
    if (read === 0) throw new Error(`${path} is shorter than it was.`);
    at += read;
  }
  return bytes;
}

/** Part of a file, for a worker. It blocks, which for many small files is several times as fast. */
export async function readDisk(path: string, position: number, length: number): Promise<Bytes> {
  const file = openSync(path, "r");
  try {
    return readOpenFile(path, file, position, length);
  } finally {
    closeSync(file);
  }
}
