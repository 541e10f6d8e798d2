import type { Corpus } from "../../corpus/corpus";
import { divide, type Division, type Periods } from "../../corpus/periods";
import { InputError } from "../../ports/input-error";
import {
  type Demand,
  footprintOf,
  MOST_PERIODS,
  refusalOf,
  threadsThatFit,
} from "../../training/capacity";
import { defaultSettings, LEAST_DEFAULT_MIN_COUNT } from "../../training/defaults";
import { methodOf } from "../../training/methods";
import { type BackendName, type Settings, settingsSchema } from "../../training/settings";
import { countText, type TrainingSet, trainingSetOf } from "../../training/training-set";
import type { Training } from "../model";
import type { OpenStudy } from "../open-study";

export interface TrainingRequest {
  /** The id of an earlier model's corpus. The study's present one, if absent. */
  corpus?: string;
  /** The study's own, if absent. */
  division?: Division;
  /** Those left out follow from the corpus. */
  settings?: Partial<Settings>;
  backend?: BackendName | "auto";
  /** As many as the machine has room for, if absent. Never more than the pool has. */
  threads?: number;
  name?: string;
}

/** What a run starts from: its corpus, divided and counted, and its method. */
export interface TrainingSetup extends Periods, Demand {
  corpus: Corpus;
  division: Division;
  data: TrainingSet;
}

export async function setupFor(
  study: OpenStudy,
  request: Pick<TrainingRequest, "corpus" | "division" | "settings">,
): Promise<TrainingSetup> {
  study.requireTexts();
  const corpus = await study.corpus(request.corpus);
  const division = request.division ?? study.manifest.division;
  const divided = divide(corpus, division);
  const count = divided.periods.length;
  if (count === 0) throw new InputError("The periods and filters leave no text to train on.");
  if (count > MOST_PERIODS)
    throw new InputError(
      `There are ${count} periods, and a model can have ${MOST_PERIODS}. Make them longer.`,
    );

  const given = settingsSchema.partial().safeParse(request.settings ?? {});
  if (!given.success) {
    const [{ path, message }] = given.error.issues;
    throw new InputError(`The setting "${path.join(".")}" is out of range. ${message}.`);
  }
  const least = Math.min(given.data.minCount ?? Infinity, LEAST_DEFAULT_MIN_COUNT);
  const counted = await study.cached(
    `counted/${corpus.id}/${least}/${JSON.stringify(division)}`,
    () => countText(study.pool, corpus, divided, least),
  );
  const chosen = Object.entries(given.data).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...defaultSettings(counted), ...Object.fromEntries(chosen) };
  return {
    ...divided,
    corpus,
    division,
    settings,
    counted,
    algorithm: await methodOf(settings).load(),
    data: trainingSetOf(counted, settings.minCount),
  };
}

/** The threads that a job gets, and why it cannot run, if so. */
export async function roomFor(
  { host, pool }: OpenStudy,
  demand: Demand,
  wanted?: number,
): Promise<{ threads: number; refusal?: string }> {
  const capacity = (await host.capacity?.(footprintOf(demand, pool.size).storageBytes)) ?? {};
  const threads = Math.min(pool.size, wanted ?? threadsThatFit(demand, pool.size, capacity));
  return { threads, refusal: refusalOf(demand, threads, capacity) };
}

export function trainingOf(study: OpenStudy, id: string): Training {
  const { training, name } = study.model(id);
  if (!training) throw new InputError(`"${name}" was imported, so it has no texts or settings.`);
  return training;
}
