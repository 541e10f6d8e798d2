import type { Store } from "../ports/store";
import type { SourceFile } from "./read/catalogue";
import type { DiskFile, InputFile, ReadDisk } from "./read/input-file";
import { paragraphsOf } from "./read/sources/paragraphs";
import { type Batch, BatchReader } from "./read/sources/read-batch";
import { ChunkReader } from "./text/chunks";
import { TEXT_JOBS, type TextJobs, withChunks } from "./text/jobs";
import {
  BlockEncoder,
  type BlockRanges,
  type EncodedBlock,
  type EncodingRules,
  type WorkerWords,
} from "./words/block-encoder";

export interface CorpusJobs extends TextJobs {
  listZip(zip: InputFile | DiskFile, id: string): Promise<{ path: string; size: number }[]>;
  readBatch(batch: Batch): Promise<SourceFile[]>;
  findParagraphs(part: BlockRanges): Promise<Float64Array[]>;
  startEncoder(rules: EncodingRules): void;
  countBlock(part: BlockRanges, layout?: string): Promise<void>;
  countedWords(): WorkerWords;
  numberWords(ids: Uint32Array, firstUnknown: number): void;
  encodeBlock(part: BlockRanges, key: string): Promise<EncodedBlock>;
  endEncoder(): void;
}

export function corpusJobs(
  store: Store,
  readDisk?: ReadDisk,
  chunks = new ChunkReader(store),
): CorpusJobs {
  const files = new BatchReader(store, readDisk);
  let encoder: BlockEncoder | undefined;
  return {
    listZip: (zip, id) => files.listZip(zip, id),
    readBatch: (batch) => files.read(batch),
    findParagraphs: async (part) => paragraphsOf(await store.get(part.block), part.ranges),
    startEncoder: (rules) => void (encoder = new BlockEncoder(store, rules)),
    countBlock: (part, layout) => encoder!.count(part, layout),
    countedWords: () => encoder!.words(),
    numberWords: (ids, firstUnknown) => encoder!.number(ids, firstUnknown),
    encodeBlock: (part, key) => encoder!.encode(part, key),
    endEncoder: () => void (encoder = undefined),
    ...withChunks(chunks, TEXT_JOBS),
  };
}
