import { type ChangeJobs, changeJobs } from "../analyses/change/jobs";
import { type DatingJobs, datingJobs } from "../analyses/dating/jobs";
import { type EpochJobs, epochJobs } from "../analyses/epochs/jobs";
import { type WordJobs, wordJobs } from "../analyses/word/jobs";
import { type CorpusJobs, corpusJobs } from "../corpus/jobs";
import type { ReadDisk } from "../corpus/read/input-file";
import { ChunkReader } from "../corpus/text/chunks";
import type { Store } from "../ports/store";
import { type TrainingJobs, trainingJobs } from "../training/jobs";

export type Jobs = CorpusJobs & TrainingJobs & WordJobs & ChangeJobs & DatingJobs & EpochJobs;

/** Everything that one worker of the pool can do. */
export function createJobs(store: Store, readDisk?: ReadDisk): Jobs {
  const chunks = new ChunkReader(store);
  return {
    ...corpusJobs(store, readDisk, chunks),
    ...trainingJobs(store),
    ...wordJobs(store),
    ...changeJobs(store),
    ...datingJobs(store),
    ...epochJobs(store),
  };
}
