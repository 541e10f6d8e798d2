import { InputError } from "../../ports/input-error";
import { isShareable } from "../../ports/keys";
import { isKey, PARTS_IN_FLIGHT, type Store } from "../../ports/store";
import type { OnProgress } from "../../ports/task";
import { FORMAT_VERSION, type Manifest, withoutTexts } from "../manifest";
import { parseManifest, upgrade } from "../migrations/upgrade";
import { CHECKSUMS_ENTRY, MANIFEST_ENTRY } from "./contents";
import { damage, extract, type Parts, readPart } from "./in-place";
import { type ArchiveSource, listEntries } from "./zip-directory";

export function blobSource(name: string, blob: Blob): ArchiveSource {
  return {
    name,
    size: blob.size,
    read: async (position, length) =>
      new Uint8Array(await blob.slice(position, position + length).arrayBuffer()),
  };
}

export interface OpenArchive {
  manifest: Manifest;
  /** That its parts have. */
  version: number;
  parts: Parts;
}

/** Reads a `.wordtide` file's manifest, and finds its parts. With `skipTexts`, only those of a shared copy. */
export async function openArchive(source: ArchiveSource, skipTexts = false): Promise<OpenArchive> {
  const refusal = (reason: string): InputError => new InputError(`${source.name} ${reason}`);
  const entries = await listEntries(source).catch(() => {
    throw refusal("is not a Wordtide study, or is damaged or cut short.");
  });
  if (!entries.has(MANIFEST_ENTRY)) throw refusal("is not a Wordtide study.");
  const missing = (name: string): never => {
    throw damage(source, `its part "${name}" is missing`);
  };
  const textOf = async (name: string): Promise<string> =>
    new TextDecoder().decode(await extract(source, name, entries.get(name) ?? missing(name)));

  // The version comes first: a later format may keep its checksums in another way.
  const header = parseJson(await textOf(MANIFEST_ENTRY));
  if (typeof header?.version === "number" && header.version > FORMAT_VERSION)
    throw refusal(
      `was saved by a newer Wordtide (format ${header.version}; this one reads up to ` +
        `${FORMAT_VERSION}). Update Wordtide to open it.`,
    );

  const parts: Parts = new Map();
  for (const line of (await textOf(CHECKSUMS_ENTRY)).trimEnd().split("\n")) {
    const name = line.slice(66);
    if (name !== MANIFEST_ENTRY && !isKey(name))
      throw damage(source, "its list of checksums is garbled");
    parts.set(name, { ...(entries.get(name) ?? missing(name)), checksum: line.slice(0, 64) });
  }
  for (const name of entries.keys())
    if ((isKey(name) || name === MANIFEST_ENTRY) && !parts.has(name))
      throw damage(source, `its part "${name}" has no checksum`);

  await readPart(source, MANIFEST_ENTRY, parts.get(MANIFEST_ENTRY)!);
  parts.delete(MANIFEST_ENTRY);
  const parsed = parseManifest(header);
  if (!parsed) throw damage(source, `${MANIFEST_ENTRY} does not describe a study`);
  if (!skipTexts) return { ...parsed, parts };
  const shareable = new Map([...parts].filter(([key]) => isShareable(key)));
  return { ...parsed, manifest: withoutTexts(parsed.manifest), parts: shareable };
}

/** Copies a `.wordtide` file into an empty store. The manifest goes last, once every part is checked. */
export async function readArchive(
  source: ArchiveSource,
  store: Store,
  { skipTexts, onProgress }: { skipTexts?: boolean; onProgress?: OnProgress } = {},
): Promise<Manifest> {
  const archive = await openArchive(source, skipTexts);
  let copied = 0;
  const parts = [...archive.parts];
  for (let first = 0; first < parts.length; first += PARTS_IN_FLIGHT) {
    const some = parts.slice(first, first + PARTS_IN_FLIGHT);
    const read = await Promise.all(some.map(([key, part]) => readPart(source, key, part)));
    await Promise.all(some.map(([key], at) => store.put(key, read[at])));
    for (const { length } of read) copied += length;
    onProgress?.({ task: "Opening the study", done: copied / source.size });
  }
  const manifest = await upgrade(store, archive, onProgress);
  await store.writeManifest(manifest);
  return manifest;
}

function parseJson(text: string): { version?: unknown } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
