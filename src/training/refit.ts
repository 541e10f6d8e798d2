import type { Corpus } from "../corpus/corpus";
import { type Contexts, passagesOf } from "../corpus/text/contexts";
import { wordId } from "../corpus/words/reading";
import type { Embedding } from "../model/embedding";
import { placesOf } from "../numeric/indices";
import { centred } from "../numeric/padded-rows";
import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, strideFor } from "./backend";
import { MOST_USES } from "./bag-plan";
import { centreOf, type PooledModel, pooledStart } from "./pooled-model";
import { rateScalesOf, rowSchedule } from "./schedule";
import type { Settings } from "./settings";
import type { Subsampler } from "./text";
import { noiseTable, subsamplerFor, sumCounts, type WordCounts } from "./vocabulary";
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
  private readonly rows: WordCounts[];
  /** As corpus ids. The counts leave out uses in periods where a word has no vector. */
  private readonly vocabulary: WordCounts;
  /** The uses stand as one more word, with this id. It is never a context. */
  private readonly spare: number;
  private readonly subsampler: Subsampler;
  /** By period, and -1 for all together. */
  private readonly noise = new Map<number, Uint32Array>();

  constructor(
    embedding: Embedding,
    corpus: Corpus,
    private readonly pooled: PooledModel,
    private readonly settings: Settings,
  ) {
    const words = pooled.vocabulary;
    // By spelling, since a backup drops from the embedding the words of files that were removed.
    const places = placesOf(words);
    const indices = Int32Array.from(embedding.words, (word) => places[wordId(corpus, word)]);
    const periods = embedding.periods.map((rows) => ({
      words: rows.words.map((word) => indices[word]),
      counts: rows.counts,
    }));
    this.rows = periods;
    this.centre = centreOf({ rows: periods }, pooled, strideFor(settings.dimensions));
    this.vocabulary = {
      words,
      counts: sumCounts(periods.map((_, period) => this.countsIn(period))),
    };
    this.spare = words.reduce((a, b) => Math.max(a, b)) + 1;
    const keep = new Uint32Array(words.length + 1);
    keep.set(subsamplerFor(this.vocabulary, settings.subsampling).keep);
    this.subsampler = { indexOf: placesOf([...words, this.spare]), keep };
  }

  /** A vector for each sample, in the model's space. */
  async refit({ contexts, samples, word }: Refit): Promise<Float32Array[]> {
    const { vocabulary, centre } = this;
    const index = vocabulary.words.indexOf(word ?? -1);
    const words = new Int32Array(samples.length).fill(Math.max(0, index));
    const counts = Uint32Array.from(samples, ({ count }) => count);
    const all = { words, counts: Uint32Array.of(counts.reduce((sum, count) => sum + count, 0)) };
    const scales = rateScalesOf({ words, counts }, index < 0 ? all : vocabulary);
    const pooled =
      index < 0 ? { ...this.pooled, words: await this.pool(contexts, samples) } : this.pooled;
    const start = pooledStart(pooled, centre, words, scales);
    const vectors = await this.train(contexts, samples, start, scales);
    return vectors.map((vector) => centred(vector, centre, this.settings.dimensions));
  }

  /** What the pooled stage would have made of the uses of all periods. */
  private async pool(contexts: Contexts, samples: Sample[]): Promise<Float32Array> {
    const share = Math.min(...samples.map(({ uses, count }) => uses.length / count));
    const uses = samples.flatMap(({ uses, count }) => uses.slice(0, Math.ceil(count * share)));
    const rows = [{ uses, period: -1 }];
    return (await this.train(contexts, rows, this.centre, Float32Array.of(1)))[0];
  }

  private async train(
    contexts: Contexts,
    rows: Omit<Sample, "count">[],
    start: Float32Array,
    scales: Float32Array,
  ): Promise<Float32Array[]> {
    const { settings, centre, spare, subsampler } = this;
    const { window, seed, negatives } = settings;
    // Each row stands as a period of its own.
    const known = { ...contexts, words: contexts.words.map((id) => (id === spare ? id + 1 : id)) };
    const texts = rows.map(({ uses }) => passagesOf(known, uses, spare));
    const bags = {
      text: texts.map(({ length }, row) => ({
        key: String(row),
        ranges: Uint32Array.of(0, length, row),
        tokens: length,
      })),
      periods: rows.map(({ uses }) => ({
        words: Int32Array.of(this.vocabulary.words.length),
        counts: Uint32Array.of(uses.length),
      })),
      ...{ subsampler, window, seed, usesKept: MOST_USES },
    };
    const noise = new Uint32Array(rows.length * ROW_NOISE);
    rows.forEach(({ period }, row) => noise.set(this.noiseIn(period), row * ROW_NOISE));
    const trainer = await ShardTrainer.create(
      async (key) => texts[Number(key)],
      { bags, stride: centre.length, negatives, contexts: this.pooled.contexts, noise, centre },
      0,
      1,
    );
    rows.forEach((_, row) => trainer.write(row, start.subarray(row * centre.length)));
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

  private noiseIn(period: number): Uint32Array {
    if (!this.noise.has(period)) {
      const counts = period < 0 ? this.vocabulary.counts : this.countsIn(period);
      this.noise.set(period, noiseTable(counts, ROW_NOISE, this.settings.seed));
    }
    return this.noise.get(period)!;
  }

  /** By model word. */
  private countsIn(period: number): Uint32Array {
    const { words, counts } = this.rows[period];
    const all = new Uint32Array(this.pooled.vocabulary.length);
    words.forEach((word, row) => (all[word] = counts[row]));
    return all;
  }
}
