import { ALaCarte } from "../../analyses/contexts/a-la-carte";
import { type Station, type Track, trackOf } from "../../analyses/word/track";
import { shuffled } from "../../corpus/text/order";
import { conceptNamed, keyOfQuery } from "../../corpus/text/query";
import { isWhole, type Scope } from "../../corpus/text/scope";
import type { Uses } from "../../corpus/text/uses";
import { spaceOf } from "../../model/word-space";
import { groupBy, placesOf } from "../../numeric/indices";
import { direction } from "../../numeric/vectors";
import { SharedWork } from "../../ports/shared-work";
import type { Task } from "../../ports/task";
import { methodOf } from "../../training/methods";
import { type Sample, WINDOWS_TAKEN } from "../../training/refit";
import type { OpenStudy } from "../open-study";
import { trainingOf } from "../training/planning";
import { finderOf, isImported, isWords, resolve, type Source, sourceKey } from "./source";
import type { TrainingService } from "./training";

/** As many as training takes of a word in one period. */
const MOST_USES = 1000;

export type ModelSource = Source & { model: string };

/** Any query's vectors in a model: those that training gave, or else ones made from its uses. */
export class Tracks {
  private readonly inferred = new SharedWork(16);
  private readonly maps = new SharedWork(64);

  constructor(
    private readonly study: OpenStudy,
    private readonly training: TrainingService,
  ) {}

  async of({ model, scope }: ModelSource, typed: string, task?: Task): Promise<Track> {
    const { study } = this;
    const [finder, query] = await Promise.all([
      finderOf(study, model),
      resolve(study, model, typed),
    ]);
    const concept = typed.startsWith("@") && conceptNamed(study.manifest.concepts, typed.slice(1));
    const term = {
      label: concept ? concept.name : query.label,
      words: finder.wordsOf(query.target),
    };
    const whole = isWords(query) && (await this.wholePeriods(model, scope));
    if (whole) {
      const track = trackOf(finder.space!, term);
      return { ...track, stations: track.stations.filter(({ period }) => whole[period]) };
    }
    if (isImported(study, model) || !study.manifest.hasTexts) return { ...term, stations: [] };
    const key = JSON.stringify([sourceKey(study, model), scope, keyOfQuery(query)]);
    const text = await study.text(model);
    const infer = async (task: Task): Promise<Station[]> =>
      this.infer(model, await text.uses(query, scope, task), task);
    const stations = await this.inferred.get(key, infer, task);
    return { ...term, stations, inferred: true };
  }

  /** By period, whether the scope takes it. Undefined if it takes only a part of any. */
  private async wholePeriods(model: string, scope?: Scope): Promise<boolean[] | undefined> {
    const { periods } = this.study.model(model);
    if (isWhole(scope)) return periods.map(() => true);
    const taken = (await this.study.text(model)).within(scope).periods;
    const isClean = taken.every(({ tokens }, at) => tokens === 0 || tokens === periods[at].tokens);
    return isClean ? taken.map(({ tokens }) => tokens > 0) : undefined;
  }

  /** A vector for each period that has the model's minimum of these uses. */
  async infer(model: string, all: Uses, task?: Task): Promise<Station[]> {
    const { settings } = trainingOf(this.study, model);
    const text = await this.study.text(model);
    const periods = [...groupBy(shuffled(all), (use) => text.periodOf[all.document(use)])]
      .map(([period, uses]) => ({ period, count: uses.length, uses: uses.slice(0, MOST_USES) }))
      .filter(({ count }) => count >= settings.minCount)
      .sort((a, b) => a.period - b.period);
    if (periods.length === 0) return [];

    const taken = periods.flatMap(({ uses }) => uses).sort((a, b) => a - b);
    const places = placesOf(taken);
    const samples = periods.map((sample): Sample => ({
      ...sample,
      uses: sample.uses.map((use) => places[use]),
    }));
    const { pooledStart } = methodOf(settings);
    const contexts = await text.contexts(
      all.pick(taken),
      (pooledStart ? WINDOWS_TAKEN : 1) * settings.window,
      task,
    );
    const space = spaceOf(await this.study.embedding(model));
    const mapped = async ({ period, uses }: Sample): Promise<Float32Array> => {
      const learn = (task: Task): Promise<ALaCarte> =>
        ALaCarte.learn(text, space, period, settings.window, task);
      return (await this.maps.get(`${model}/${period}`, learn, task)).vectorOf(contexts, uses);
    };
    // Where the model's context vectors are at hand, training itself gives the closer vector.
    const vectors = await (pooledStart
      ? this.training.refit(model, { contexts, samples })
      : Promise.all(samples.map(mapped)));
    return samples.map(({ period, count }, at) => ({
      period,
      count,
      vector: direction([vectors[at]]),
    }));
  }
}
