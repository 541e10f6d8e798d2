import type { Period } from "../corpus/periods";
import type { Embedding } from "../model/embedding";
import { alignPeriods } from "../model/procrustes";
import { centred } from "../numeric/padded-rows";
import type { FittedRows } from "./fit-rows";
import { fit } from "./methods";
import type { PooledModel } from "./pooled-model";
import type { Run } from "./run";

export interface Trained {
  embedding: Embedding;
  pooled?: PooledModel;
  ending: FittedRows["ending"];
}

/** `spellings` are the corpus's words, by id. */
export async function train(
  run: Run,
  spellings: readonly string[],
  periods: readonly Period[],
): Promise<Trained> {
  const { method, dimensions } = run.settings;
  const { vocabulary, rows } = run.material;
  const { vectors, stable, centre, pooled, ending } = await fit(run);
  const embedding: Embedding = {
    dimensions,
    words: Array.from(vocabulary.words, (word) => spellings[word]),
    aligned: method !== "independent",
    periods: periods.map((period, index) => ({
      ...period,
      ...rows[index],
      stable: stable[index],
      vectors: centred(vectors[index], centre, dimensions),
    })),
  };
  return {
    embedding: method === "align" ? alignPeriods(embedding) : embedding,
    pooled: pooled && { ...pooled, vocabulary: vocabulary.words },
    ending,
  };
}
