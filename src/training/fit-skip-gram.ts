import { deriveSeed } from "../numeric/random";
import { type RandomStart, strideFor, type Weights } from "./backend";
import type { IterationCost } from "./cost";
import { asCopy, type Glimpse, Interrupted, type TrainingRun } from "./run";
import {
  FIRST_RATES,
  leastRateFor,
  plainSteps,
  pooledDraws,
  pooledSteps,
  replicasFor,
  roundsFor,
} from "./schedule";
import type { Settings } from "./settings";
import { splitIntoRounds, type TextSlice, tokensIn } from "./text";
import { noiseTable, subsamplerFor, type WordCounts } from "./vocabulary";

interface SkipGramFit {
  stage: "pooled" | "separate";
  text: TextSlice[];
  /** Corpus words. */
  vocabulary: WordCounts;
  /** How many of the run's iterations come before this model's. */
  after: number;
  /** Whether the run trains nothing after it. */
  isLast?: boolean;
  start(): Weights | RandomStart;
  /** Where its word vectors stand among the run's. */
  glimpse(words: Float32Array): Omit<Glimpse, "stride">;
}

const NOISE_SIZE = 1 << 20;

/** Trains word and context vectors, or reloads them if the run is past that. Each round is an iteration. */
export async function fitSkipGram(
  run: TrainingRun,
  { stage, text, vocabulary, after, isLast, start, glimpse }: SkipGramFit,
): Promise<Weights> {
  const { settings, backend, checkpoints, history } = run;
  const count = roundsFor(tokensIn(text), settings.passes, run.threads);
  const asWeights = ([words, contexts]: Float32Array[]): Weights => ({ words, contexts });
  const reload = (rounds: number): Promise<Weights> =>
    checkpoints!.load(after + rounds, 2).then(asWeights);
  const done = history.length - after;
  if (done >= count) return reload(count);

  const replicas = replicasFor(count, backend.replicas);
  const rounds = splitIntoRounds(
    text,
    settings.passes,
    count,
    replicas,
    deriveSeed(settings.seed, after),
  );
  const rateAt = (round: number): number => FIRST_RATES[stage] * Math.max(1 - round / count, 0.004);
  const subsampler = subsamplerFor(vocabulary, settings.subsampling);
  const task = {
    ...(stage === "pooled"
      ? pooledSteps(vocabulary.counts, subsampler, tokensIn(text), settings)
      : plainSteps(vocabulary.words.length, settings.negatives)),
    leastRate: leastRateFor(tokensIn(text), settings),
    stride: strideFor(settings.dimensions),
    window: settings.window,
    negatives: settings.negatives,
    counts: vocabulary.counts,
    subsampler,
    noise: noiseTable(vocabulary.counts, NOISE_SIZE, settings.seed),
  };
  const trainer = await backend.skipGram(task, done > 0 ? await reload(done) : start(), replicas);
  const read = (): Promise<Float32Array[]> =>
    Promise.all([trainer.read("words"), trainer.read("contexts")]);
  try {
    for (let round = done; ; round++) {
      const seed = deriveSeed(settings.seed, after, round);
      const loss = await trainer.train({
        text: rounds[round],
        seed,
        rateFrom: rateAt(round),
        rateTo: rateAt(round + 1),
        measured: round === count - 1,
      });
      const step = {
        iteration: { stage, number: after + round + 1, loss },
        state: async () => (await read()).map(asCopy),
        glimpse: async () => ({
          stride: task.stride,
          ...glimpse(asCopy(await trainer.read("words"))),
        }),
        lasting: round === count - 1 && !isLast,
      };
      if ((await run.finish(step)) === "stop") throw new Interrupted();
      if (round === count - 1) return asWeights(await read());
    }
  } finally {
    await trainer.release();
  }
}

/** The cost of a step on vectors of this length, against one on 100 dimensions. */
export function widthCost({ dimensions }: Settings): number {
  return 0.15 + (0.85 * dimensions) / 100;
}

/** Of merging one replica's row, measured against training on a word. */
const MERGE_COST = 0.4;
/** The share that subsampling keeps of the text on which back ends are timed. */
const TIMED_KEPT = 0.75;
/** Of reading a word, kept or not. */
const READ_COST = 0.05;

export function skipGramWork(
  { stage, text, vocabulary }: Pick<SkipGramFit, "stage" | "text" | "vocabulary">,
  settings: Settings,
  threads: number,
): IterationCost[] {
  const { window, negatives, passes } = settings;
  const rounds = roundsFor(tokensIn(text), passes, threads);
  const draws = stage === "pooled" ? pooledDraws(tokensIn(text), settings) : negatives;
  // The kernel takes a window's centre and negatives four or six at a time.
  const width = (2 * Math.ceil(Math.max(4, draws + 1) / 2)) / 6;
  const { keep } = subsamplerFor(vocabulary, settings.subsampling);
  const kept = vocabulary.counts.reduce(
    (sum, count, word) => sum + (count * keep[word]) / 2 ** 32,
    0,
  );
  const pass = (kept / TIMED_KEPT) * ((window + 1) / 6) * width + READ_COST * tokensIn(text);
  const training = (pass * passes) / rounds;
  // Threads without a replica wait for the others.
  const words =
    widthCost(settings) *
    threads *
    (training / replicasFor(rounds, threads) + MERGE_COST * vocabulary.words.length);
  return Array.from({ length: rounds }, () => ({ stage, words }));
}
