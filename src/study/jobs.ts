import { CHANGE_JOBS, type ChangeJobs } from "../analyses/change/jobs";
import { type EncoderJobs, encoderJobs } from "../analyses/contexts/encoder/jobs";
import { DATING_JOBS, DATING_SCANS, type DatingJobs } from "../analyses/dating/jobs";
import { EPOCH_JOBS, type EpochJobs } from "../analyses/epochs/jobs";
import { SCAN_JOBS, type ScanJobs } from "../analyses/senses/scan/jobs";
import { type CorpusJobs, corpusJobs } from "../corpus/jobs";
import type { ReadDisk } from "../corpus/read/input-file";
import type { Decompress } from "../corpus/read/sources/gzip";
import { ChunkReader } from "../corpus/text/chunks";
import { withChunks } from "../corpus/text/jobs";
import { packing } from "../ports/packing";
import type { Store } from "../ports/store";
import { type MatrixJobs, matrixJobs } from "../training/cooccurrence/jobs";
import { type TrainingJobs, trainingJobs } from "../training/jobs";

export type Jobs = CorpusJobs &
  TrainingJobs &
  MatrixJobs &
  ChangeJobs &
  DatingJobs &
  ScanJobs &
  EpochJobs &
  EncoderJobs;

/** Everything that one worker of the pool can do. */
export function createJobs(packed: Store, readDisk?: ReadDisk, decompress?: Decompress): Jobs {
  const store = packing(packed);
  const chunks = new ChunkReader(store);
  return {
    ...corpusJobs(store, readDisk, chunks, decompress),
    ...trainingJobs(store, chunks),
    ...matrixJobs((key) => chunks.tokens(key)),
    ...withChunks(chunks, CHANGE_JOBS),
    ...withChunks(chunks, DATING_SCANS),
    ...DATING_JOBS,
    ...EPOCH_JOBS,
    ...SCAN_JOBS,
    ...encoderJobs(),
  };
}
