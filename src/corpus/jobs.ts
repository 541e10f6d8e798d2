import type { Store } from "../ports/store";
import type { Chunk } from "./corpus";
import { countChunks, type CountingTask, countSequence } from "./counts";
import type { SourceFile } from "./read/catalogue";
import type { DiskFile, InputFile, ReadDisk } from "./read/input-file";
import { paragraphsOf } from "./read/sources/paragraphs";
import { type Batch, BatchReader } from "./read/sources/read-batch";
import { countNeighbours } from "./word-contexts";
import {
  type BlockRanges,
  type EncodedBlock,
  Tally,
  type TallyRules,
  type WordTallies,
} from "./words/tally";

export interface CorpusJobs {
  listZip(zip: InputFile | DiskFile, id: string): Promise<{ path: string; size: number }[]>;
  readBatch(batch: Batch): Promise<SourceFile[]>;
  findParagraphs(part: BlockRanges): Promise<Float64Array[]>;
  startTally(rules: TallyRules): void;
  tallyBlock(part: BlockRanges): Promise<void>;
  talliedWords(): WordTallies;
  numberWords(ids: Uint32Array, firstUnknown: number): void;
  encodeBlock(part: BlockRanges, key: string): Promise<EncodedBlock>;
  endTally(): void;
  countSequence(chunk: Chunk, words: number[]): Promise<number>;
  countNeighbours(chunks: Chunk[], words: number[]): Promise<Uint32Array>;
  countByPeriod(task: CountingTask): Promise<Uint32Array>;
}

export function corpusJobs(store: Store, readDisk?: ReadDisk): CorpusJobs {
  const files = new BatchReader(store, readDisk);
  let tally: Tally | undefined;
  return {
    listZip: (zip, id) => files.listZip(zip, id),
    readBatch: (batch) => files.read(batch),
    findParagraphs: async (part) => paragraphsOf(await store.get(part.block), part.ranges),
    startTally: (rules) => void (tally = new Tally(store, rules)),
    tallyBlock: (part) => tally!.count(part),
    talliedWords: () => tally!.words(),
    numberWords: (ids, firstUnknown) => tally!.number(ids, firstUnknown),
    encodeBlock: (part, key) => tally!.encode(part, key),
    endTally: () => void (tally = undefined),
    countSequence: (chunk, words) => countSequence(store, chunk, words),
    countNeighbours: (chunks, words) => countNeighbours(store, chunks, words),
    countByPeriod: (task) => countChunks(store, task),
  };
}
