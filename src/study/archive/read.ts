import type { FileEntry } from "@zip.js/zip.js";
import { InputError } from "../../ports/input-error";
import { isShareable } from "../../ports/keys";
import { type Bytes, isKey, type Store } from "../../ports/store";
import type { OnProgress } from "../../ports/task";
import { FORMAT_VERSION, type Manifest, withoutTexts } from "../manifest";
import { parseManifest, upgrade } from "../migrations/upgrade";
import { CHECKSUMS_ENTRY, MANIFEST_ENTRY, sha256 } from "./contents";

export interface ArchiveSource {
  name: string;
  size: number;
  read(position: number, length: number): Promise<Uint8Array>;
}

export function blobSource(name: string, blob: Blob): ArchiveSource {
  return {
    name,
    size: blob.size,
    read: async (position, length) =>
      new Uint8Array(await blob.slice(position, position + length).arrayBuffer()),
  };
}

const MAX_PART_BYTES = 2 ** 31 - 1;

/** Copies a `.wordtide` file into an empty store. The manifest goes last, once every part is checked. */
export async function readArchive(
  source: ArchiveSource,
  store: Store,
  { skipTexts, onProgress }: { skipTexts?: boolean; onProgress?: OnProgress } = {},
): Promise<Manifest> {
  const refusal = (reason: string): InputError => new InputError(`${source.name} ${reason}`);
  const damage = (reason: string): InputError => refusal(`is damaged: ${reason}.`);

  const entries = await listEntries(source).catch(() => {
    throw refusal("is not a Wordtide study, or is damaged or cut short.");
  });
  if (!entries.has(MANIFEST_ENTRY)) throw refusal("is not a Wordtide study.");

  async function extract(name: string): Promise<Bytes> {
    const entry = entries.get(name);
    if (!entry) throw damage(`its part "${name}" is missing`);
    if (entry.uncompressedSize > MAX_PART_BYTES) throw damage(`its part "${name}" is over 2 GB`);
    const buffer = await entry.arrayBuffer().catch(() => {
      throw damage(`its part "${name}" cannot be read`);
    });
    return new Uint8Array(buffer);
  }

  // The version comes first: a later format may keep its checksums in another way.
  const decoder = new TextDecoder();
  const header = parseJson(decoder.decode(await extract(MANIFEST_ENTRY)));
  if (typeof header?.version === "number" && header.version > FORMAT_VERSION)
    throw refusal(
      `was saved by a newer Wordtide (format ${header.version}; this one reads up to ` +
        `${FORMAT_VERSION}). Update Wordtide to open it.`,
    );

  const lines = decoder.decode(await extract(CHECKSUMS_ENTRY)).trimEnd();
  const checksums = new Map(lines.split("\n").map((line) => [line.slice(66), line.slice(0, 64)]));
  async function verified(name: string): Promise<Bytes> {
    const bytes = await extract(name);
    if ((await sha256(bytes)) !== checksums.get(name))
      throw damage(`its part "${name}" does not match its checksum`);
    return bytes;
  }

  await verified(MANIFEST_ENTRY);
  const parsed = parseManifest(header);
  if (!parsed) throw damage(`${MANIFEST_ENTRY} does not describe a study`);
  const unlisted = [...entries.keys()].find((name) => isKey(name) && !checksums.has(name));
  if (unlisted) throw damage(`its part "${unlisted}" has no checksum`);

  const keys = [...checksums.keys()].filter((name) => name !== MANIFEST_ENTRY);
  if (!keys.every(isKey)) throw damage("its list of checksums is garbled");
  let copied = 0;
  for (const key of skipTexts ? keys.filter(isShareable) : keys) {
    const bytes = await verified(key);
    await store.put(key, bytes);
    copied += bytes.length;
    onProgress?.({ task: "Opening the study", done: Math.min(1, copied / source.size) });
  }
  if (skipTexts) parsed.manifest = withoutTexts(parsed.manifest);
  const manifest = await upgrade(store, parsed, onProgress);
  await store.writeManifest(manifest);
  return manifest;
}

async function listEntries(source: ArchiveSource): Promise<Map<string, FileEntry>> {
  const { Reader, ZipReader } = await import("@zip.js/zip.js");
  const reader = Object.assign(new Reader(source), {
    size: source.size,
    readUint8Array: source.read,
  });
  const entries = await new ZipReader(reader, { useWebWorkers: false }).getEntries();
  return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])));
}

function parseJson(text: string): { version?: unknown } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
