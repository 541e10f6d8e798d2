import { mean } from "simple-statistics";
import { OVER_TIME } from "../../src/analyses/change/comparison";
import { divide } from "../../src/corpus/periods";
import type { Embedding } from "../../src/model/embedding";
import { spaceOf } from "../../src/model/word-space";
import { withStudy } from "../../src/platform/node/studies";
import type { Services } from "../../src/study/services";
import { isSeeded, METHOD_NAMES, type MethodName } from "../../src/training/methods";
import { scorePlanted } from "../evaluation/planted";
import { trainGensim } from "../gensim";
import { type RatedPair, scorePeriods } from "../men";
import { datingError } from "./dating";
import { trainLiteral } from "./literal";
import { studyIn, type Truth, truthIn } from "./prepare";

/** Not in the product: the paper's method with no pooled start, and the peers of `align` and `ppmi`. */
export const OTHERS = ["literal", "gensim", "scipy"] as const;
export type Contender = MethodName | (typeof OTHERS)[number];

export interface Scores {
  men: number;
  self: number;
  partner: number;
  drift: number;
  /** Of the 100 planted words, those among the first 100 of the Changes list. */
  listed?: number;
  /** The forest's mean error in years. */
  dating: number;
  /** The share of ten neighbours that another seed gives too. */
  steadiness?: number;
  cpuSeconds: number;
  /** By the clock, which tells only on a quiet machine. */
  seconds?: number;
  memoryBytes?: number;
  promisedBytes?: number;
}

export interface Trial {
  folder: string;
  ratings: RatedPair[];
  python: string;
  threads: number;
  /** 2 to measure steadiness, which doubles the training. */
  seeds: number;
}

function cpuSecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

async function scoreVectors(
  embedding: Embedding,
  { study }: Services,
  truth: Truth,
  ratings: RatedPair[],
) {
  const planted = new Set(truth.swaps.map(({ word }) => word));
  const unswapped = ratings.filter(
    ({ first, second }) => !planted.has(first) && !planted.has(second),
  );
  const periods = truth.decades.map((decade) => embedding.periods.find(({ to }) => to >= decade)!);
  return {
    ...scorePlanted(truth.swaps, { ...embedding, periods }),
    men: scorePeriods(unswapped, embedding).correlation,
    dating: datingError(embedding, await study.corpus(), truth),
  };
}

/** Over every 40th of each period's 2,000 commonest words. */
function steadinessOf(one: Embedding, other: Embedding): number {
  return mean(
    one.periods.flatMap(({ words }, period) =>
      [...words.subarray(0, 2000).filter((_, row) => row % 40 === 39)].map((id) => {
        const [a, b] = [one, other].map((model) =>
          spaceOf(model)
            .neighbours(one.words[id], period)
            .map(({ word }) => word),
        );
        return a.filter((word) => b.includes(word)).length / a.length;
      }),
    ),
  );
}

async function ours(
  services: Services,
  method: MethodName,
  truth: Truth,
  { ratings, seeds }: Trial,
): Promise<Scores> {
  const { training, study, changes } = services;
  const request = { settings: { method }, backend: "wasm" } as const;
  const { estimate } = await training.plan(request);
  const model = await training.create(request);
  const start = process.cpuUsage();
  await training.run(model);
  const cost = {
    cpuSeconds: cpuSecondsSince(start),
    memoryBytes: 1024 * process.resourceUsage().maxRSS,
  };
  const embedding = await study.embedding(model);

  const top = (await changes.list(model, OVER_TIME)).rows.slice(0, 100).map(({ word }) => word);
  const hasSeed = isSeeded({ method });
  const twin = hasSeed && seeds > 1 ? await training.repeat(model) : undefined;
  if (twin) await training.run(twin);
  return {
    ...(await scoreVectors(embedding, services, truth, ratings)),
    ...cost,
    seconds: study.model(model).training!.seconds,
    promisedBytes: estimate.memoryBytes,
    listed: truth.swaps.filter(({ word }) => top.includes(word)).length,
    steadiness: twin
      ? steadinessOf(embedding, await study.embedding(twin))
      : hasSeed
        ? undefined
        : 1,
  };
}

/** The peak of memory is the process's, so each contender needs a process of its own. */
export async function measure(name: Contender, trial: Trial): Promise<Scores> {
  const { folder, ratings, python, threads } = trial;
  const truth = await truthIn(folder);
  return withStudy({ file: studyIn(folder), threads }, async (services) => {
    const { study, training } = services;
    const method = METHOD_NAMES.find((known) => known === name);
    if (method) return ours(services, method, truth, trial);
    if (name === "literal") {
      const start = process.cpuUsage();
      const embedding = await trainLiteral(study);
      return {
        cpuSeconds: cpuSecondsSince(start),
        ...(await scoreVectors(embedding, services, truth, ratings)),
      };
    }
    const corpus = await study.corpus();
    const { timings, embedding } = await trainGensim({
      ...{ python, threads, corpus, store: study.store },
      script: name === "scipy" ? "bench/methods/scipy_ppmi.py" : undefined,
      periods: divide(corpus, study.manifest.division),
      settings: (await training.plan({ backend: "wasm" })).settings,
    });
    return {
      cpuSeconds: timings.cpuSeconds,
      seconds: timings.trainSeconds + timings.alignSeconds,
      ...(await scoreVectors(embedding, services, truth, ratings)),
    };
  });
}
