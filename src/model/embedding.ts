import type { Period } from "../corpus/periods";
import { keyOf } from "../ports/keys";
import { getRecord, putRecord, type Store } from "../ports/store";
import { exactBytes, type RoundedRows, roundedRowsOf, rowsOf } from "./stored-rows";

/** One period's vectors. A word that the period lacks has no row. */
export interface PeriodVectors extends Period {
  /** By row, most frequent first: an index into the embedding's words. */
  words: Int32Array;
  /** By row: uses in this period. Zero where imported vectors do not say. */
  counts: Uint32Array;
  /** By row: 1 if the word is stable between this period and the next. */
  stable: Uint8Array;
  /** Rows × dimensions. Similarity is their plain cosine. */
  vectors: Float32Array;
}

/** A trained or imported model. */
export interface Embedding {
  dimensions: number;
  /** Most frequent first. Holds every word with a vector in some period, and maybe others. */
  words: string[];
  /** Whether vectors of different periods can be compared. */
  aligned: boolean;
  periods: PeriodVectors[];
}

type Header = Omit<Embedding, "periods"> & { periods: Omit<PeriodVectors, "vectors">[] };

/** Stores all but the vectors. */
export function saveWords(store: Store, model: string, embedding: Embedding): Promise<void> {
  const periods = embedding.periods.map((period) => {
    const own: Partial<PeriodVectors> = { ...period };
    delete own.vectors;
    return own;
  });
  return putRecord(store, keyOf("embedding", model), { ...embedding, periods });
}

export async function saveEmbedding(
  store: Store,
  model: string,
  embedding: Embedding,
): Promise<void> {
  for (const [period, { vectors }] of embedding.periods.entries())
    await store.put(keyOf("vectors", model, period), exactBytes(vectors, embedding.dimensions));
  await saveWords(store, model, embedding);
}

/** A loaded period's rows as they are stored. A search needs no more, and its floats are made when first read. */
export const ROUNDED_ROWS = new WeakMap<PeriodVectors, RoundedRows>();

export async function loadEmbedding(store: Store, model: string): Promise<Embedding> {
  const header = await getRecord<Header>(store, keyOf("embedding", model));
  const periods = header.periods.map(async (period, index): Promise<PeriodVectors> => {
    const bytes = await store.get(keyOf("vectors", model, index));
    const rounded = roundedRowsOf(bytes);
    let vectors: Float32Array | undefined;
    const loaded = {
      ...period,
      get vectors() {
        return (vectors ??= rowsOf(bytes));
      },
    };
    if (rounded) ROUNDED_ROWS.set(loaded, rounded);
    return loaded;
  });
  return { ...header, periods: await Promise.all(periods) };
}
