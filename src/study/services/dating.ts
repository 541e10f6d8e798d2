import type { Accuracy } from "../../analyses/dating/accuracy";
import { type Classifier, type Dater, dateWords, type Dating } from "../../analyses/dating/dating";
import {
  forestDater,
  type ForestModel,
  learnForest,
  splitForTest,
  testForest,
} from "../../analyses/dating/forest-dater";
import {
  frequencyDater,
  type FrequencyModel,
  learnFrequencies,
} from "../../analyses/dating/frequency-dater";
import type { Period } from "../../corpus/periods";
import type { InputFile } from "../../corpus/read/input-file";
import { checkTextSize, readTextFile } from "../../corpus/read/text-file";
import type { Text } from "../../corpus/text/text";
import { wordsOfText } from "../../corpus/words/reading";
import { deriveSeed } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { stepOf, type Task } from "../../ports/task";
import type { Jobs } from "../jobs";
import type { Model } from "../model";
import type { OpenStudy } from "../open-study";
import type { TrainingService } from "./training";

export interface DatingRequest {
  /** Whose vectors the forest uses. The newest, if absent. */
  model?: string;
  classifier?: Classifier;
  /** Learns from that model's texts and periods, and not from the study's present ones. */
  asTrained?: boolean;
}

interface Source {
  text: Text<Jobs>;
  /** Names the corpus as it is divided. */
  version: string;
}

export class DatingService {
  constructor(
    private readonly study: OpenStudy,
    private readonly training: TrainingService,
  ) {}

  read(file: InputFile, encoding?: string): Promise<string> {
    return readTextFile(file, encoding);
  }

  /** The first text trains the classifier, which is then kept with the study. The text is not. */
  async date(text: string, request: DatingRequest = {}, task?: Task): Promise<Dating> {
    checkTextSize(text.length);
    const source = await this.sourceOf(request);
    const { corpus } = source.text;
    const words = wordsOfText(corpus, text).flatMap(({ word }) => word ?? []);
    if (words.length === 0) throw new InputError("The text has no words to date.");
    const dating = dateWords(await this.dater(source, request, task), words);
    if (corpus.choices.lemmas)
      dating.cautions.push("The study counts lemmas, so give the text as lemmas too.");
    if (this.study.manifest.corpus) {
      const { periods } = await this.study.text();
      const isKnown = (period: Period): boolean =>
        dating.periods.some(({ from, to }) => from <= period.to && to >= period.from);
      const missed = periods.filter((period) => !isKnown(period)).map(({ label }) => label);
      if (missed.length > 0)
        dating.cautions.push(
          `This classifier learnt from a model's texts, so it cannot answer with these of the study's periods: ${missed.join(", ")}.`,
        );
    }
    return dating;
  }

  /** Measured on documents that neither the classifier nor its vectors learnt from. */
  async accuracy(request: DatingRequest = {}, task?: Task): Promise<Accuracy> {
    const source = await this.sourceOf(request);
    if (request.classifier !== "forest") return (await this.frequencies(source, task)).accuracy;
    const { training } = this.study.model(request.model);
    if (!training)
      throw new InputError(
        "These vectors were imported, and may have seen any of the study's documents. So the forest's accuracy cannot be measured fairly.",
      );
    const measure = async (task: Task): Promise<Accuracy> => {
      const { pool } = this.study;
      const { seen, unseen } = splitForTest(source.text);
      const embedding = await this.training.trainTemporary(
        seen.corpus,
        seen,
        training.settings,
        stepOf(task, 0, 0.9),
      );
      const forest = await learnForest(pool, seen, embedding, stepOf(task, 0.9, 0.97));
      return testForest(pool, unseen, { embedding, forest }, stepOf(task, 0.97, 1));
    };
    return this.learnt(await this.accuracyKey(source, request), measure, task);
  }

  /** Whether `accuracy` would have to train vectors first. */
  async accuracyNeedsTraining(request: DatingRequest): Promise<boolean> {
    const { manifest, store } = this.study;
    if (request.classifier !== "forest" || !manifest.hasTexts) return false;
    if (!this.study.model(request.model).training) return false;
    return !(await store.has(await this.accuracyKey(await this.sourceOf(request), request)));
  }

  /** The default classifier for a shared copy, with its key. It learns only the words that the copy has. */
  async forReaders(
    isShared: (word: number) => boolean,
    task?: Task,
  ): Promise<[string, FrequencyModel]> {
    const source = await this.source();
    return [frequenciesKey(source), await learnFrequencies(source.text, task, isShared)];
  }

  private async source(model?: string): Promise<Source> {
    if (!model && !this.study.manifest.corpus)
      throw new InputError("Dating learns from dated texts, and this study has none.");
    const text = await this.study.text(model);
    const edges = text.periods.reduce((seed, { from, to }) => deriveSeed(seed, from, to), 0);
    const hash = text.periodOf.reduce((seed, period) => deriveSeed(seed, period), edges);
    return { text, version: `${text.corpus.id}-${hash.toString(36)}` };
  }

  private async sourceOf(request: DatingRequest): Promise<Source> {
    const { study } = this;
    const { hasTexts, models } = study.manifest;
    const isForest = request.classifier === "forest";
    const needsModel = isForest || request.asTrained || (!hasTexts && models.length > 0);
    const model = needsModel ? study.model(request.model) : undefined;
    const own = model?.training && model.id;
    const sources = [await this.source(request.asTrained ? own : undefined)];
    if (hasTexts) return sources[0];

    // A shared copy has what was learnt before it was saved, which in format 1 was a model's texts.
    sources.push(await this.source(request.asTrained ? undefined : own));
    for (const source of sources) {
      const keys = isForest
        ? [forestKey(source, model!)]
        : [frequenciesKey(source), formerKey(source)];
      for (const key of keys) if (await study.store.has(key)) return source;
    }
    return sources[0];
  }

  private async dater(source: Source, request: DatingRequest, task?: Task): Promise<Dater> {
    const { study } = this;
    if (request.classifier !== "forest") {
      const model = await this.frequencies(source, task);
      return study.cached(`dater/${source.version}`, async () => frequencyDater(model));
    }
    const model = study.model(request.model);
    const embedding = await study.embedding(model.id);
    const learn = (task: Task): Promise<ForestModel> =>
      learnForest(study.pool, source.text, embedding, task);
    return forestDater(await this.learnt(forestKey(source, model), learn, task), embedding);
  }

  private async frequencies(source: Source, task?: Task): Promise<FrequencyModel> {
    const { manifest, store } = this.study;
    const isFormer = !manifest.hasTexts && (await store.has(formerKey(source)));
    const key = (isFormer ? formerKey : frequenciesKey)(source);
    return this.learnt(key, (task) => learnFrequencies(source.text, task), task);
  }

  private async accuracyKey({ version }: Source, request: DatingRequest): Promise<string> {
    const { id } = this.study.model(request.model);
    const isOwn = version === (await this.source(id)).version;
    return keyOf("forest", id, isOwn ? "accuracy" : `accuracy-${version}`);
  }

  private learnt<T>(key: string, learn: (task: Task) => Promise<T>, task?: Task): Promise<T> {
    const compute = (task: Task): Promise<T> => {
      if (!this.study.manifest.hasTexts)
        throw new InputError(
          "This is learnt from the texts, which a shared study leaves out. It would have come along had its owner used it before sharing.",
        );
      return learn(task);
    };
    return this.study.remembered(key, compute, task);
  }
}

function frequenciesKey({ text, version }: Source): string {
  return keyOf("dating", text.corpus.id, `frequencies-${version}`);
}

/** Format 1's classifier cannot tell a foreign text, so it serves only where no other can be learnt. */
function formerKey({ text, version }: Source): string {
  return keyOf("dating", text.corpus.id, version);
}

function forestKey({ version }: Source, { id }: Model): string {
  return keyOf("forest", id, version);
}
