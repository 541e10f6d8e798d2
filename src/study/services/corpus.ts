import { buildCorpus, type Workshop } from "../../corpus/build";
import { choicesSchema, type Merge, type ReadingChoices } from "../../corpus/choices";
import { carryFilters, type FilteredOut, newlyFilteredOut } from "../../corpus/filters";
import { copiesIn, type Copy } from "../../corpus/duplicates/copies";
import { idsOf, namesOf } from "../../corpus/identity";
import { type Overview, overviewOf } from "../../corpus/overview";
import { type Division, divisionSchema, fitDivision, type Period } from "../../corpus/periods";
import {
  type AddedChoices,
  addFiles,
  correctFiles,
  type Correction,
} from "../../corpus/read/amend";
import {
  type FormatSample,
  samplesByFormat,
  type StoredWords,
  wordsAt,
} from "../../corpus/read/as-read";
import type { SourceFile } from "../../corpus/read/catalogue";
import type { DiskFile, InputFile } from "../../corpus/read/input-file";
import {
  type MergePreview,
  previewEncodings,
  previewMerge,
  previewText,
} from "../../corpus/read/previews";
import type { ReadingReport } from "../../corpus/read/report";
import { misreadingsByPeriod, type PeriodMisreadings } from "../../corpus/text/misreadings";
import { resolveQuery } from "../../corpus/text/query";
import type { Scope } from "../../corpus/text/scope";
import { type SpellingChange, suggestSpellings } from "../../corpus/text/spelling-changes";
import { labelsToDrop } from "../../corpus/words/labels";
import type { ReadWord } from "../../corpus/words/reading";
import { InputError } from "../../ports/input-error";
import { keyOf, newId } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import { heldFiles, sweep } from "../corpus-upkeep";
import type { OpenStudy } from "../open-study";
import { holdRemoved, type Removal, restore } from "../removal";
import { surveyed } from "./source";

const LOT_FILES = 20;
const OPENING_WORDS = 240;

type Amendment = (
  workshop: Workshop,
  held: SourceFile[],
  choices: ReadingChoices,
) => Promise<SourceFile[]>;

export interface Amended extends ReadingReport {
  filteredOut?: FilteredOut;
}

/** The study's texts. A change that fails or is cancelled leaves them as they were. */
export class CorpusService {
  private removal?: Removal;

  constructor(private readonly study: OpenStudy) {}

  /** A file that cannot be read or dated is no error: the report says why it is left out. */
  add(
    files: (InputFile | DiskFile)[],
    choices: Partial<ReadingChoices> & AddedChoices = {},
    task?: Task,
  ): Promise<Amended> {
    return this.amend(choices, task, async (workshop, held, reading) => {
      await this.study.update((manifest) => ({ ...manifest, unread: files.length }));
      return addFiles(workshop, held, files, choices, reading);
    });
  }

  /** The same, for files that are fetched a few at a time: a page is blocked for as long as it is sending them. */
  async addInLots(
    count: number,
    lot: (from: number, to: number) => InputFile[] | Promise<InputFile[]>,
    task: Task = {},
  ): Promise<Amended> {
    const files: InputFile[] = [];
    for (let from = 0; from < count; from += LOT_FILES) {
      reporterOf(task)({ task: "Listing files", done: from / count });
      files.push(...(await lot(from, from + LOT_FILES)));
    }
    return this.add(files, {}, task);
  }

  async forgetUnread(): Promise<void> {
    if (this.study.manifest.unread !== undefined)
      await this.study.update((manifest) => ({ ...manifest, unread: undefined }));
  }

  choose(choices: Partial<ReadingChoices>, task?: Task): Promise<Amended> {
    return this.amend(choices, task, async (_, held) => held);
  }

  /** Reads a phrase as one word, or no longer. */
  joinPhrase(phrase: string, joined: boolean, task?: Task): Promise<Amended> {
    return this.amend(
      ({ phrases }) => ({
        phrases: [...phrases.filter((other) => other !== phrase), ...(joined ? [phrase] : [])],
      }),
      task,
      async (_, held) => held,
    );
  }

  correct(corrections: Correction[], task?: Task): Promise<Amended> {
    return this.amend({}, task, (workshop, held) => correctFiles(workshop, held, corrections));
  }

  remove(paths: string[], task?: Task): Promise<Amended> {
    const gone = new Set(paths);
    return this.amend({}, task, async ({ store }, held) => {
      const files = held.filter(({ path }) => gone.has(path));
      this.removal = await holdRemoved(store, files);
      return held.filter(({ path }) => !gone.has(path));
    });
  }

  /** Puts back the files that the last change removed, if the study has been open since. */
  undoRemoval(task?: Task): Promise<Amended> {
    return this.amend({}, task, async ({ store }, held) => {
      if (!this.removal) throw new InputError("No removal can be undone. Add the files again.");
      return restore(store, held, this.removal);
    });
  }

  setDivision(division: Division): Promise<void> {
    return this.study.update((manifest) => ({
      ...manifest,
      division: divisionSchema.parse(division),
    }));
  }

  async report(): Promise<ReadingReport> {
    const { manifest, store } = this.study;
    const { catalogue } = manifest.collection;
    if (!catalogue || !manifest.hasTexts) return { files: [], labels: [], hasLemmas: false };
    return getRecord(store, keyOf("report", catalogue));
  }

  /** The study's periods, with the count of each query in the order given. Null for a number. */
  async count(
    typed: string[],
    scope?: Scope,
    task?: Task,
  ): Promise<(Period & { counts: (number | null)[] })[]> {
    const { study } = this;
    study.requireTexts();
    const text = await study.text();
    const queries = typed.map((query) => study.query(text, query));
    const counts = await text.countQueries(queries, scope, task);
    const isNumber = queries.map(({ items }) => items.every(({ kind }) => kind === "number"));
    return text.within(scope).periods.map((period, index) => ({
      ...period,
      counts: counts.map((uses, at) => (isNumber[at] ? null : uses[index])),
    }));
  }

  async overview(division: Division): Promise<Overview> {
    return overviewOf(await this.study.corpus(), division);
  }

  /** The documents that a division leaves out as copies of others. */
  async copies(division: Division): Promise<Copy[]> {
    return copiesIn(await this.study.text(), division);
  }

  /** The first words of each of these documents, as the corpus holds them. */
  async openings(documents: number[]): Promise<StoredWords[]> {
    const text = await this.study.text();
    return Promise.all(documents.map((document) => wordsAt(text, document, 0, OPENING_WORDS)));
  }

  async samples(task?: Task): Promise<FormatSample[]> {
    return samplesByFormat(await this.study.text(), (await this.report()).files, task);
  }

  async misreadings(task?: Task): Promise<PeriodMisreadings[]> {
    return surveyed(this.study, "misreadings", {}, misreadingsByPeriod, task);
  }

  /** The start of a file, token by token. */
  async previewFile(path: string): Promise<ReadWord[]> {
    const { study } = this;
    const { choices } = study.manifest.collection;
    const labels = labelsToDrop((await this.report()).labels, choices);
    const corpus = study.manifest.corpus ? await study.corpus() : undefined;
    return previewText(study.store, await this.file(path), { choices, labels }, corpus);
  }

  /** Part of a file as it would read in an encoding. Null where that encoding does not fit it. */
  async previewEncodings(path: string, encodings: string[]): Promise<(string | null)[]> {
    return previewEncodings(this.study.store, await this.file(path), encodings);
  }

  /** What a merge would do to the words as they now are. */
  async previewMerge(merge: Merge): Promise<MergePreview> {
    return previewMerge(await this.study.corpus(), merge);
  }

  /** How often a phrase occurs. */
  async previewPhrase(phrase: string, task?: Task): Promise<number> {
    const text = await this.study.text();
    return (await text.usesAnywhere(resolveQuery(text.corpus, { any: [phrase] }), task)).length;
  }

  /** Spellings that replace others over the study's periods. */
  async suggestSpellings(task?: Task): Promise<SpellingChange[]> {
    return surveyed(this.study, "spellings", {}, suggestSpellings, task);
  }

  private async file(path: string): Promise<SourceFile> {
    const { study } = this;
    const files = await study.cached(`files/${study.manifest.collection.catalogue}`, () =>
      heldFiles(study),
    );
    const file = files.find((held) => held.path === path);
    if (!file) throw new InputError(`The study has no file "${path}".`);
    return file;
  }

  private amend(
    change: Partial<ReadingChoices> | ((choices: ReadingChoices) => Partial<ReadingChoices>),
    task: Task = {},
    amendment: Amendment,
  ): Promise<Amended> {
    const { study } = this;
    const onProgress = reporterOf(task);
    return study.amending(async () => {
      study.requireTexts();

      const changed =
        typeof change === "function" ? change(study.manifest.collection.choices) : change;
      const given = Object.entries(changed).filter(([, value]) => value !== undefined);
      const choices = choicesSchema.parse({
        ...study.manifest.collection.choices,
        ...Object.fromEntries(given),
      });
      const workshop = { store: study.store, pool: study.pool, onProgress };
      const { removal } = this;
      let named = await heldFiles(study);
      try {
        const files = await amendment(workshop, named, choices);
        const report = await this.rebuild(workshop, files, choices);
        named = files;
        if (this.removal === removal) this.removal = undefined;
        return report;
      } finally {
        await sweep(study, named);
        await this.forgetUnread();
      }
    });
  }

  private async rebuild(
    workshop: Workshop,
    files: SourceFile[],
    choices: ReadingChoices,
  ): Promise<Amended> {
    const { study } = this;
    const { corpus, report } = await buildCorpus(workshop, files, choices);
    const catalogue = newId();
    // A worker has the compressor ready.
    const lane = study.pool.lane(0);
    if (!study.store.unsaved) await lane.putRecord(keyOf("files", catalogue), files);
    await lane.putRecord(keyOf("report", catalogue), report);
    const earlier = study.manifest.corpus ? await study.corpus() : undefined;
    study.built = corpus;
    await study.update(({ division, exclusions = [], ...manifest }) => {
      if (earlier) exclusions = idsOf(earlier, division.excluded ?? [], exclusions);
      else if (corpus) division = fitDivision(corpus, division);
      if (earlier && corpus && division.filters)
        division = { ...division, filters: carryFilters(division.filters, earlier, corpus) };
      if (exclusions.length > 0 || division.excluded)
        division = { ...division, excluded: corpus ? namesOf(corpus, exclusions) : [] };
      const collection = { catalogue, files: files.length, choices };
      return {
        ...manifest,
        collection,
        corpus: corpus?.id,
        division,
        exclusions,
        unread: undefined,
      };
    });
    const filteredOut =
      corpus && newlyFilteredOut(corpus, earlier, study.manifest.division.filters);
    return filteredOut ? { ...report, filteredOut } : report;
  }
}
