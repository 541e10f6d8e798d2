import pLimit from "p-limit";
import { version } from "../../../package.json";
import type { Corpus } from "../../corpus/corpus";
import type { Period, Periods } from "../../corpus/periods";
import type { Embedding, PooledContexts } from "../../model/embedding";
import { centred } from "../../numeric/padded-rows";
import { InputError } from "../../ports/input-error";
import { reporterOf, type Task } from "../../ports/task";
import { strideFor } from "../../training/backend";
import { periodCautions } from "../../training/cautions";
import { type Material, materialOf, takeCensus } from "../../training/material";
import { fitPooled } from "../../training/methods";
import { loadPooled, type PooledModel, savePooled } from "../../training/pooled-model";
import { type Refit, refitWord } from "../../training/refit";
import type { Estimate, Iteration } from "../../training/report";
import type { Run } from "../../training/run";
import { type BackendName, hasPooledStart, type Settings } from "../../training/settings";
import { measureSpeed } from "../../training/speed";
import { train } from "../../training/train";
import { footprintOf, workLeft, workOf } from "../../training/workload";
import { tidyCorpora } from "../corpus-upkeep";
import type { OpenStudy } from "../open-study";
import { chooseBackend, findAdapter, withBackend } from "../training/backends";
import { jobFor, refusalFor, trainingOf, type TrainingRequest } from "../training/planning";
import { runToEnd } from "../training/run-to-end";
import { type LiveNeighbours, Session, type TrainingStatus } from "../training/session";

export type { LiveNeighbours, TrainingRequest, TrainingStatus };

export interface TrainingPlan {
  periods: Period[];
  settings: Settings;
  backend: BackendName;
  threads: number;
  estimate: Estimate;
}

export interface BackendSpeed {
  backend: BackendName;
  description: string;
  wordsPerSecond: number;
}

export class TrainingService {
  private session?: Session;
  private running?: string;
  private readonly queue = pLimit(1);
  private readonly watchers = new Set<(status: TrainingStatus | null) => void>();
  private readonly speeds = new Map<BackendName, number>();

  constructor(private readonly study: OpenStudy) {}

  /** The first plan for a back end times it for a moment. */
  async plan(request: TrainingRequest): Promise<TrainingPlan> {
    const job = await jobFor(this.study, request);
    const { periods, settings, material } = job;
    const backend = await chooseBackend(this.study.host, request.backend);
    const threads = this.study.pool.size;
    const speed = this.speeds.get(backend) ?? (await this.measure(backend, 0.1)).wordsPerSecond;
    const { memoryBytes, storageBytes } = footprintOf(material, settings, threads);
    const seconds = workLeft(workOf(material, settings, threads), 0) / speed;
    return {
      periods,
      settings,
      backend,
      threads,
      estimate: { seconds, memoryBytes, storageBytes, refusal: await refusalFor(this.study, job) },
    };
  }

  /** Adds an untrained model to the study, and gives its id. Rejects a job that cannot fit. */
  async create(request: TrainingRequest): Promise<string> {
    const { study } = this;
    const job = await jobFor(study, request);
    const refusal = await refusalFor(study, job);
    if (refusal) throw new InputError(refusal);
    const { corpus, division, periods, settings, material } = job;
    const training = {
      version,
      corpus: corpus.id,
      division,
      settings,
      backend: await chooseBackend(study.host, request.backend),
      threads: study.pool.size,
      history: [],
      seconds: 0,
      notices: periodCautions(periods, material, settings),
    };
    const id = crypto.randomUUID().slice(0, 8);
    await study.update((manifest) => {
      let number = manifest.models.length + 1;
      while (manifest.models.some(({ name }) => name === `Model ${number}`)) number++;
      const model = {
        id,
        name: request.name ?? `Model ${number}`,
        periods,
        ready: false,
        training,
      };
      return { ...manifest, models: [...manifest.models, model] };
    });
    return id;
  }

  /** Trains from the model's last checkpoint. Settles when it ends or is stopped. */
  async run(model: string): Promise<void> {
    if (this.study.model(model).ready) return;
    const training = trainingOf(this.study, model);
    const turn = this.inTurn(async () => {
      const job = await jobFor(this.study, training);
      this.session = new Session(model, job, training, () => this.report());
      this.report();
      await runToEnd(this.study, job, this.session);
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

  /** A word's neighbours after the last whole iteration; undefined until periods have vectors. */
  liveNeighbours(word: string): LiveNeighbours | undefined {
    return this.session?.neighboursOf(word);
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

  /** Trains them first if the model's method has no pooled stage. */
  async pooledContexts(model: string): Promise<PooledContexts> {
    const { dimensions } = trainingOf(this.study, model).settings;
    const { vocabulary, contexts } = await this.pooled(model);
    return {
      dimensions,
      words: vocabulary,
      vectors: centred(contexts, new Float32Array(strideFor(dimensions)), dimensions),
    };
  }

  /** A vector for each sample, in the model's space. */
  async refit(model: string, refit: Refit): Promise<Float32Array[]> {
    const training = trainingOf(this.study, model);
    if (!hasPooledStart(training.settings)) {
      throw new InputError(
        "Only a model with a pooled start (stable or compass) can refit one word alone.",
      );
    }
    const { material } = await this.study.cached(`job/${model}`, () =>
      jobFor(this.study, training),
    );
    return refitWord(material, await this.pooled(model), training.settings, refit);
  }

  /** Trains a model that the study does not keep. */
  async trainTemporary(
    corpus: Corpus,
    periods: Periods,
    settings: Settings,
    task?: Task,
  ): Promise<Embedding> {
    const census = await takeCensus(this.study.pool, corpus, periods, settings.minCount);
    const refusal = await refusalFor(this.study, { census, settings });
    if (refusal) throw new InputError(refusal);
    const work = (run: Run): Promise<Embedding> =>
      train(run, corpus.words, periods.periods).then(({ embedding }) => embedding);
    return this.temporaryRun(materialOf(census, settings.minCount), settings, work, task);
  }

  /** Times every back end that the machine has, for a few seconds each. */
  async benchmark(): Promise<BackendSpeed[]> {
    const speeds = [await this.measure("wasm", 1)];
    if (await findAdapter(this.study.host)) speeds.push(await this.measure("webgpu", 1));
    return speeds;
  }

  private measure(name: BackendName, seconds: number): Promise<BackendSpeed> {
    const { host, store, pool } = this.study;
    return this.inTurn(() =>
      withBackend(host, name, pool.size, async (backend) => {
        const wordsPerSecond = await measureSpeed(backend, store, seconds);
        this.speeds.set(name, wordsPerSecond);
        return { backend: name, description: backend.description, wordsPerSecond };
      }),
    );
  }

  private pooled(model: string): Promise<PooledModel> {
    const { study } = this;
    return study.cached(`pooled/${model}`, async () => {
      const stored = await loadPooled(study.store, model);
      if (stored) return stored;
      const { material, settings } = await jobFor(study, trainingOf(study, model));
      const pooled = {
        ...(await this.temporaryRun(material, settings, fitPooled)),
        vocabulary: material.vocabulary.words,
      };
      await savePooled(study.store, model, pooled);
      return pooled;
    });
  }

  private temporaryRun<T>(
    material: Material,
    settings: Settings,
    work: (run: Run) => Promise<T>,
    task?: Task,
  ): Promise<T> {
    const { host, pool } = this.study;
    const planned = workOf(material, settings, pool.size);
    const history: Iteration[] = [];
    const finish: Run["finish"] = async ({ iteration }) => {
      history.push(iteration);
      reporterOf(task)({
        task: "Training vectors",
        done: Math.max(0, 1 - workLeft(planned, history.length) / workLeft(planned, 0)),
      });
      return "go";
    };
    return this.inTurn(() =>
      withBackend(host, "wasm", pool.size, (backend) =>
        work({ settings, material, backend, threads: pool.size, history, finish }),
      ),
    );
  }

  /** A worker holds one model at a time. Nothing queues behind a run, which may be paused for good. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.running)
      throw new InputError("A model is being trained. Wait for it, or stop it first.");
    return this.queue(work);
  }

  private report(): void {
    const status = this.session?.status ?? null;
    for (const watcher of this.watchers) watcher(status);
  }
}
