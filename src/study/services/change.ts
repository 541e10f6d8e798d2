import type { Tally } from "../../analyses/change/census";
import { type Range, similarityBand } from "../../analyses/change/chance-bands";
import { companionsOf } from "../../analyses/change/companions";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { type Design, designFor } from "../../analyses/change/design";
import { type Grouping, groupingsOf } from "../../analyses/change/groupings";
import { type ChangeList, type ChangeRow, listingOf } from "../../analyses/change/listing";
import { type NeighboursAround, neighboursAround } from "../../analyses/change/neighbours";
import { type ChangeTable, tabulate } from "../../analyses/change/table";
import { tallyWords, testAll } from "../../analyses/change/test-all";
import { type Verdict, verdictOn } from "../../analyses/change/wording";
import type { Yardstick } from "../../analyses/change/yardstick";
import { CHUNK_TOKENS, type Corpus } from "../../corpus/corpus";
import { divide, type Periods } from "../../corpus/periods";
import type { Quotation } from "../../corpus/text/text";
import { stopWordsFor } from "../../corpus/words/stop-words";
import { spaceOf } from "../../model/word-space";
import { deriveSeed } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import { keyOf, prefixOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import type { Training } from "../model";
import type { OpenStudy } from "../open-study";
import type { TrainingService } from "./training";

const PASSAGE_WORDS = 16;
const COMPANY = 8;

export interface WordReport extends Pick<ChangeList, "cells" | "documentsKnown"> {
  verdict: Verdict;
  /** Absent if the word could not be tested. */
  row?: ChangeRow;
  /** By cell: the documents, or runs of a file, that use it. */
  documents: number[];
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

interface Preparation {
  design: Design;
  tallies: Tally[];
  /** Absent if no word can be tested. */
  yardstick?: Yardstick;
}

/** Which words changed, when, and whether by more than chance. A test runs when first asked for. */
export class ChangeService {
  constructor(
    private readonly study: OpenStudy,
    private readonly training: TrainingService,
  ) {}

  async list(model: string, comparison: Comparison, task?: Task): Promise<ChangeList> {
    const table = await this.table(model, comparison, task);
    return this.study.cached(`${tableKey(model, comparison)}/list`, async () =>
      listingOf(table, this.study.model(model).periods),
    );
  }

  async report(
    model: string,
    comparison: Comparison,
    word: string,
    task?: Task,
  ): Promise<WordReport> {
    const { rows, cells, documentsKnown } = await this.list(model, comparison, task);
    const table = await this.table(model, comparison);
    const row = rows.find((row) => row.word === word);
    const change = row && table.words[row.rank - 1];
    return {
      ...{ cells, documentsKnown, row },
      verdict: verdictOn(row, { tested: rows.length, documentsKnown }, comparison),
      documents: change?.units ?? [],
      companions: change ? companionsOf(table.words, change).map(({ word }) => word) : [],
    };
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

  /** Empty if the word could not be tested. */
  async typicalUses(model: string, comparison: Comparison, word: string): Promise<TypicalUse[]> {
    this.study.requireTexts();
    const { cells, rows } = await this.list(model, comparison);
    const row = rows.find((row) => row.word === word);
    if (!row) return [];
    const change = (await this.table(model, comparison)).words[row.rank - 1];
    const { design, yardstick } = await this.prepare(model, comparison);
    const text = await this.study.text(model);
    const { corpus } = text;
    const sideOf = cells.map(({ group }, cell) => group ?? Number(cell >= change.timing!.cut));
    const sides = await this.study.pool.lane(0).findEvidence(design, change, sideOf, yardstick!);
    const stopWords = await stopWordsFor(corpus.words);
    const typical = sides.map(async ({ positions, company }, side) => {
      const used = cells.filter((_, cell) => sideOf[cell] === side && row.usesByCell[cell] > 0);
      const span = [...new Set([used[0].label, used.at(-1)!.label])].join(" to ");
      const places = positions.map((at) => ({
        chunk: Math.floor(at / CHUNK_TOKENS),
        position: at % CHUNK_TOKENS,
      }));
      return {
        label: comparison.kind === "groups" ? comparison.values[side] : span,
        company: company
          .map((id) => corpus.words[id])
          .filter((near) => near !== word && !stopWords.has(near))
          .slice(0, COMPANY),
        passages: await text.quote(text.usesAt(places), PASSAGE_WORDS),
      };
    });
    return Promise.all(typical);
  }

  /** The facets whose groups can be compared. */
  async groupings(model: string): Promise<Grouping[]> {
    if (!this.study.model(model).training || !this.study.manifest.hasTexts) return [];
    const { corpus, periods } = await this.texts(model);
    return groupingsOf(corpus, periods);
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
    return this.study.remembered(
      tableKey(model, comparison),
      (task) => this.test(model, comparison, task),
      task,
    );
  }

  private async test(model: string, comparison: Comparison, run: Task): Promise<ChangeTable> {
    const tell = (task: string, done: number): void => reporterOf(run)({ task, done });
    tell("Counting each word’s uses", 0);
    const { corpus } = await this.texts(model);
    const { design, tallies, yardstick } = await this.prepare(model, comparison);
    const task = `Testing ${tallies.length.toLocaleString("en")} words against chance`;
    const onDone = (share: number): void => tell(task, 0.2 + 0.8 * share);
    onDone(0);
    const tests = yardstick
      ? await testAll(this.study.pool, design, tallies, yardstick, onDone)
      : [];
    return { ...tabulate(tests, design, corpus, await stopWordsFor(corpus.words)), comparison };
  }

  private prepare(model: string, comparison: Comparison): Promise<Preparation> {
    const { store, pool } = this.study;
    return this.study.cached(`${tableKey(model, comparison)}/preparation`, async () => {
      const { corpus, periods } = await this.texts(model);
      const design = await designFor(store, corpus, periods, comparison);
      const tallies = await tallyWords(pool, corpus, design);
      if (tallies.length === 0) return { design, tallies };
      const pooled = await this.training.pooledContexts(model);
      const { seed } = this.trainingOf(model).settings;
      const fitted = { pooled, counts: corpus.counts, seed };
      return {
        design,
        tallies,
        yardstick: await pool.lane(0).fitYardstick(design, tallies, fitted),
      };
    });
  }

  private async texts(model: string): Promise<{ corpus: Corpus; periods: Periods }> {
    const training = this.trainingOf(model);
    const corpus = await this.study.corpus(training.corpus);
    return { corpus, periods: divide(corpus, training.division) };
  }

  private trainingOf(model: string): Training {
    const { training } = this.study.model(model);
    if (!training)
      throw new InputError("The test for change reads texts, and imported vectors have none.");
    return training;
  }
}

function nameOf(comparison: Comparison): string {
  if (comparison.kind === "time") return "";
  if (comparison.kind === "periods")
    return `-periods-${comparison.periods.toSorted((a, b) => a - b).join("-")}`;
  // A store's keys cannot hold the user's own words.
  const text = JSON.stringify([comparison.facet, comparison.values]);
  const codes = Array.from(text, (character) => character.codePointAt(0)!);
  return `-groups-${deriveSeed(1, ...codes)}-${deriveSeed(2, ...codes)}`;
}

function tableKey(model: string, comparison: Comparison): string {
  return keyOf("changes", model, nameOf(comparison));
}
