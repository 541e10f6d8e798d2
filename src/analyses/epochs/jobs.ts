import type { Store } from "../../ports/store";
import { analyse } from "./analysis";
import { type Tally, tallyTerms } from "./count-terms";
import { type EmotionTally, type EmotionTerm, tallyEmotions } from "./emotions/count-emotions";
import type { PiecedChunk } from "./pieces";
import type { Term } from "./terms";

export interface EpochJobs {
  tallyTerms(chunks: PiecedChunk[], terms: number[][], isStopWord: Uint8Array): Promise<Tally[]>;
  tallyEmotions(
    chunks: PiecedChunk[],
    entries: EmotionTerm[],
    near?: Term[],
  ): Promise<EmotionTally>;
  analyseEpochs: typeof analyse;
}

export function epochJobs(store: Store): EpochJobs {
  return {
    tallyTerms: (...args) => tallyTerms(store, ...args),
    tallyEmotions: (...args) => tallyEmotions(store, ...args),
    analyseEpochs: analyse,
  };
}
