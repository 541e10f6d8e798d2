import { BREAK } from "../corpus/corpus";
import { type Contexts, passageOf } from "../corpus/text/contexts";
import { placesOf } from "../numeric/indices";
import { centred } from "../numeric/padded-rows";
import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, strideFor, type Weights } from "./backend";
import { centreOf, pooledStart } from "./pooled-start";
import { rateScalesOf, rowSchedule, usesKeptFor } from "./schedule";
import type { Settings } from "./settings";
import type { TrainingSet } from "./training-set";
import { noiseTable, subsamplerFor } from "./vocabulary";
import { ShardTrainer } from "./wasm/shard-trainer";

/** Training drops frequent and rare words before it counts its window, which so reaches further. */
export const WINDOWS_TAKEN = 3;

/** Some uses to train one vector on, in place of a period's text. */
export interface Sample {
  period: number;
  /** Their places among the contexts. */
  uses: number[];
  /** How many uses they stand for. */
  count: number;
}

export interface Refit {
  contexts: Contexts;
  samples: Sample[];
  /** The corpus's id of the word that they are uses of. Absent for what has no pooled vector. */
  word?: number;
}

/** Trains vectors as the model trained its rows, with no constraint, against its frozen contexts. */
export class Refitter {
  private readonly centre: Float32Array;

  constructor(
    private readonly data: TrainingSet,
    private readonly pooled: Weights,
    private readonly settings: Settings,
  ) {
    this.centre = centreOf(data, pooled, strideFor(settings.dimensions));
  }

  /** A vector for each sample, in the model's space. */
  async refit({ contexts, samples, word }: Refit): Promise<Float32Array[]> {
    const { data, centre } = this;
    const index = data.vocabulary.words.indexOf(word ?? -1);
    const words = new Int32Array(samples.length).fill(Math.max(0, index));
    const counts = Uint32Array.from(samples, ({ count }) => count);
    const all = { words, counts: Uint32Array.of(counts.reduce((sum, count) => sum + count, 0)) };
    const scales = rateScalesOf({ words, counts }, index < 0 ? all : data.vocabulary);
    const pooled =
      index < 0 ? { ...this.pooled, words: await this.pool(contexts, samples) } : this.pooled;
    const start = pooledStart(pooled, centre, words, scales);
    const rows = samples.map(({ period, uses }) => ({ uses, noise: data.counts[period] }));
    const vectors = await this.train(contexts, rows, start, scales);
    return vectors.map((vector) => centred(vector, centre, this.settings.dimensions));
  }

  /** What the pooled stage would have made of the uses of all periods. */
  private async pool(contexts: Contexts, samples: Sample[]): Promise<Float32Array> {
    const share = Math.min(...samples.map(({ uses, count }) => uses.length / count));
    const uses = samples.flatMap(({ uses, count }) => uses.slice(0, Math.ceil(count * share)));
    const rows = [{ uses, noise: this.data.vocabulary.counts }];
    return (await this.train(contexts, rows, this.centre, Float32Array.of(1)))[0];
  }

  private async train(
    contexts: Contexts,
    rows: { uses: number[]; noise: Uint32Array }[],
    start: Float32Array,
    scales: Float32Array,
  ): Promise<Float32Array[]> {
    const { data, settings, centre } = this;
    const { window, seed, negatives } = settings;
    // The uses stand as one more word, which is never a context, and each row as a period.
    const { words, counts } = data.vocabulary;
    const spare = words.reduce((a, b) => Math.max(a, b)) + 1;
    const keep = new Uint32Array(counts.length + 1);
    keep.set(subsamplerFor(data.vocabulary, settings.subsampling).keep);
    const subsampler = { indexOf: placesOf([...words, spare]), keep };
    const known = { ...contexts, words: contexts.words.map((id) => (id === spare ? id + 1 : id)) };
    const texts = rows.map(({ uses }) =>
      Uint32Array.from(uses.flatMap((use) => [...passageOf(known, use, spare), BREAK])),
    );
    const bags = {
      text: texts.map(({ length }, row) => ({
        key: String(row),
        ranges: Uint32Array.of(0, length, row),
        tokens: length,
      })),
      periods: rows.map(({ uses }) => ({
        words: Int32Array.of(words.length),
        counts: Uint32Array.of(uses.length),
      })),
      ...{ subsampler, window, seed, usesKept: usesKeptFor(data.rows, window) },
    };
    const tables = new Map<Uint32Array, Uint32Array>();
    const noise = new Uint32Array(rows.length * ROW_NOISE);
    rows.forEach(({ noise: counts }, row) => {
      if (!tables.has(counts)) tables.set(counts, noiseTable(counts, ROW_NOISE, seed));
      noise.set(tables.get(counts)!, row * ROW_NOISE);
    });
    const trainer = await ShardTrainer.create(
      async (key) => texts[Number(key)],
      { bags, stride: centre.length, negatives, contexts: this.pooled.contexts, noise, centre },
      start,
      0,
      1,
    );
    const rateScales = rows.map((_, row) => scales.subarray(row, row + 1));
    rowSchedule(settings).forEach(({ budget }, iteration) =>
      trainer.train({
        seed: deriveSeed(seed, iteration),
        budget,
        rateScales,
        constraint: "none",
        tieWeight: 0,
        stable: [],
      }),
    );
    return rows.map((_, row) => trainer.read(row).vectors);
  }
}
