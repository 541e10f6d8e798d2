import { transfer } from "comlink";
import { ChunkReader } from "../corpus/text/chunks";
import { roundedBytes } from "../model/stored-rows";
import { countGarbage, release, releaseReceived } from "../ports/release";
import type { Store } from "../ports/store";
import type {
  BagTask,
  RandomStart,
  Round,
  RowIteration,
  RowTask,
  SkipGramTask,
  Weights,
} from "./backend";
import { weightsOf } from "./random-weights";
import { buildShard, type Shard } from "./shard";
import { findStableWords } from "./stable-words";
import { type ReadTokens, sampleText, type Subsampler, type TextSlice } from "./text";
import { NeighbourSearch, type Search, type UnitRows } from "./wasm/neighbour-search";
import { Replica, type WeightBlock } from "./wasm/replica";
import { type ShardTotals, ShardTrainer } from "./wasm/shard-trainer";

/** A worker holds one replica or one shard at a time, until `releaseTraining`. */
export interface TrainingJobs {
  sampleText(
    slices: TextSlice[],
    subsampler: Subsampler,
    seed: number,
  ): Promise<Uint32Array<ArrayBuffer>>;
  buildShard(task: BagTask, index: number, count: number): Promise<Shard>;

  openReplica(task: SkipGramTask, start: Weights | RandomStart, index: number, count: number): void;
  trainReplica(round: Round): Promise<{ loss: number; blocks: WeightBlock[] }>;
  mergeBlocks(blocks: WeightBlock[]): WeightBlock[];
  receiveBlocks(blocks: WeightBlock[]): void;
  readReplica(matrix: keyof Weights): Float32Array;

  openShard(task: RowTask, index: number, count: number, searches: Search[]): Promise<void>;
  trainShard(iteration: RowIteration): ShardTotals;
  shardUnits(periods: number[]): UnitRows[];
  findNeighbours(parts: UnitRows[][], exact: boolean): Int32Array[];
  findStableWords: typeof findStableWords;
  readShard(period: number): ReturnType<ShardTrainer["read"]>;
  writeShard(period: number, vectors: Float32Array): Promise<void>;

  releaseTraining(): void;
  storeRounded(key: string, rows: Float32Array, width: number): Promise<void>;
}

/** Marks the arrays in a message to be moved between threads rather than copied. */
export function transferring<T>(message: T, arrays: ArrayBufferView[]): T {
  return transfer(
    message,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

/** A small corpus is read again in every round, so this much of it stays in memory. */
const KEPT_BYTES = 48 << 20;

export function trainingJobs(store: Store, chunks = new ChunkReader(store)): TrainingJobs {
  let held: {
    replica?: Replica;
    subsampler?: Subsampler;
    opening?: Promise<ShardTrainer>;
    shard?: ShardTrainer;
    finder?: NeighbourSearch;
  } = {};
  const read: ReadTokens = (key) => chunks.tokens(key);
  const readCached: ReadTokens = (key) => (chunks.keep(KEPT_BYTES), read(key));

  return {
    async sampleText(slices, subsampler, seed) {
      const sample = await sampleText(readCached, slices, subsampler, seed);
      return transferring(sample, [sample]);
    },
    async buildShard(task, index, count) {
      const shard = await buildShard(read, task, index, count);
      return transferring(shard, Object.values(shard));
    },

    openReplica(task, start, index, count) {
      // What was kept for looking words up would crowd the model.
      chunks.forget();
      const weights = weightsOf(start);
      held = { replica: new Replica(task, weights, index, count), subsampler: task.subsampler };
      releaseReceived(weights.words, weights.contexts, task.noise);
    },
    async trainReplica(round) {
      const text = await sampleText(readCached, round.text, held.subsampler!, round.seed);
      const loss = held.replica!.train(text, round);
      release(text);
      const blocks = held.replica!.send();
      return transferring({ loss, blocks }, blocks);
    },
    mergeBlocks: (blocks) => transferring(held.replica!.merge(blocks), blocks),
    receiveBlocks: (blocks) => held.replica!.receive(blocks),
    readReplica(matrix) {
      const weights = held.replica!.read(matrix);
      return transferring(weights, [weights]);
    },

    async openShard(task, index, count, searches) {
      const own: typeof held = (held = { opening: ShardTrainer.create(read, task, index, count) });
      own.shard = await own.opening;
      releaseReceived(task.contexts, task.noise);
      own.finder = new NeighbourSearch(searches, task.stride);
    },
    trainShard: (iteration) => held.shard!.train(iteration),
    shardUnits(periods) {
      const parts = held.shard!.units(periods);
      return transferring(parts, parts.flatMap(Object.values));
    },
    findNeighbours(parts, exact) {
      const nearest = held.finder!.find(parts, exact);
      releaseReceived(...parts.flat().map(({ units }) => units));
      return transferring(nearest, nearest);
    },
    findStableWords,
    readShard(period) {
      const part = held.shard!.read(period);
      return transferring(part, Object.values(part));
    },
    async writeShard(period, vectors) {
      (await held.opening!).write(period, vectors);
      releaseReceived(vectors);
    },

    releaseTraining() {
      held = {};
      chunks.forget();
      countGarbage(Infinity);
    },
    storeRounded(key, rows, width) {
      const bytes = roundedBytes(rows, width);
      releaseReceived(rows);
      return store.put(key, bytes);
    },
  };
}
