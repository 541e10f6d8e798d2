// Algorithm 1 as its paper has it, with no pooled start: separate models, and then the constrained
// stages against each period's own frozen context vectors.
import type { Embedding } from "../../src/model/embedding";
import { centred } from "../../src/numeric/padded-rows";
import { deriveSeed } from "../../src/numeric/random";
import type { OpenStudy } from "../../src/study/open-study";
import { setupFor } from "../../src/study/training/planning";
import { unsavedRun } from "../../src/study/training/unsaved-run";
import {
  type Backend,
  type BagTask,
  matrixOf,
  ROW_NOISE,
  type RowStart,
  type RowTask,
  type RowTrainer,
  strideFor,
} from "../../src/training/backend";
import { fitRows } from "../../src/training/fit-rows";
import { embeddingOf } from "../../src/training/run";
import { fitSeparately } from "../../src/training/separate-models";
import { ROW, type Shard } from "../../src/training/shard";
import { noiseTable } from "../../src/training/vocabulary";
import { Kernels } from "../../src/training/wasm/kernels";
import { NeighbourSearch } from "../../src/training/wasm/neighbour-search";
import { ShardTrainer } from "../../src/training/wasm/shard-trainer";

export async function trainLiteral(study: OpenStudy): Promise<Embedding> {
  const setup = await setupFor(study, {});
  const { settings, data } = setup;
  const run = unsavedRun(study, setup, { work: [], label: "", threads: study.pool.size });
  const { models, iterations } = await fitSeparately(run, false);

  const stride = strideFor(settings.dimensions);
  const contexts = new Float32Array(models.reduce((sum, model) => sum + model.contexts.length, 0));
  let first = 0;
  const contextOf = data.rows.map(({ words }, period) => {
    const rowOf = new Int32Array(data.vocabulary.words.length).fill(-1);
    contexts.set(models[period].contexts, first * stride);
    for (const word of words) rowOf[word] = first++;
    return rowOf;
  });
  const noise = new Uint32Array(data.rows.length * ROW_NOISE);
  contextOf.forEach((rowOf, period) => {
    const counts = data.counts[period].map((count, word) => (rowOf[word] < 0 ? 0 : count));
    const table = noiseTable(counts, ROW_NOISE, deriveSeed(settings.seed, period));
    noise.set(
      table.map((word) => Math.max(0, rowOf[word])),
      period * ROW_NOISE,
    );
  });

  const rows: Backend["rows"] = async (task, start) =>
    rowTrainer({ ...task, noise }, await ownContexts(study, task.bags, contextOf), start);
  const centre = new Float32Array(stride);
  const { vectors, stable } = await fitRows(
    { ...run, backend: { ...run.backend, rows } },
    {
      contexts,
      centre,
      constrained: true,
      after: iterations,
      start: (period) => models[period].words,
    },
  );
  return embeddingOf(
    run,
    vectors.map((matrix) => centred(matrix, centre, settings.dimensions)),
    stable,
  );
}

/** All rows as one shard, in which each period's bags name that period's context vectors. */
async function ownContexts(
  { pool }: OpenStudy,
  task: BagTask,
  contextOf: Int32Array[],
): Promise<Shard> {
  let all: Shard | undefined;
  for (const [period, rowOf] of contextOf.entries()) {
    const indexOf = task.subsampler.indexOf.map((word) => (rowOf[word] >= 0 ? word : -1));
    const subsampler = { ...task.subsampler, indexOf };
    const { rows, bags, places } = await pool.lane(0).buildShard({ ...task, subsampler }, 0, 1);
    all ??= { rows, bags, places };
    for (let row = 0; row < rows.length; row += ROW.size) {
      if (rows[row + ROW.period] !== period) continue;
      const [start, length] = [rows[row + ROW.bagStart], rows[row + ROW.bagLength]];
      const bag = bags.subarray(start, start + length);
      all.bags.set(
        bag.map((entry) => entry && (rowOf[entry >> 4] << 4) | (entry & 15)),
        start,
      );
      all.rows[row + ROW.bagLength] = length;
    }
  }
  return all!;
}

/** On this thread, since the workers build their own shards. */
function rowTrainer(task: RowTask, { bags, ...shard }: Shard, start: RowStart): RowTrainer {
  const {
    stride,
    bags: { periods },
  } = task;
  const kernels = new Kernels();
  const trainer = new ShardTrainer(kernels, shard, kernels.place(bags), task);
  const write = (all: RowStart): void =>
    periods.forEach((_, period) => trainer.write(period, matrixOf(all, period)));
  write(start);
  const searches = periods.map(({ words: { length } }, period) => ({
    period,
    rows: length,
    first: 0,
    queries: length,
  }));
  const search = new NeighbourSearch(searches, stride);
  const all = [...periods.keys()];
  return {
    async train(iteration) {
      const { loss, pairs, movement } = trainer.train(iteration);
      return { loss: loss / pairs, movement: movement / shard.places.length };
    },
    neighbours: async (exact) =>
      search.find(
        trainer.units(all).map((part) => [part]),
        exact,
      ),
    read: async () => all.map((period) => trainer.read(period).vectors),
    write: async (all) => write(all),
    release: async () => undefined,
  };
}
