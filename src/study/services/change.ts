import pLimit from "p-limit";
import { authorFacets } from "../../analyses/change/authors";
import type { Calibration } from "../../analyses/change/calibration";
import { isTestable, testableWords } from "../../analyses/change/census";
import { type Range, similarityBand } from "../../analyses/change/chance-bands";
import { type Draw, drawOf } from "../../analyses/change/close-measure";
import { companionsOf } from "../../analyses/change/companions";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { contrastsOf } from "../../analyses/change/contrast";
import { type Design, designFor } from "../../analyses/change/design";
import { evidenceFor } from "../../analyses/change/evidence";
import { type Grouping, groupingsOf } from "../../analyses/change/groupings";
import {
  type ChangeList,
  type ChangeRow,
  labelled,
  listingOf,
  rowOf,
} from "../../analyses/change/listing";
import { comparisonName, type Mark } from "../../analyses/change/marks";
import { type NeighboursAround, neighboursAround } from "../../analyses/change/neighbours";
import {
  type ChangeTable,
  judgeAmong,
  tabulate,
  type WordChange,
} from "../../analyses/change/table";
import { calibrationFor, testAll } from "../../analyses/change/test-all";
import { testBudget, testWord } from "../../analyses/change/word-test";
import {
  joinedCaution,
  TESTED_MEANS,
  untestedVerdict,
  type Verdict,
  verdictOn,
} from "../../analyses/change/wording";
import { type Frequencies, type Sample, sampleQuery } from "../../analyses/contexts/sample";
import type { Corpus } from "../../corpus/corpus";
import type { ResolvedQuery } from "../../corpus/text/query";
import { isWhole, type Scope } from "../../corpus/text/scope";
import type { Quotation } from "../../corpus/text/text";
import { spaceOf } from "../../model/word-space";
import { deriveSeed, seededRandom } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import { keyOf, prefixOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import { stepOf, type Task } from "../../ports/task";
import type { Training } from "../model";
import type { OpenStudy } from "../open-study";
import { isWords, resolve, stopWordsOf } from "./source";

const PASSAGE_WORDS = 16;
const COMPANY = 8;

export interface ChangeQuestion {
  /** The newest, if absent. */
  model?: string;
  /** As typed: a word, a phrase, a pattern or a concept. */
  query: string;
  scope?: Scope;
  /** Over all periods, if absent. */
  comparison?: Comparison;
}

export interface ChangeReport extends Pick<ChangeList, "cells" | "documentsKnown"> {
  verdict: Verdict;
  /** Absent if it could not be tested. */
  row?: ChangeRow;
  /** Words that changed in the same direction at the same time. */
  companions: string[];
}

/** What is typical of a word before its change or after, or in one of two groups. */
export interface TypicalUse {
  /** The side's periods, or its group. */
  label: string;
  /** Words found near it far more often than on the other side. */
  company: string[];
  passages: Quotation[];
}

interface Drawn {
  design: Design;
  calibration: Calibration;
  frequencies: Frequencies;
  sample: Sample;
}

interface Judged extends Pick<ChangeList, "cells" | "documentsKnown"> {
  row: ChangeRow;
  change: WordChange;
  isRow: boolean;
}

interface Preparation {
  design: Design;
  words: Frequencies[];
  /** Absent if no word can be tested. */
  calibration?: Calibration;
}

/** Which words changed, when, and in what way. A test runs when first asked for. */
export class ChangeService {
  /** A page of rows asks at once. In turn, the top rows come first and the rest find the chunks kept. */
  private readonly quoting = pLimit(1);

  constructor(private readonly study: OpenStudy) {}

  async list(model: string, comparison: Comparison, task?: Task): Promise<ChangeList> {
    const table = await this.table(model, comparison, task);
    return this.study.cached(`${tableKey(model, comparison)}/list`, async () =>
      listingOf(table, this.study.model(model).periods),
    );
  }

  /** The verdict on any query, in any scope. It is ranked among the words of the whole texts. */
  async report(question: ChangeQuestion, task?: Task): Promise<ChangeReport> {
    const { model, comparison, query } = await this.read(question);
    const list = await this.list(model, comparison, task);
    const found = await this.rowOf(question, task);
    const joined = joinedCaution(joinedPhrases((await this.study.text(model)).corpus, query.label));
    const { cells, documentsKnown } = found ?? list;
    if (!found) {
      const verdict =
        this.study.manifest.hasTexts || isListable(query, question.scope)
          ? untestedVerdict("Too few uses to tell", TESTED_MEANS)
          : untestedVerdict("Not tested", "This needs the texts, which a shared study leaves out.");
      return { cells, documentsKnown, verdict: { ...verdict, cautions: joined }, companions: [] };
    }
    const { row, change, isRow } = found;
    const verdict = verdictOn(row, { tested: list.rows.length, documentsKnown, isRow }, comparison);
    const { words } = await this.table(model, comparison);
    return {
      ...{ cells, documentsKnown, row },
      verdict: { ...verdict, cautions: [...joined, ...verdict.cautions] },
      companions: companionsOf(words, change).map(({ word }) => word),
    };
  }

  /** The rows of some queries, in the list's order, and those that could not be tested. */
  async rowsFor(
    question: Omit<ChangeQuestion, "query">,
    queries: string[],
    task?: Task,
  ): Promise<{ rows: ChangeRow[]; missing: string[] }> {
    const found = new Map<string, ChangeRow>();
    const missing: string[] = [];
    for (const query of queries) {
      const row = (await this.rowOf({ ...question, query }, task))?.row;
      if (row) found.set(row.word, row);
      else missing.push(query);
    }
    return {
      rows: [...found.values()].sort((a, b) => a.rank - b.rank || b.score - a.score),
      missing,
    };
  }

  /** Empty if the query could not be tested. */
  typicalUses(question: ChangeQuestion, task?: Task): Promise<TypicalUse[]> {
    return this.quoting(() => this.quote(question, task));
  }

  private async quote(question: ChangeQuestion, task?: Task): Promise<TypicalUse[]> {
    task?.signal?.throwIfAborted();
    this.study.requireTexts();
    const { model, comparison, query } = await this.read(question);
    const found = await this.rowOf(question, task);
    if (!found) return [];
    const text = await this.study.text(model);
    const { design, calibration, frequencies, sample, uses } = (await this.sample(question, task))!;
    const contrasts = contrastsOf(frequencies, sample, design.cells, calibration);
    const { kind } = found.change;
    const sides = evidenceFor(contrasts, kind === "meaning" || kind === "topic");
    const stopWords = await stopWordsOf(this.study, model);
    const typical = sides.map(async (evidence, side) => {
      const labels = evidence.cells.map((cell) => text.periods[design.cells[cell].period].label);
      const span = [...new Set([labels[0], labels.at(-1)])].join(" to ");
      return {
        label: comparison.kind === "groups" ? comparison.values[side] : span,
        company: evidence.company
          .filter((id) => !query.target.words.includes(id))
          .map((id) => text.corpus.words[id])
          .filter((near) => !stopWords.has(near))
          .slice(0, COMPANY),
        passages: await text.quote(uses.pick(evidence.uses), PASSAGE_WORDS),
      };
    });
    return Promise.all(typical);
  }

  /** The uses that an encoder would read. Undefined if the query has too few. */
  async draw(question: ChangeQuestion, task?: Task): Promise<Draw | undefined> {
    const drawn = await this.sample(question, task);
    if (!drawn) return;
    const { design, calibration, frequencies, sample, uses } = drawn;
    const contrasts = contrastsOf(frequencies, sample, design.cells, calibration);
    return drawOf(contrasts, uses, seededRandom(calibration.seed, frequencies.id, 2));
  }

  async neighbours(
    model: string,
    comparison: Comparison,
    words: string[],
  ): Promise<NeighboursAround[]> {
    const table = await this.table(model, comparison);
    const space = spaceOf(await this.study.embedding(model));
    return words.map((word) => {
      const change = table.words.find((change) => change.word === word);
      return change ? neighboursAround(space, table, change) : [null, null];
    });
  }

  /** By period: the range of a word's similarity to itself in `reference`, had it not changed. */
  async chanceBand(model: string, word: string, reference: number): Promise<(Range | null)[]> {
    const { training, periods } = this.study.model(model);
    const embedding = await this.study.embedding(model);
    if (!embedding.aligned || periods.length < 2 || !training || !(await this.canTest(model)))
      return periods.map(() => null);
    return similarityBand(await this.table(model, OVER_TIME), spaceOf(embedding), word, reference);
  }

  /** The facets whose groups can be compared. */
  async groupings(model: string): Promise<Grouping[]> {
    if (!this.study.model(model).training || !this.study.manifest.hasTexts) return [];
    const text = await this.study.text(model);
    return groupingsOf(text.corpus, text);
  }

  /** The facets that may name authors, and so be the unit that is permuted. */
  async authorFacets(model: string): Promise<string[]> {
    if (!this.study.model(model).training || !this.study.manifest.hasTexts) return [];
    return authorFacets((await this.study.text(model)).corpus);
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

  /** Records whether the user agrees with a row, or with no `mark` forgets it. */
  mark(
    model: string,
    comparison: Comparison,
    { word, kind = "" }: { word: string; kind?: string },
    mark?: Mark["mark"],
  ): Promise<void> {
    const name = comparisonName(comparison, this.study.model(model).periods);
    return this.study.update((manifest) => {
      const others = (manifest.marks ?? []).filter(
        (made) => made.comparison !== name || made.word !== word || made.kind !== kind,
      );
      const marks = mark ? [...others, { comparison: name, word, kind, mark }] : others;
      return { ...manifest, marks };
    });
  }

  private async read({ model, query, comparison = OVER_TIME }: ChangeQuestion) {
    const { id } = this.study.model(model);
    this.trainingOf(id);
    return { model: id, comparison, query: await resolve(this.study, id, query) };
  }

  /** The list's own row, or else one that is tested now. */
  private async rowOf(question: ChangeQuestion, task?: Task) {
    const { model, comparison, query } = await this.read(question);
    const list = await this.list(model, comparison, task);
    const table = await this.table(model, comparison);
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
      this.list(model, comparison),
      this.table(model, comparison),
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
  private async sample(question: ChangeQuestion, task?: Task) {
    const { model, comparison, query } = await this.read(question);
    const text = await this.study.text(model);
    const { calibration, design: whole } = await this.prepare(model, comparison, task);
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

  private async canTest(model: string, comparison = OVER_TIME): Promise<boolean> {
    const { manifest, store } = this.study;
    return manifest.hasTexts || store.has(tableKey(model, comparison));
  }

  private async table(model: string, comparison: Comparison, task?: Task): Promise<ChangeTable> {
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
    // Every phrase's page waits for this one. The user's own facets may change its design.
    const isUsual = tableKey(model, comparison) === tableKey(model, OVER_TIME);
    if (isUsual && !this.study.manifest.ownFacets?.length)
      return this.study.remembered(keyOf("calibration", model), prepare, task);
    return this.study.cached(`${tableKey(model, comparison)}/preparation`, prepare, task);
  }

  private trainingOf(model: string): Training {
    const { training } = this.study.model(model);
    if (!training)
      throw new InputError("The test for change reads texts, and imported vectors have none.");
    return training;
  }
}

/** Whether the list would hold it, given enough uses. */
function isListable(query: ResolvedQuery, scope?: Scope): boolean {
  const { items } = query;
  return isWhole(scope) && isWords(query) && items.length === 1 && items[0].kind === "word";
}

/** The phrases that were read as one word, and so took uses from this one. */
function joinedPhrases(
  { choices, words, counts }: Corpus,
  word: string,
): { phrase: string; uses: number }[] {
  if (choices.phrases.length === 0) return [];
  return words.flatMap((joined, id) =>
    joined.includes("_") && joined.split("_").includes(word)
      ? { phrase: joined.replaceAll("_", " "), uses: counts[id] }
      : [],
  );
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

function tableKey(model: string, comparison: Comparison): string {
  return keyOf("changes", model, nameOf(comparison));
}
