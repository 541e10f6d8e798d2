import { sum } from "simple-statistics";
import { pickRows } from "../../numeric/padded-rows";
import { deriveSeed } from "../../numeric/random";
import { releaseReceived } from "../../ports/release";
import type { Lane, Pool } from "../../ports/pool";
import {
  type Backend,
  matrixOf,
  NEIGHBOURS,
  type RandomStart,
  type RowStart,
  type RowTask,
  type RowTrainer,
  type SkipGramTask,
  type SkipGramTrainer,
  type Weights,
} from "../backend";
import { type TrainingJobs, transferring } from "../jobs";
import { cutEvenly } from "../text";
import { shareSearches } from "./neighbour-search";

type Lanes = Lane<TrainingJobs>[];

/**
 * Workers share no memory. This side only routes buffers between them, without copying.
 * Results depend on `replicas`, which a resumed run keeps, and not on the size of the pool.
 */
export function wasmBackend(pool: Pool<TrainingJobs>, replicas = pool.size): Backend {
  const lanes = Array.from({ length: replicas }, (_, index) => pool.lane(index));
  return {
    name: "wasm",
    description: `WebAssembly SIMD on ${replicas} ${replicas === 1 ? "thread" : "threads"}`,
    replicas,
    skipGram: (task, start, used) => skipGramTrainer(lanes.slice(0, used), task, start),
    rows: (task, start) => rowTrainer(lanes, task, start),
  };
}

function onAll<T>(
  lanes: Lanes,
  job: (lane: Lanes[number], index: number) => Promise<T>,
): Promise<T[]> {
  return Promise.all(lanes.map(job));
}

async function releaseAll(lanes: Lanes): Promise<void> {
  await onAll(lanes, (lane) => lane.releaseTraining());
}

/** What every lane addressed to one. */
function addressedTo<T>(index: number, sent: T[][]): T[] {
  return sent.map((row) => row[index]);
}

async function skipGramTrainer(
  lanes: Lanes,
  task: SkipGramTask,
  start: Weights | RandomStart,
): Promise<SkipGramTrainer> {
  await onAll(lanes, (lane, index) => lane.openReplica(task, start, index, lanes.length));
  return {
    async train(round) {
      const shares = cutEvenly(round.text, lanes.length);
      const trained = await onAll(lanes, (lane, index) =>
        lane.trainReplica({ ...round, text: shares[index], seed: deriveSeed(round.seed, index) }),
      );
      if (lanes.length > 1) {
        const sent = trained.map(({ blocks }) => blocks);
        const merged = await onAll(lanes, (lane, index) => {
          const blocks = addressedTo(index, sent);
          return lane.mergeBlocks(transferring(blocks, blocks));
        });
        await onAll(lanes, (lane, index) => {
          const blocks = addressedTo(index, merged);
          return lane.receiveBlocks(transferring(blocks, blocks));
        });
      }
      return sum(trained.map(({ loss }) => loss)) / lanes.length;
    },
    // After a merge the replicas are alike.
    read: (matrix) => lanes.at(matrix === "words" ? 0 : -1)!.readReplica(matrix),
    release: () => releaseAll(lanes),
  };
}

async function rowTrainer(lanes: Lanes, task: RowTask, start: RowStart): Promise<RowTrainer> {
  const { stride } = task;
  const sizes = task.bags.periods.map(({ words }) => words.length);
  const searches = shareSearches(sizes, lanes.length);
  const wanted = searches.flat().map(({ period }) => period);
  const write = async (all: RowStart): Promise<void> => {
    const writes = task.bags.periods.flatMap(({ words }, period) => {
      const matrix = matrixOf(all, period);
      const places = lanes.map((): number[] => []);
      words.forEach((word, place) => places[word % lanes.length].push(place));
      return lanes.map((lane, index) => {
        const vectors = pickRows(matrix, stride, places[index]);
        return lane.writeShard(period, transferring(vectors, [vectors]));
      });
    });
    await Promise.all(writes);
  };
  await Promise.all([
    onAll(lanes, (lane, index) => lane.openShard(task, index, lanes.length, searches[index])),
    write(start),
  ]);
  return {
    async train(iteration) {
      const totals = await onAll(lanes, (lane) => lane.trainShard(iteration));
      return {
        loss: sum(totals.map(({ loss }) => loss)) / (sum(totals.map(({ pairs }) => pairs)) || 1),
        movement: sum(totals.map(({ movement }) => movement)) / sum(sizes),
      };
    },
    async neighbours(exact) {
      const sent = await onAll(lanes, (lane) => lane.shardUnits(wanted));
      const nearest = sizes.map((rows): Int32Array => new Int32Array(rows * NEIGHBOURS));
      let next = 0;
      await onAll(lanes, async (lane, index) => {
        const parts = searches[index].map(() => addressedTo(next++, sent));
        const found = await lane.findNeighbours(
          transferring(parts, parts.flat().flatMap(Object.values)),
          exact,
        );
        searches[index].forEach(({ period, first, rows, queries }, search) => {
          if (queries === rows) nearest[period] = found[search];
          else nearest[period].set(found[search], first * NEIGHBOURS);
        });
      });
      return nearest;
    },
    async read() {
      const matrices = sizes.map((rows) => new Float32Array(rows * stride));
      await onAll(lanes, async (lane) => {
        // A period at a time, which takes less memory.
        for (const [period, all] of matrices.entries()) {
          const { places, vectors } = await lane.readShard(period);
          places.forEach((place, i) =>
            all.set(vectors.subarray(i * stride, (i + 1) * stride), place * stride),
          );
          releaseReceived(vectors);
        }
      });
      return matrices;
    },
    write,
    release: () => releaseAll(lanes),
  };
}
