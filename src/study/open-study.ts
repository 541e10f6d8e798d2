import pLimit from "p-limit";
import type { Corpus } from "../corpus/corpus";
import { loadIndex, openIndex } from "../corpus/corpus-index";
import { withOwnFacets } from "../corpus/own-facets";
import { parseQuery, type ResolvedQuery, resolveQuery } from "../corpus/text/query";
import { Text } from "../corpus/text/text";
import { type Embedding, loadEmbedding } from "../model/embedding";
import type { EncoderFiles } from "../ports/encoder-files";
import { InputError } from "../ports/input-error";
import { prefixesOf } from "../ports/keys";
import { packing } from "../ports/packing";
import type { Pool } from "../ports/pool";
import { SharedWork } from "../ports/shared-work";
import { getRecord, putRecord, type Store } from "../ports/store";
import type { Task } from "../ports/task";
import type { Capacity } from "../training/capacity";
import type { Jobs } from "./jobs";
import { isOwned, type Manifest } from "./manifest";
import type { Model } from "./model";

/** A few facts about the machine, which outlast the study. */
export interface Memo {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

/** What the engine asks of the machine that it runs on. */
export interface Host {
  /** It holds the parts packed, as a file does. */
  store: Store;
  pool: Pool<Jobs>;
  /** Absent where the machine has no WebGPU. */
  gpu(): Promise<GPU | undefined>;
  memo?: Memo;
  /** It need not look for more than `storageWanted` bytes of storage. */
  capacity?(storageWanted: number): Promise<Capacity>;
  /** An encoder's files: the same object for as long as they stay the same. It may download them. */
  encoder?(name: string, task: Task): Promise<EncoderFiles>;
  /** Whether the store is thrown away when the program ends. */
  temporary?: boolean;
}

/**
 * The one owner of a study's manifest. Blobs are written first and named by the manifest after.
 */
export class OpenStudy {
  readonly store: Store;
  readonly pool: Pool<Jobs>;
  private readonly writing = pLimit(1);
  /** Changes to the texts run one at a time, since each writes blobs that nothing names yet. */
  readonly amending = pLimit(1);
  private readonly watchers = new Set<(manifest: Manifest) => void>();
  /** The corpus that was last made, which need not be read back. */
  built?: Corpus;
  private readonly loaded = new SharedWork(32);

  constructor(
    readonly host: Host,
    private current: Manifest,
  ) {
    this.store = packing(host.store);
    this.pool = host.pool;
  }

  get manifest(): Manifest {
    return this.current;
  }

  watch(watcher: (manifest: Manifest) => void): void {
    this.watchers.add(watcher);
    watcher(this.current);
  }

  /** Changes apply one at a time, and only once they are stored. */
  update(change: (manifest: Manifest) => Manifest): Promise<void> {
    return this.withoutChanges(async () => {
      const next = change(this.current);
      await this.store.writeManifest(next);
      // Much that is held was worked out from the documents' facets.
      if (next.ownFacets !== this.current.ownFacets) this.loaded.clear();
      this.current = next;
      for (const watcher of this.watchers) watcher(next);
    });
  }

  /** Other changes wait for `work`, so the manifest and every blob that it names stay as they are. */
  withoutChanges(work: () => Promise<void>): Promise<void> {
    return this.writing(work);
  }

  /** The model with this id or name, or else the newest that has vectors. */
  model(wanted?: string): Model {
    const { models } = this.current;
    const model = wanted
      ? (models.find(({ id }) => id === wanted) ?? models.findLast(({ name }) => name === wanted))
      : models.findLast(({ ready }) => ready);
    if (model) return model;
    if (!wanted || models.length === 0) throw new InputError("The study has no trained model.");
    const names = models.map(({ name }) => `"${name}"`).join(", ");
    throw new InputError(`The study has no model "${wanted}". It has ${names}.`);
  }

  async corpus(id = this.current.corpus): Promise<Corpus> {
    if (!id) throw new InputError("The study has no dated texts.");
    if (this.built?.id === id) return this.built;
    return this.cached(`corpus/${id}`, async () => openIndex(await loadIndex(this.store, id)));
  }

  /** The texts as a model was trained on them, or without one as they are now. */
  async text(model?: string): Promise<Text<Jobs>> {
    const source = model ? this.model(model).training : this.current;
    if (!source) throw new InputError("This needs the texts, which imported vectors lack.");
    const { corpus, division } = source;
    return this.cached(`text/${JSON.stringify([corpus, division])}`, async () => {
      const grouped = withOwnFacets(await this.corpus(corpus), this.current.ownFacets);
      return new Text(this.pool, this.store, grouped, division);
    });
  }

  /** What the user typed, in the words of those texts. It may name the study's concepts. */
  query(text: Pick<Text, "corpus">, typed: string): ResolvedQuery {
    return resolveQuery(text.corpus, parseQuery(typed, this.current.concepts));
  }

  embedding(model: string): Promise<Embedding> {
    return this.cached(`embedding/${model}`, () => loadEmbedding(this.store, model));
  }

  requireTexts(): void {
    if (!this.current.hasTexts)
      throw new InputError("This needs the texts, which a shared study leaves out.");
  }

  /** Keeps a value in memory while it is among the most recently used. */
  cached<T>(key: string, load: (task: Task) => Promise<T>, task?: Task): Promise<T> {
    return this.loaded.get(key, load, task);
  }

  /** Deletes a model's or a corpus's parts and results. The manifest must no longer name it. */
  async discard(owner: "model" | "corpus", id: string): Promise<void> {
    for (const prefix of prefixesOf(owner, id)) await this.store.remove(prefix);
  }

  /** Computes a result once, and stores it with the study unless its owner has gone meanwhile. */
  remembered<T>(key: string, compute: (task: Task) => Promise<T>, task?: Task): Promise<T> {
    const load = async (task: Task): Promise<T> => {
      if (await this.store.has(key)) return getRecord<T>(this.store, key);
      const result = await compute(task);
      await this.withoutChanges(async () => {
        if (isOwned(key, this.current)) await putRecord(this.store, key, result);
      }).catch((error: unknown) => {
        // On a full disk the result is still shown, and is worked out again next time.
        if (!(error instanceof InputError)) throw error;
      });
      return result;
    };
    return this.cached(key, load, task);
  }
}
