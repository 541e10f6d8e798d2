import { TextDecoder } from "@exodus/bytes/encoding.js";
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

/** Two Japanese letters together, or one apart from Latin ones: DOS's "ö" and the next letter make one too. */
const JAPANESE =
  /[\p{sc=Hira}\p{sc=Kana}\p{sc=Han}]{2}|(?<![a-z])[\p{sc=Hira}\p{sc=Kana}\p{sc=Han}](?![a-z])/iu;

/** A zip does not say what its names are in, unless that is UTF-8. The format's own default is DOS's. */
function namesOf(entries: FileEntry[], encoding?: string): string[] {
  const decoder = new TextDecoder(encoding ?? "shift_jis");
  const names = entries.map(({ filename, filenameUTF8, rawFilename, extraFieldUnicodePath }) =>
    filenameUTF8 || extraFieldUnicodePath ? filename : decoder.decode(rawFilename),
  );
  const changed = names.filter((name, at) => name !== entries[at].filename);
  const isJapanese =
    changed.some((name) => JAPANESE.test(name)) &&
    !changed.some((name) => /[\ufffd\uff61-\uff9f]/.test(name));
  return isJapanese || (encoding && !/^windows-125[02]$|^iso|^utf|^mac/.test(encoding))
    ? names
    : entries.map(({ filename }) => filename);
}

/** The files in a zip, by path, without system litter. */
export async function zipEntries(zip: Seekable, encoding?: string): Promise<ZipEntry[]> {
  const { Reader, ZipReader } = await import("@zip.js/zip.js");
  const source = Object.assign(new Reader(zip), {
    size: zip.size,
    readUint8Array: (position: number, length: number) =>
      zip.read(position, Math.max(0, Math.min(length, zip.size - position))),
  });
  const found: FileEntry[] = [];
  try {
    // Nothing is unpacked to disk, and in Shift_JIS a backslash may be half of a letter.
    const reader = new ZipReader(source, { useWebWorkers: false, filenameValidation: "tolerant" });
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory) continue;
      if (found.length === LIMITS.files)
        throw new FileError(
          `It holds more than the limit of ${LIMITS.files.toLocaleString("en")} files.`,
        );
      found.push(entry);
    }
  } catch (error) {
    throw damaged("zip file", error);
  }
  const entries = namesOf(found, encoding)
    .map((name, at) => ({
      path: name.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""),
      size: found[at].uncompressedSize,
      open: () => unpack(found[at]),
    }))
    .filter(({ path }) => !isLitter(path));
  checkExpansion(
    zip.size,
    entries.reduce((sum, { size }) => sum + size, 0),
  );
  if (entries.length === 0) throw new FileError("It is a zip file with nothing in it.");
  return entries.sort(byPath);
}
