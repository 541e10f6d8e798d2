import { loadFiles, type SourceFile } from "../corpus/read/catalogue";
import { keyOf, type Kind, parseKey, prefixOf } from "../ports/keys";
import type { OpenStudy } from "./open-study";

export async function heldFiles({ manifest, store }: OpenStudy): Promise<SourceFile[]> {
  const { catalogue } = manifest.collection;
  return catalogue ? loadFiles(store, catalogue) : [];
}

/** The keys of the parts that hold these files' text and bytes. */
export function partsOf(files: SourceFile[]): Set<string> {
  const keys = new Set<string>();
  for (const { texts, original } of files) {
    for (const block of texts.blocks) keys.add(block);
    for (const key of original?.keys ?? []) keys.add(key);
  }
  return keys;
}

/** Deletes what neither the collection nor a model needs. `files` are those that the manifest names. */
export async function sweep(study: OpenStudy, files: SourceFile[]): Promise<void> {
  const { store } = study;
  const ownersOf = async (kind: Kind): Promise<Set<string>> =>
    new Set((await store.list(prefixOf(kind))).flatMap(({ key }) => parseKey(key)?.names[0] ?? []));
  const corpora = await ownersOf("index");
  const { collection, corpus, models } = study.manifest;
  const kept = new Set([corpus, ...models.map(({ training }) => training?.corpus)]);
  const needed = new Set<string>();
  for (const id of corpora) {
    if (kept.has(id)) for (const { block } of (await study.corpus(id)).chunks) needed.add(block);
    else await study.discard("corpus", id);
  }
  for (const id of await ownersOf("files"))
    if (id !== collection.catalogue)
      for (const kind of ["files", "report"] as const) await store.remove(keyOf(kind, id));

  for (const key of partsOf(files)) needed.add(key);
  // A whole reading, or a whole batch, goes in one step where it can.
  const foldersOf = (key: string): string[] =>
    [3, 4].map((depth) => `${key.split("/", depth).join("/")}/`);
  const inUse = new Set([...needed].flatMap(foldersOf));
  const unneeded = (await store.list(prefixOf("text")))
    .filter(({ key }) => !needed.has(key))
    .map(({ key }) => foldersOf(key).find((folder) => !inUse.has(folder)) ?? key);
  for (const prefix of new Set(unneeded)) await store.remove(prefix);
}

/** To be called when a model has gone: its corpus, and the texts of removed files, may go too. */
export function tidyCorpora(study: OpenStudy): Promise<void> {
  return study.amending(async () =>
    sweep(study, study.manifest.hasTexts ? await heldFiles(study) : []),
  );
}
