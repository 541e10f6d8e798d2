import { transfer } from "comlink";
import { readTokens } from "../corpus/text/chunks";
import type { Store } from "../ports/store";
import type { BagTask, Round, RowIteration, RowTask, SkipGramTask, Weights } from "./backend";
import { buildShard, type Shard } from "./shard";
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

  openReplica(task: SkipGramTask, start: Weights, index: number, count: number): void;
  trainReplica(round: Round): Promise<{ loss: number; blocks: WeightBlock[] }>;
  mergeBlocks(blocks: WeightBlock[]): WeightBlock[];
  receiveBlocks(blocks: WeightBlock[]): void;
  readReplica(): Weights;

  openShard(task: RowTask, index: number, count: number, searches: Search[]): Promise<void>;
  trainShard(iteration: RowIteration): ShardTotals;
  shardUnits(periods: number[]): UnitRows[];
  findNeighbours(parts: UnitRows[][], exact: boolean): Int32Array[];
  readShard(period: number): ReturnType<ShardTrainer["read"]>;
  writeShard(period: number, vectors: Float32Array): Promise<void>;

  releaseTraining(): void;
}

/** Marks the arrays in a message to be moved between threads rather than copied. */
export function transferring<T>(message: T, arrays: ArrayBufferView[]): T {
  return transfer(
    message,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

/** A small corpus is read again in every round, so this many of its tokens stay in memory. */
const CACHED_TOKENS = 12e6;

export function trainingJobs(store: Store): TrainingJobs {
  let held: {
    replica?: Replica;
    subsampler?: Subsampler;
    opening?: Promise<ShardTrainer>;
    shard?: ShardTrainer;
    finder?: NeighbourSearch;
  } = {};
  const cache = new Map<string, Uint32Array>();
  let cached = 0;
  const read: ReadTokens = (key) => readTokens(store, key);
  const readCached: ReadTokens = async (key) => {
    const tokens = cache.get(key) ?? (await read(key));
    if (!cache.has(key) && (cached += tokens.length) <= CACHED_TOKENS) cache.set(key, tokens);
    return tokens;
  };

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
      held = { replica: new Replica(task, start, index, count), subsampler: task.subsampler };
    },
    async trainReplica(round) {
      const loss = held.replica!.train(
        await sampleText(readCached, round.text, held.subsampler!, round.seed),
        round,
      );
      const blocks = held.replica!.send();
      return transferring({ loss, blocks }, blocks);
    },
    mergeBlocks: (blocks) => transferring(held.replica!.merge(blocks), blocks),
    receiveBlocks: (blocks) => held.replica!.receive(blocks),
    readReplica() {
      const weights = held.replica!.read();
      return transferring(weights, Object.values(weights));
    },

    async openShard(task, index, count, searches) {
      const own: typeof held = (held = { opening: ShardTrainer.create(read, task, index, count) });
      own.shard = await own.opening;
      own.finder = new NeighbourSearch(searches, task.stride);
    },
    trainShard: (iteration) => held.shard!.train(iteration),
    shardUnits(periods) {
      const parts = held.shard!.units(periods);
      return transferring(parts, parts.flatMap(Object.values));
    },
    findNeighbours(parts, exact) {
      const nearest = held.finder!.find(parts, exact);
      return transferring(nearest, nearest);
    },
    readShard(period) {
      const part = held.shard!.read(period);
      return transferring(part, Object.values(part));
    },
    writeShard: async (period, vectors) => (await held.opening!).write(period, vectors),

    releaseTraining() {
      held = {};
      cache.clear();
      cached = 0;
    },
  };
}
