import type { Store } from "../../ports/store";
import type { DatedCorpus } from "./calendar";
import { growForest } from "./forest";
import { type FrequencyModel, learnFrequencies } from "./frequency-dater";

export interface DatingJobs {
  learnFrequencies(texts: DatedCorpus): Promise<FrequencyModel>;
  growForest: typeof growForest;
}

export function datingJobs(store: Store): DatingJobs {
  return { learnFrequencies: (texts) => learnFrequencies(store, texts), growForest };
}
