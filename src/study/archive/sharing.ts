import type { CorpusIndex } from "../../corpus/corpus-index";
import { parseKey } from "../../ports/keys";
import { type Bytes, encodeRecord, getRecord, type Store } from "../../ports/store";
import type { Manifest } from "../manifest";

/** A model that is still to be trained goes too, since it could never be finished. */
export function withoutTexts(manifest: Manifest): Manifest {
  return { ...manifest, hasTexts: false, models: manifest.models.filter(({ ready }) => ready) };
}

/** A shareable part as it goes into a shared copy. */
export async function sharedPart(store: Store, manifest: Manifest, key: string): Promise<Bytes> {
  if (parseKey(key)?.kind !== "index") return store.get(key);
  const corpus = await getRecord<CorpusIndex>(store, key);
  // A table's other columns may hold text too, so only those that choose documents are kept.
  const divisions = [
    manifest.division,
    ...manifest.models.map(({ training }) => training?.division),
  ];
  const needed = new Set(divisions.flatMap((division) => Object.keys(division?.filters ?? {})));
  const documents = corpus.documents.map((document) => ({
    ...document,
    facets: Object.fromEntries(
      Object.entries(document.facets).filter(([name]) => needed.has(name)),
    ),
  }));
  return encodeRecord({ ...corpus, documents, chunks: [] });
}
