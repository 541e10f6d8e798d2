import { keyOf } from "../ports/keys";
import { bytesOf, getRecord, putRecord, type Store } from "../ports/store";
import type { Weights } from "./backend";

/** The model of all periods together, by model word and with padded rows. */
export interface PooledModel extends Weights {
  /** By row: the word's id in the corpus. */
  vocabulary: Int32Array;
}

export async function savePooled(store: Store, model: string, pooled: PooledModel): Promise<void> {
  await store.put(keyOf("pooled", model, "words"), bytesOf(pooled.words));
  await store.put(keyOf("pooled", model, "contexts"), bytesOf(pooled.contexts));
  await putRecord(store, keyOf("pooled", model, "vocabulary"), pooled.vocabulary);
}

export async function loadPooled(store: Store, model: string): Promise<PooledModel | undefined> {
  if (!(await store.has(keyOf("pooled", model, "vocabulary")))) return;
  const matrix = async (part: string): Promise<Float32Array> =>
    new Float32Array((await store.get(keyOf("pooled", model, part))).buffer);
  return {
    words: await matrix("words"),
    contexts: await matrix("contexts"),
    vocabulary: await getRecord<Int32Array>(store, keyOf("pooled", model, "vocabulary")),
  };
}
