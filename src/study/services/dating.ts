import type { Accuracy } from "../../analyses/dating/accuracy";
import type { DatedCorpus } from "../../analyses/dating/calendar";
import { type Classifier, type Dater, dateWords, type Dating } from "../../analyses/dating/dating";
import {
  forestDater,
  learnForest,
  splitForTest,
  testForest,
} from "../../analyses/dating/forest-dater";
import { frequencyDater, type FrequencyModel } from "../../analyses/dating/frequency-dater";
import { checkTextSize, readTextFile } from "../../analyses/dating/text-file";
import { divide } from "../../corpus/periods";
import type { InputFile } from "../../corpus/read/input-file";
import { wordsOfText } from "../../corpus/words/reading";
import { deriveSeed } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import type { TrainingService } from "./training";

export interface DatingRequest {
  /** The newest, if absent. */
  model?: string;
  classifier?: Classifier;
}

const FOREST_ACCURACY = "forest-accuracy";

interface Source {
  texts: DatedCorpus;
  /** Names the corpus as it is divided, which may change under an imported model. */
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
  async date(text: string, request: DatingRequest = {}): Promise<Dating> {
    checkTextSize(text.length);
    const source = await this.sourceOf(request);
    const { corpus } = source.texts;
    const words = wordsOfText(corpus, text).flatMap(({ word }) => word ?? []);
    if (words.length === 0) throw new InputError("The text has no words to date.");
    const dating = dateWords(await this.dater(source, request), words);
    if (corpus.choices.lemmas)
      dating.cautions.push("The study counts lemmas, so give the text as lemmas too.");
    return dating;
  }

  /** Measured on documents that neither the classifier nor its vectors learnt from. */
  async accuracy(request: DatingRequest = {}, task?: Task): Promise<Accuracy> {
    const source = await this.sourceOf(request);
    if (request.classifier !== "forest") return (await this.frequencies(source)).accuracy;
    const { store, pool } = this.study;
    const { id, training } = this.study.model(request.model);
    if (!training)
      throw new InputError(
        "These vectors were imported, and may have seen any of the study's documents. So the forest's accuracy cannot be measured fairly.",
      );
    return this.learnt(id, FOREST_ACCURACY, async () => {
      const { seen, unseen } = splitForTest(source.texts);
      const embedding = await this.training.trainTemporary(
        seen.corpus,
        seen,
        training.settings,
        task,
      );
      const forest = await learnForest({ store, pool }, seen, embedding);
      return testForest(store, unseen, embedding, forest);
    });
  }

  /** Whether `accuracy` would have to train vectors first. */
  async accuracyNeedsTraining({ model, classifier }: DatingRequest): Promise<boolean> {
    const { manifest, store } = this.study;
    if (classifier !== "forest" || !manifest.hasTexts) return false;
    const { id, training } = this.study.model(model);
    return training !== undefined && !(await store.has(keyOf("dating", id, FOREST_ACCURACY)));
  }

  private async sourceOf(request: DatingRequest): Promise<Source> {
    const { study } = this;
    const { manifest } = study;
    const needsModel =
      request.model || request.classifier === "forest" || manifest.models.some((m) => m.ready);
    const model = needsModel ? study.model(request.model) : undefined;
    const id = model?.training?.corpus ?? manifest.corpus;
    if (!id) throw new InputError("Dating learns from dated texts, and this study has none.");
    const corpus = await study.corpus(id);
    const { periods, periodOf } = divide(corpus, model?.training?.division ?? manifest.division);
    const edges = periods.reduce((seed, { from, to }) => deriveSeed(seed, from, to), 0);
    const hash = periodOf.reduce((seed, period) => deriveSeed(seed, period), edges);
    return { texts: { corpus, periods, periodOf }, version: `${id}-${hash.toString(36)}` };
  }

  private async dater(source: Source, request: DatingRequest): Promise<Dater> {
    const { study } = this;
    if (request.classifier !== "forest")
      return study.cached(`dater/${source.version}`, async () =>
        frequencyDater(await this.frequencies(source)),
      );
    const { id } = study.model(request.model);
    const embedding = await study.embedding(id);
    const forest = await this.learnt(id, `forest-${source.version}`, () =>
      learnForest(study, source.texts, embedding),
    );
    return forestDater(forest, embedding);
  }

  private frequencies({ texts, version }: Source): Promise<FrequencyModel> {
    return this.learnt(texts.corpus.id, version, () =>
      this.study.pool.lane(0).learnFrequencies(texts),
    );
  }

  private learnt<T>(owner: string, name: string, learn: () => Promise<T>): Promise<T> {
    return this.study.remembered(keyOf("dating", owner, name), () => {
      if (!this.study.manifest.hasTexts)
        throw new InputError(
          "This is learnt from the texts, which a shared study leaves out. It would have come along had its owner used it before sharing.",
        );
      return learn();
    });
  }
}
