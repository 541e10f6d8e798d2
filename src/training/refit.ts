import { centred } from "../numeric/padded-rows";
import { deriveSeed } from "../numeric/random";
import { ROW_NOISE, strideFor, type Weights } from "./backend";
import { centreOf, pooledStart } from "./pooled-start";
import { rateScalesOf, rowSchedule, usesKeptFor } from "./schedule";
import type { Settings } from "./settings";
import type { TrainingSet } from "./training-set";
import { noiseTable, subsamplerFor } from "./vocabulary";
import { ShardTrainer } from "./wasm/shard-trainer";

export interface Refit {
  /** Its id in the corpus. */
  word: number;
  period: number;
  /** Texts to train on in place of the period's: corpus ids, with BREAK between passages. Each has the word. */
  samples: Uint32Array[];
}

/** Trains one word's vector afresh on each sample, from the pooled start and with no constraint. */
export async function refitWord(
  data: TrainingSet,
  pooled: Weights,
  settings: Settings,
  { word, period, samples }: Refit,
): Promise<Float32Array[]> {
  const { vocabulary } = data;
  const stride = strideFor(settings.dimensions);
  const index = vocabulary.words.indexOf(word);
  const usesIn = (sample: Uint32Array): number =>
    sample.reduce((uses, token) => uses + Number(token === word), 0);
  // Each sample stands as a period of its own.
  const periods = samples.map((sample) => ({
    words: Int32Array.of(index),
    counts: Uint32Array.of(usesIn(sample)),
  }));
  const text = samples.map(({ length }, number) => ({
    key: String(number),
    ranges: Uint32Array.of(0, length, number),
    tokens: length,
  }));
  const table = noiseTable(data.counts[period], ROW_NOISE, settings.seed);
  const noise = new Uint32Array(samples.length * ROW_NOISE);
  samples.forEach((_, number) => noise.set(table, number * ROW_NOISE));
  const { window, seed, negatives } = settings;
  const bags = {
    text,
    subsampler: subsamplerFor(vocabulary, settings.subsampling),
    window,
    seed,
    periods,
    usesKept: usesKeptFor(data.rows, window),
  };
  const centre = centreOf(data, pooled, stride);
  const own = rateScalesOf(
    { words: Int32Array.of(index), counts: Uint32Array.of(data.counts[period][index]) },
    vocabulary,
  );
  const start = pooledStart(
    pooled,
    centre,
    new Int32Array(samples.length).fill(index),
    new Float32Array(samples.length).fill(own[0]),
  );
  const trainer = await ShardTrainer.create(
    async (key) => samples[Number(key)],
    { bags, stride, negatives, contexts: pooled.contexts, noise, centre },
    start,
    0,
    1,
  );

  const rateScales = samples.map(() => own);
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
  return samples.map((_, number) =>
    centred(trainer.read(number).vectors, centre, settings.dimensions),
  );
}
