import type { Calibration } from "../../analyses/change/calibration";
import { isTestable } from "../../analyses/change/census";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { type Design, designFor } from "../../analyses/change/design";
import { type ChangeList, type ChangeRow, labelled, rowOf } from "../../analyses/change/listing";
import { judgeAmong, type WordChange } from "../../analyses/change/table";
import { testBudget, testWord } from "../../analyses/change/word-test";
import { type Frequencies, type Sample, sampleQuery } from "../../analyses/contexts/sample";
import type { ResolvedQuery } from "../../corpus/text/query";
import { isWhole, type Scope } from "../../corpus/text/scope";
import type { Uses } from "../../corpus/text/uses";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { isWords, resolve } from "./source";
import { type ChangeTables, tableKey } from "./change-tables";

export interface ChangeQuestion {
  /** The newest, if absent. */
  model?: string;
  /** As typed: a word, a phrase, a pattern or a concept. */
  query: string;
  scope?: Scope;
  /** Over all periods, if absent. */
  comparison?: Comparison;
}

export interface Drawn {
  design: Design;
  calibration: Calibration;
  frequencies: Frequencies;
  sample: Sample;
}

export interface Judged extends Pick<ChangeList, "cells" | "documentsKnown"> {
  row: ChangeRow;
  change: WordChange;
  isRow: boolean;
}

/** Finds a query's row in a table, or else samples and tests it as the table's words were. */
export class ChangeQueries {
  constructor(
    private readonly study: OpenStudy,
    private readonly tables: ChangeTables,
  ) {}

  async read({
    model,
    query,
    comparison = OVER_TIME,
  }: ChangeQuestion): Promise<{ model: string; comparison: Comparison; query: ResolvedQuery }> {
    const { id } = this.study.model(model);
    this.tables.trainingOf(id);
    return { model: id, comparison, query: await resolve(this.study, id, query) };
  }

  /** The list's own row, or else one that is tested now. */
  async rowOf(question: ChangeQuestion, task?: Task): Promise<Judged | undefined> {
    const { model, comparison, query } = await this.read(question);
    const list = await this.tables.list(model, comparison, task);
    const table = await this.tables.table(model, comparison);
    if (isListable(query, question.scope)) {
      const row = list.rows.find(({ word }) => word === query.label);
      return row && { ...list, row, change: table.words[row.rank - 1], isRow: true };
    }
    const drawn = this.study.manifest.hasTexts && (await this.sample(question, task));
    return drawn ? this.judge(question, drawn) : undefined;
  }

  /** Tests a sample of a query's uses, and places it among the words of the list. */
  async judge(question: ChangeQuestion, drawn: Drawn): Promise<Judged> {
    const { model, comparison, query } = await this.read(question);
    const [list, table] = await Promise.all([
      this.tables.list(model, comparison),
      this.tables.table(model, comparison),
    ]);
    const { design, calibration, frequencies, sample } = drawn;
    const { corpus, periods } = await this.study.text(model);
    const test = testWord(frequencies, sample, design, calibration);
    const change = judgeAmong(table, query, test, {
      design,
      corpus,
      registers: calibration.registers,
    });
    const cells = labelled(design.cells, periods);
    const rank =
      1 + list.rows.filter(({ score, p }) => (score - change.score || change.p - p) > 0).length;
    return { ...design, cells, row: rowOf(change, rank, cells), change, isRow: false };
  }

  /** Undefined if the query has too few uses. */
  async sample(
    question: ChangeQuestion,
    task?: Task,
  ): Promise<(Drawn & { uses: Uses }) | undefined> {
    const { model, comparison, query } = await this.read(question);
    const text = await this.study.text(model);
    const { calibration, design: whole } = await this.tables.prepare(model, comparison, task);
    if (!calibration) return;
    const design = isWhole(question.scope)
      ? whole
      : await this.study.cached(
          `${tableKey(model, comparison)}/design/${JSON.stringify(question.scope)}`,
          (task) => designFor(text, comparison, question.scope, task),
          task,
        );
    const cells = design.cells.length;
    const drawing = { budget: testBudget(cells), seed: calibration.seed };
    const drawn = await sampleQuery(text, query, { units: design.units, cells }, drawing, task);
    if (isTestable(drawn.frequencies, design.cells)) return { ...drawn, design, calibration };
  }
}

/** Whether the list would hold it, given enough uses. */
export function isListable(query: ResolvedQuery, scope?: Scope): boolean {
  const { items } = query;
  return isWhole(scope) && isWords(query) && items.length === 1 && items[0].kind === "word";
}
