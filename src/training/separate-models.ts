import { sum } from "simple-statistics";
import { alignPeriods } from "../model/procrustes";
import { placesOf } from "../numeric/indices";
import { centred, pickRows } from "../numeric/padded-rows";
import { deriveSeed } from "../numeric/random";
import { type RandomStart, strideFor, type Weights } from "./backend";
import type { Footprint } from "./cost";
import { searchAfresh } from "./discovery";
import { fitSkipGram, skipGramWork, widthCost } from "./fit-skip-gram";
import type { TrainingAlgorithm } from "./methods/method";
import { randomWeights } from "./random-weights";
import { searchWork } from "./row-work";
import { embeddingOf, type TrainingRun } from "./run";
import { roundsFor } from "./schedule";
import type { Settings } from "./settings";
import { findStableWords } from "./stable-words";
import { textOfPeriod, tokensIn } from "./text";
import type { TrainingSet } from "./training-set";

/** With a warm start, a word starts from its latest earlier vectors. */
export async function fitSeparately(
  run: TrainingRun,
  warmStart: boolean,
): Promise<{ models: Weights[]; iterations: number }> {
  const { settings, data } = run;
  const { dimensions } = settings;
  const stride = strideFor(dimensions);
  const places = data.rows.map(({ words }) => placesOf(words));
  const models: Weights[] = [];
  let after = 0;
  for (const [period, { words, counts }] of data.rows.entries()) {
    const random = { rows: words.length, dimensions, seed: deriveSeed(settings.seed, period) };
    const start = (): Weights | RandomStart => {
      if (!warmStart) return random;
      const weights = randomWeights(random);
      words.forEach((word, row) => {
        const earlier = places.findLastIndex((known, index) => index < period && known[word] >= 0);
        if (earlier < 0) return;
        for (const part of ["words", "contexts"] as const)
          weights[part].set(
            pickRows(models[earlier][part], stride, [places[earlier][word]]),
            row * stride,
          );
      });
      return weights;
    };
    if (words.length === 0) {
      models.push(randomWeights(random));
      continue;
    }
    const text = textOfPeriod(data.text, period);
    const vocabulary = { words: words.map((word) => data.vocabulary.words[word]), counts };
    const glimpse = (own: Float32Array) => ({
      periods: [...models.map(({ words }) => words), own],
    });
    const isLast = period === data.rows.length - 1;
    models.push(
      await fitSkipGram(run, {
        stage: "separate",
        text,
        vocabulary,
        after,
        isLast,
        start,
        glimpse,
      }),
    );
    after += roundsFor(tokensIn(text), settings.passes, run.threads);
  }
  return { models, iterations: after };
}

/** A skip-gram model for each period. Stable words are found once, only to be shown. */
export function separateModels(join: {
  warmStart?: boolean;
  procrustes?: boolean;
}): TrainingAlgorithm {
  const { warmStart = false, procrustes = false } = join;
  return {
    work({ text, rows }, settings, threads) {
      const work = rows.flatMap((vocabulary, period) => {
        const fit = { stage: "separate", text: textOfPeriod(text, period), vocabulary } as const;
        return vocabulary.words.length > 0 ? skipGramWork(fit, settings, threads) : [];
      });
      if (work.length > 0 && rows.length > 1)
        work.at(-1)!.words += widthCost(settings) * searchWork(rows, "exact");
      return work;
    },
    footprint,
    async train(run) {
      const { settings, data } = run;
      const vectors = (await fitSeparately(run, warmStart)).models.map(({ words }) => words);
      const zero = new Float32Array(strideFor(settings.dimensions));
      const stable =
        vectors.length > 1
          ? findStableWords(
              data.rows,
              await searchAfresh(run.backend, data.rows, vectors, zero.length),
            )
          : [new Uint8Array(data.rows[0].words.length)];
      const rows = vectors.map((matrix) => centred(matrix, zero, settings.dimensions));
      const embedding = { ...embeddingOf(run, rows, stable), aligned: warmStart || procrustes };
      return { embedding: procrustes ? alignPeriods(embedding) : embedding, ending: "completed" };
    },
  };
}

function footprint({ rows }: TrainingSet, { dimensions }: Settings, threads: number): Footprint {
  const sizes = rows.map(({ words }) => words.length * strideFor(dimensions) * 4);
  const [vectors, weights] = [sum(sizes), 2 * Math.max(...sizes)];
  return {
    memoryBytes: Math.max(threads * 2 * weights, 2 * vectors) + 2 * (weights + vectors),
    workerBytes: Math.max(2 * weights, vectors / threads),
    storageBytes: 3 * vectors,
  };
}
