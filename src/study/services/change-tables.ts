import { authorsOf } from "../../analyses/change/authors";
import type { Calibration } from "../../analyses/change/calibration";
import { testableWords } from "../../analyses/change/census";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { type Design, designFor } from "../../analyses/change/design";
import { type ChangeList, listingOf } from "../../analyses/change/listing";
import { type ChangeTable, tabulate } from "../../analyses/change/table";
import { calibrationFor, testAll } from "../../analyses/change/test-all";
import type { Frequencies } from "../../analyses/contexts/sample";
import { deriveSeed } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import { keyOf, prefixOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import { stepOf, type Task } from "../../ports/task";
import type { Training } from "../model";
import type { OpenStudy } from "../open-study";
import { stopWordsOf } from "./source";

export interface Preparation {
  design: Design;
  words: Frequencies[];
  /** Absent if no word can be tested. */
  calibration?: Calibration;
}

/** Runs each comparison's test of all words when it is first asked for, and keeps the result. */
export class ChangeTables {
  constructor(private readonly study: OpenStudy) {}

  async list(model: string, comparison: Comparison, task?: Task): Promise<ChangeList> {
    const table = await this.table(model, comparison, task);
    return this.study.cached(`${tableKey(model, comparison)}/list`, async () =>
      listingOf(table, this.study.model(model).periods),
    );
  }

  /** Deletes a comparison's result. */
  forget(model: string, comparison: Comparison): Promise<void> {
    return this.study.store.remove(tableKey(model, comparison));
  }

  /** Those whose results the study holds. */
  async comparisons(model: string): Promise<Comparison[]> {
    const { store } = this.study;
    const keys = (await store.list(prefixOf("changes", model))).map(({ key }) => key).sort();
    const found = keys.map(async (key): Promise<Comparison | undefined> => {
      if (key === tableKey(model, OVER_TIME)) return OVER_TIME;
      const [, first, second] = /-periods-(\d+)-(\d+)$/.exec(key) ?? [];
      if (first) return { kind: "periods", periods: [Number(first), Number(second)] };
      return (await getRecord<ChangeTable>(store, key)).comparison;
    });
    return (await Promise.all(found)).filter((comparison) => comparison !== undefined);
  }

  async canTest(model: string, comparison = OVER_TIME): Promise<boolean> {
    const { manifest, store } = this.study;
    return manifest.hasTexts || store.has(tableKey(model, comparison));
  }

  async table(model: string, comparison: Comparison, task?: Task): Promise<ChangeTable> {
    this.trainingOf(model);
    if (!(await this.canTest(model, comparison)))
      throw new InputError(
        "This test was not run before the study was shared, and it needs the texts, which a shared study leaves out.",
      );
    const key = tableKey(model, comparison);
    return this.study.remembered(key, (task) => this.test(model, comparison, task), task);
  }

  private async test(model: string, comparison: Comparison, task: Task): Promise<ChangeTable> {
    const text = await this.study.text(model);
    const prepared = await this.prepare(model, comparison, stepOf(task, 0, 0.15));
    const { design, words, calibration } = prepared;
    const tests = calibration
      ? await testAll(text, design, words, calibration, stepOf(task, 0.15, 1))
      : [];
    const stopWords = await stopWordsOf(this.study, model);
    const registers = calibration?.registers ?? [];
    return { ...tabulate(tests, design, text.corpus, { stopWords, registers }), comparison };
  }

  /** What a comparison's tests share, whichever words they are of. */
  prepare(model: string, comparison: Comparison, task?: Task): Promise<Preparation> {
    const prepare = async (task: Task): Promise<Preparation> => {
      const text = await this.study.text(model);
      const design = await designFor(text, comparison, undefined, stepOf(task, 0, 0.2));
      const words = await testableWords(text, design, stepOf(task, 0.2, 0.4));
      if (words.length === 0) return { design, words };
      const embedding = await this.study.embedding(model);
      const { seed } = this.trainingOf(model).settings;
      const last = stepOf(task, 0.4, 1);
      const calibration = await calibrationFor(text, { embedding, seed }, design, words, last);
      return { design, words, calibration };
    };
    const restore = async (task: Task): Promise<Preparation> => {
      const { design, ...rest } = await this.study.remembered(
        keyOf("calibration", model),
        prepare,
        task,
      );
      // The user's own facets may since have named other authors, on whom nothing else in it rests.
      const { corpus } = await this.study.text(model);
      return {
        ...rest,
        design: { ...design, authors: authorsOf(corpus, design.units, comparison) },
      };
    };
    // Every phrase's page waits for the usual one, so that is stored.
    const key = tableKey(model, comparison);
    const isUsual = key === tableKey(model, OVER_TIME);
    return this.study.cached(`${key}/preparation`, isUsual ? restore : prepare, task);
  }

  trainingOf(model: string): Training {
    const { training } = this.study.model(model);
    if (!training)
      throw new InputError("The test for change reads texts, and imported vectors have none.");
    return training;
  }
}

export function nameOf(comparison: Comparison): string {
  // A store's keys cannot hold the user's own words.
  const digest = (...named: unknown[]): string => {
    const codes = Array.from(JSON.stringify(named), (character) => character.codePointAt(0)!);
    return `${deriveSeed(1, ...codes)}-${deriveSeed(2, ...codes)}`;
  };
  const { unit, ...plain } = comparison;
  if (unit !== undefined) return `${nameOf(plain)}-unit-${digest(unit)}`;
  if (comparison.kind === "time") return "";
  if (comparison.kind === "periods")
    return `-periods-${comparison.periods.toSorted((a, b) => a - b).join("-")}`;
  const periods = comparison.periods?.toSorted((a, b) => a - b) ?? [];
  return `-groups-${digest(comparison.facet, comparison.values, ...periods)}`;
}

export function tableKey(model: string, comparison: Comparison): string {
  return keyOf("changes", model, nameOf(comparison));
}
