import { placesOf } from "../numeric/indices";
import { pickRows } from "../numeric/padded-rows";
import { deriveSeed } from "../numeric/random";
import { strideFor, type Weights } from "./backend";
import { discoverAfresh } from "./discovery";
import { fitRows, type FittedRows } from "./fit-rows";
import { fitSkipGram, randomWeights } from "./fit-skip-gram";
import { centreOf, pooledStart } from "./pooled-start";
import type { Run } from "./run";
import { paceOf, roundsFor } from "./schedule";
import { textOfPeriod, tokensIn } from "./text";

export interface Fitted extends FittedRows {
  /** To be taken from every vector. */
  centre: Float32Array;
  /** By model word, where the method has a pooled model. */
  pooled?: Weights;
}

export function fitPooled(run: Run): Promise<Weights> {
  const {
    settings,
    material: { text, vocabulary },
  } = run;
  return fitSkipGram(run, {
    stage: "pooled",
    text,
    vocabulary,
    after: 0,
    start: () => randomWeights(vocabulary.words.length, settings.dimensions, settings.seed),
  });
}

/** `stable` and `compass`: every period starts from the pooled model, and shares its context vectors. */
async function fromPooledStart(run: Run): Promise<Fitted> {
  const { settings, material } = run;
  const stride = strideFor(settings.dimensions);
  const pooled = await fitPooled(run);
  const start = (): Float32Array[] =>
    material.rows.map((rows) =>
      pooledStart(pooled, centre, rows.words, paceOf(rows, material.vocabulary)),
    );
  const centre = centreOf(material, pooled, stride);
  const after = roundsFor(tokensIn(material.text), settings.passes, run.threads);
  const rows = await fitRows(run, {
    contexts: pooled.contexts,
    centre,
    constrained: settings.method === "stable",
    after,
    start,
  });
  return { ...rows, centre, pooled };
}

/** A skip-gram model for each period. Under `update`, a word starts from its latest earlier vectors. */
async function fitSeparately(run: Run): Promise<{ models: Weights[]; iterations: number }> {
  const { settings, material } = run;
  const stride = strideFor(settings.dimensions);
  const places = material.rows.map(({ words }) => placesOf(words));
  const models: Weights[] = [];
  let after = 0;
  for (const [period, { words, counts }] of material.rows.entries()) {
    const start = (): Weights => {
      const weights = randomWeights(
        words.length,
        settings.dimensions,
        deriveSeed(settings.seed, period),
      );
      if (settings.method !== "update") return weights;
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
      models.push(start());
      continue;
    }
    const text = textOfPeriod(material.text, period);
    const vocabulary = { words: words.map((word) => material.vocabulary.words[word]), counts };
    models.push(await fitSkipGram(run, { stage: "separate", text, vocabulary, after, start }));
    after += roundsFor(tokensIn(text), settings.passes, run.threads);
  }
  return { models, iterations: after };
}

/** `independent`, `align` and `update`. Stable words are found once, only to be shown. */
async function separate(run: Run): Promise<Fitted> {
  const { settings, material } = run;
  const vectors = (await fitSeparately(run)).models.map(({ words }) => words);
  const centre = new Float32Array(strideFor(settings.dimensions));
  const stable =
    vectors.length > 1
      ? (await discoverAfresh(run.backend, material.rows, vectors, centre.length)).stable
      : [new Uint8Array(material.rows[0].words.length)];
  return { vectors, stable, ending: "completed", centre };
}

/** Algorithm 1 with no pooled start: the constrained stages go on from the separate models. */
async function literal(run: Run): Promise<Fitted> {
  const { material } = run;
  const stride = strideFor(run.settings.dimensions);
  const { models, iterations } = await fitSeparately(run);
  const contexts = new Float32Array(models.reduce((sum, model) => sum + model.contexts.length, 0));
  let first = 0;
  const contextOf = material.rows.map(({ words }, period) => {
    const rowOf = new Int32Array(material.vocabulary.words.length).fill(-1);
    contexts.set(models[period].contexts, first * stride);
    for (const word of words) rowOf[word] = first++;
    return rowOf;
  });
  const centre = new Float32Array(stride);
  const rows = await fitRows(run, {
    contexts,
    contextOf,
    centre,
    constrained: true,
    after: iterations,
    start: () => models.map(({ words }) => words),
  });
  return { ...rows, centre };
}

export function fit(run: Run): Promise<Fitted> {
  const methods = {
    stable: fromPooledStart,
    compass: fromPooledStart,
    independent: separate,
    align: separate,
    update: separate,
    literal,
  };
  return methods[run.settings.method](run);
}
