import pLimit from "p-limit";
import { version } from "../../../package.json";
import type { Corpus } from "../../corpus/corpus";
import type { Period, Periods } from "../../corpus/periods";
import type { Embedding } from "../../model/embedding";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import { footprintOf } from "../../training/capacity";
import { periodCautions } from "../../training/cautions";
import { workLeft } from "../../training/cost";
import { isSeeded, methodOf } from "../../training/methods";
import { loadPooled } from "../../training/pooled-model";
import { type Refit, Refitter } from "../../training/refit";
import type { BackendName, Settings } from "../../training/settings";
import { countText, trainingSetOf } from "../../training/training-set";
import { tidyCorpora } from "../corpus-upkeep";
import { type NextModel, nextModelSchema } from "../model";
import { freeModelName, numberedModelName } from "../model-names";
import type { OpenStudy } from "../open-study";
import { Backends, type BackendSpeed, type Choice, findAdapter } from "../training/backends";
import type { Film } from "../training/filming";
import {
  roomFor,
  setupFor,
  trainingOf,
  type TrainingRequest,
  type TrainingSetup,
} from "../training/planning";
import { runToEnd } from "../training/run-to-end";
import { Session, type TrainingStatus } from "../training/session";
import { unsavedRun } from "../training/unsaved-run";

export type { BackendSpeed, Film, TrainingRequest, TrainingStatus };

export interface TrainingPlan {
  periods: Period[];
  settings: Settings;
  backend: BackendName;
  threads: number;
  /** The most that a request may ask for. */
  cores: number;
  /** Why the back end is not the one that was wanted. */
  notice?: string;
  estimate: {
    seconds: number;
    memoryBytes: number;
    storageBytes: number;
    /** Why the job cannot run, with the setting that would make it fit. */
    refusal?: string;
  };
}

export class TrainingService {
  private session?: Session;
  private running?: string;
  private readonly queue = pLimit(1);
  private readonly watchers = new Set<(status: TrainingStatus | null) => void>();
  private readonly backends: Backends;

  constructor(private readonly study: OpenStudy) {
    this.backends = new Backends(study.host, (work) => this.inTurn(work));
  }

  chooseNext(next: NextModel): Promise<void> {
    return this.study.update((manifest) => ({
      ...manifest,
      nextModel: nextModelSchema.parse(next),
    }));
  }

  /** The first plan for a back end times it for a moment. */
  async plan(request: TrainingRequest): Promise<TrainingPlan> {
    const setup = await setupFor(this.study, request);
    const { periods, settings } = setup;
    const { backend, notice, threads, words, refusal } = await this.arrange(setup, request, true);
    const { memoryBytes, storageBytes } = footprintOf(setup, threads);
    const seconds = await this.backends.seconds(backend, words, threads);
    const estimate = { seconds, memoryBytes, storageBytes, refusal };
    return { periods, settings, backend, threads, cores: this.study.pool.size, notice, estimate };
  }

  /** Adds an untrained model to the study, and gives its id. Rejects a job that cannot fit. */
  async create(request: TrainingRequest): Promise<string> {
    const { study } = this;
    // The periods may have been changed a moment ago.
    await study.withoutChanges(async () => undefined);
    const setup = await setupFor(study, request);
    const { backend, notice, threads, refusal } = await this.arrange(setup, request);
    if (refusal) throw new InputError(refusal);
    const { corpus, division, periods, settings, data } = setup;
    const training = {
      version,
      corpus: corpus.id,
      division,
      settings,
      backend,
      threads,
      history: [],
      seconds: 0,
      notices: [...periodCautions(periods, data, settings), ...(notice ? [notice] : [])],
    };
    const id = crypto.randomUUID().slice(0, 8);
    await study.update((manifest) => {
      const name = freeModelName(
        manifest.models,
        request.name ?? numberedModelName(manifest.models),
      );
      const model = { id, name, periods, ready: false, training };
      return { ...manifest, models: [...manifest.models, model] };
    });
    return id;
  }

  /** Adds an untrained model like an earlier one in all but its method or, without one, its seed. */
  async repeat(model: string, method?: Settings["method"]): Promise<string> {
    const { corpus, division, backend, threads, settings: earlier } = trainingOf(this.study, model);
    if (backend === "webgpu" && !(await findAdapter(this.study.host)))
      throw new InputError(
        "That model was trained with WebGPU, which is not available here. To compare two that differ in nothing else, train a new model here and repeat that one.",
      );
    const { models } = this.study.manifest;
    let seed = 1;
    while (models.some(({ training }) => training?.settings.seed === seed)) seed++;
    const settings = method ? { ...earlier, method } : { ...earlier, seed };
    const { label } = methodOf(settings);
    if (!method && !isSeeded(settings))
      throw new InputError(`The method “${label}” leaves nothing to chance, so it has no seed.`);
    const name = `${numberedModelName(models)}: ${label}${isSeeded(settings) ? `, seed ${settings.seed}` : ""}`;
    return this.create({ corpus, division, backend, threads, settings, name });
  }

  /** Trains from the model's last checkpoint. Settles when it ends or is stopped. A `watched` run takes pictures. */
  async run(model: string, watched = false): Promise<void> {
    if (this.study.model(model).ready) return;
    const training = trainingOf(this.study, model);
    if (this.running)
      throw new InputError("A model is being trained. Wait for it, or stop it first.");
    const turn = this.inTurn(async () => {
      const setup = await setupFor(this.study, training);
      this.session = new Session(model, setup, training, () => this.report(), watched);
      this.report();
      await runToEnd(this.study, setup, this.session);
    });
    this.running = model;
    try {
      await turn;
    } finally {
      this.session = this.running = undefined;
      this.report();
    }
  }

  /** Reports now and on every change: the status, or null while nothing trains. */
  watch(watcher: (status: TrainingStatus | null) => void): void {
    this.watchers.add(watcher);
    watcher(this.session?.status ?? null);
  }

  pause(): void {
    this.session?.steer("pause");
  }

  proceed(): void {
    this.session?.steer("proceed");
  }

  stop(): void {
    this.session?.steer("stop");
  }

  /**
   * Follows a word through the watched run, or without one a word that may repay it. Gives its latest
   * two pictures, or null if it has too few uses for a vector.
   */
  async follow(word: string): Promise<Film | null | undefined> {
    const film = await this.session?.filming?.follow(word);
    return film && { ...film, frames: film.frames.slice(-2) };
  }

  /** Of the words that were followed while a model trained. */
  async films(model: string): Promise<Film[]> {
    const { store } = this.study;
    const key = keyOf("films", model);
    return (await store.has(key)) ? getRecord<Film[]>(store, key) : [];
  }

  async remove(model: string): Promise<void> {
    if (this.running === model)
      throw new InputError("Stop the model's training before you delete it.");
    await this.study.update((manifest) => ({
      ...manifest,
      models: manifest.models.filter(({ id }) => id !== model),
    }));
    await this.study.discard("model", model);
    await tidyCorpora(this.study);
  }

  /** A vector for each sample, in the model's space. */
  async refit(model: string, refit: Refit): Promise<Float32Array[]> {
    const training = trainingOf(this.study, model);
    if (!methodOf(training.settings).pooledStart)
      throw new InputError("Only a model with a pooled start can refit one word alone.");
    const refitter = await this.study.cached(`refitter/${model}`, async () => {
      const [embedding, corpus, pooled] = await Promise.all([
        this.study.embedding(model),
        this.study.corpus(training.corpus),
        loadPooled(this.study.store, model),
      ]);
      return new Refitter(embedding, corpus, pooled, training.settings);
    });
    return refitter.refit(refit);
  }

  /** Trains a model that the study does not keep. */
  async trainTemporary(
    corpus: Corpus,
    periods: Periods,
    settings: Settings,
    task?: Task,
  ): Promise<Embedding> {
    const { study } = this;
    const algorithm = await methodOf(settings).load();
    const counted = await countText(study.pool, corpus, periods, settings.minCount);
    const { threads, refusal } = await roomFor(study, { algorithm, counted, settings });
    if (refusal) throw new InputError(refusal);
    const data = trainingSetOf(counted, settings.minCount);
    const setup = { corpus, periods: periods.periods, settings, data };
    const plan = {
      work: algorithm.work(data, settings, threads),
      label: "Training vectors",
      threads,
    };
    const trained = this.inTurn(() => algorithm.train(unsavedRun(study, setup, plan, task)), task);
    return (await trained).embedding;
  }

  /** Times every back end that the machine has, for a few seconds each. */
  async benchmark(): Promise<BackendSpeed[]> {
    const speeds = [await this.backends.measure("wasm", 1)];
    if (await findAdapter(this.study.host)) speeds.push(await this.backends.measure("webgpu", 1));
    return speeds;
  }

  /** Where a job would run, and its work in words. */
  private async arrange(
    setup: TrainingSetup,
    request: TrainingRequest,
    trial = false,
  ): Promise<Choice & { threads: number; words: number; refusal?: string }> {
    const { algorithm, data, settings } = setup;
    const { threads, refusal } = await roomFor(this.study, setup, request.threads);
    const words = workLeft(algorithm.work(data, settings, threads), 0);
    const choice = await this.backends.choose(request.backend, { settings, words, threads }, trial);
    return { ...choice, threads, words, refusal };
  }

  /** A worker holds one model at a time. */
  private inTurn<T>(work: () => Promise<T>, task?: Task): Promise<T> {
    if (this.running) {
      const { name } = this.study.model(this.running);
      reporterOf(task)({ task: `Waiting for “${name}” to finish training`, done: 0 });
    }
    return this.queue(work);
  }

  private report(): void {
    const status = this.session?.status ?? null;
    for (const watcher of this.watchers) watcher(status);
  }
}
