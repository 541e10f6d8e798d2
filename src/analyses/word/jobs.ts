import type { Store } from "../../ports/store";
import type { ChunkPart } from "../../corpus/text/period-text";
import { type Tally, tallyPeriod } from "./tally";

export interface WordJobs {
  tallyPeriod(parts: ChunkPart[], vocabulary: number): Promise<Tally>;
}

export function wordJobs(store: Store): WordJobs {
  return { tallyPeriod: (parts, vocabulary) => tallyPeriod(store, parts, vocabulary) };
}
