import { putRecord, type Store } from "../ports/store";
import type { SourceFile } from "./read/catalogue";
import type { ReadDisk } from "./read/input-file";
import type { Decompress } from "./read/sources/gzip";
import { paragraphsOf } from "./read/sources/paragraphs";
import { type Batch, BatchReader, type OpenZip } from "./read/sources/read-batch";
import { ChunkReader } from "./text/chunks";
import { TEXT_JOBS, type TextJobs, withChunks } from "./text/jobs";
import {
  BlockEncoder,
  type BlockRanges,
  type EncodedBlock,
  type EncodingRules,
  type Numbering,
  type WorkerWords,
} from "./words/block-encoder";

export interface CorpusJobs extends TextJobs {
  listZip(zip: OpenZip): Promise<{ path: string; size: number }[]>;
  readBatch(batch: Batch): Promise<SourceFile[]>;
  findParagraphs(part: BlockRanges): Promise<Float64Array[]>;
  startEncoder(rules: EncodingRules): void;
  countBlock(part: BlockRanges): Promise<void>;
  countedWords(): WorkerWords;
  numberWords(numbering: Numbering): void;
  encodeBlock(part: BlockRanges, keys: { chunk: string; layout: string }): Promise<EncodedBlock>;
  endEncoder(): void;
  putRecord(key: string, value: unknown): Promise<void>;
}

export function corpusJobs(
  store: Store,
  readDisk?: ReadDisk,
  chunks = new ChunkReader(store),
  decompress?: Decompress,
): CorpusJobs {
  const files = new BatchReader(store, readDisk, decompress);
  let encoder: BlockEncoder | undefined;
  return {
    listZip: (zip) => files.listZip(zip),
    readBatch: (batch) => files.read(batch),
    findParagraphs: async (part) => paragraphsOf(await store.get(part.block), part.ranges),
    startEncoder(rules) {
      encoder?.release();
      encoder = new BlockEncoder(store, rules);
    },
    countBlock: (part) => encoder!.count(part),
    countedWords: () => encoder!.words(),
    numberWords: (numbering) => encoder!.number(numbering),
    encodeBlock: (part, keys) => encoder!.encode(part, keys),
    endEncoder() {
      encoder?.release();
      encoder = undefined;
    },
    putRecord: (key, value) => putRecord(store, key, value),
    ...withChunks(chunks, TEXT_JOBS),
  };
}
