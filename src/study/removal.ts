import { byPath, type SourceFile } from "../corpus/read/catalogue";
import type { Store } from "../ports/store";
import { partsOf } from "./corpus-upkeep";

/** Files that were removed, with their text. It is held in memory, so the store is rid of it at once. */
export interface Removal {
  files: SourceFile[];
  parts: Map<string, Blob>;
}

export async function holdRemoved(store: Store, files: SourceFile[]): Promise<Removal> {
  const parts = new Map<string, Blob>();
  for (const key of partsOf(files)) parts.set(key, new Blob([await store.get(key)]));
  return { files, parts };
}

/** The held files with the removed ones, except where another has since taken one's path. */
export async function restore(
  store: Store,
  held: SourceFile[],
  { files, parts }: Removal,
): Promise<SourceFile[]> {
  for (const [key, part] of parts)
    if (!(await store.has(key))) await store.put(key, new Uint8Array(await part.arrayBuffer()));
  const taken = new Set(held.map(({ path }) => path));
  return [...held, ...files.filter(({ path }) => !taken.has(path))].sort(byPath);
}
