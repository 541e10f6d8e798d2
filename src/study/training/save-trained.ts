import { saveWords } from "../../model/embedding";
import { keyOf } from "../../ports/keys";
import { mapOnPool } from "../../ports/pool";
import { putRecord } from "../../ports/store";
import { transferring } from "../../training/jobs";
import type { Trained } from "../../training/methods/method";
import type { OpenStudy } from "../open-study";

/** Stores a run's result. The workers round its matrices, which this thread gives up. */
export async function saveTrained(
  { store, pool }: OpenStudy,
  model: string,
  { embedding, pooled }: Trained,
  threads: number,
): Promise<void> {
  const matrices = embedding.periods.map(({ vectors }, period) => ({
    key: keyOf("vectors", model, period),
    rows: vectors,
    width: embedding.dimensions,
  }));
  if (pooled) {
    const width = pooled.words.length / pooled.vocabulary.length;
    for (const part of ["words", "contexts"] as const)
      matrices.unshift({ key: keyOf("pooled", model, part), rows: pooled[part], width });
  }
  await Promise.all([
    mapOnPool({ ...pool, size: threads }, matrices, (lane, { key, rows, width }) =>
      lane.storeRounded(key, transferring(rows, [rows]), width),
    ),
    saveWords(store, model, embedding),
    pooled && putRecord(store, keyOf("pooled", model, "vocabulary"), pooled.vocabulary),
  ]);
}
