import type { FileEntry } from "@zip.js/zip.js";
import { LIMITS } from "../../limits";
import { byPath } from "../catalogue";
import { checkExpansion, type Chunks, type Seekable, streamChunks } from "./chunks";
import { isLitter } from "./paths";
import { damaged, FileError } from "./problem";

export interface ZipEntry {
  path: string;
  size: number;
  open(): Chunks;
}

async function* unpack(entry: FileEntry): AsyncGenerator<Uint8Array> {
  if (entry.encrypted) throw new FileError("It is encrypted. Unpack it with its password first.");
  checkExpansion(entry.compressedSize, entry.uncompressedSize);
  let fail: (error: unknown) => void = () => undefined;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  const written = entry.getData(writable, { checkSignature: true });
  written.catch(fail);
  let size = 0;
  try {
    for await (const chunk of streamChunks(readable)) {
      if ((size += chunk.length) > entry.uncompressedSize) throw new Error("its size is misstated");
      yield chunk;
    }
    await written;
  } catch (error) {
    throw damaged("part of a zip file", error);
  }
}

/** The files in a zip, by path, without system litter. */
export async function zipEntries(zip: Seekable): Promise<ZipEntry[]> {
  const { Reader, ZipReader } = await import("@zip.js/zip.js");
  const source = Object.assign(new Reader(zip), {
    size: zip.size,
    readUint8Array: (position: number, length: number) =>
      zip.read(position, Math.max(0, Math.min(length, zip.size - position))),
  });
  const entries: ZipEntry[] = [];
  let unpacked = 0;
  try {
    const reader = new ZipReader(source, { useWebWorkers: false });
    for await (const entry of reader.getEntriesGenerator()) {
      const path = entry.filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
      if (entry.directory || isLitter(path)) continue;
      if (entries.length === LIMITS.files)
        throw new FileError(
          `It holds more than the limit of ${LIMITS.files.toLocaleString("en")} files.`,
        );
      unpacked += entry.uncompressedSize;
      entries.push({ path, size: entry.uncompressedSize, open: () => unpack(entry) });
    }
  } catch (error) {
    throw damaged("zip file", error);
  }
  checkExpansion(zip.size, unpacked);
  if (entries.length === 0) throw new FileError("It is a zip file with nothing in it.");
  return entries.sort(byPath);
}
