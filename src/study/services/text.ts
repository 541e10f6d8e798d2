import {
  COLLOCATE_WINDOW,
  type CollocateRow,
  collocatesOf,
  type Position,
} from "../../analyses/word/collocates";
import { arranged, type Arrangement } from "../../analyses/word/concordance";
import { concordanceCsv } from "../../analyses/word/concordance-lines";
import { type Evidence, evidenceOfUses, evidenceOfWords } from "../../analyses/word/evidence";
import { type WordSpread, wordSpreadOf, wordSpreadsOf } from "../../analyses/word/word-spread";
import { type Facet, facetsOf } from "../../corpus/overview";
import type { Period } from "../../corpus/periods";
import { findPhrases, type FoundPhrase } from "../../corpus/text/phrases";
import { keyOfQuery } from "../../corpus/text/query";
import { isWhole, type Scope } from "../../corpus/text/scope";
import type { Quotation, Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { spaceOf } from "../../model/word-space";
import { keyOf } from "../../ports/keys";
import { SharedWork } from "../../ports/shared-work";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import {
  acceptOf,
  finderOf,
  isImported,
  isWords,
  resolve,
  type Source,
  sourceKey,
  stopWordsOf,
  surveyed,
  type WordFilters,
} from "./source";

/** The uses of a query, in one period or in all. */
export interface UseQuery extends Arrangement {
  query: string;
  period?: number;
}

/** What the texts say of any query. Periods are given by their index. */
export class TextService {
  /** The last few are kept, for turning their pages. */
  private readonly concordances = new SharedWork(4);
  private readonly scopedSpreads = new SharedWork(24);

  constructor(private readonly study: OpenStudy) {}

  /** With the documents and words that the scope leaves in each. */
  async periods({ model, scope }: Source): Promise<Period[]> {
    if (model && isWhole(scope)) return this.study.model(model).periods;
    return (await this.readable(model)).within(scope).periods;
  }

  /** Those by which a scope can choose among the documents. */
  async facets(model?: string): Promise<Facet[]> {
    if (isImported(this.study, model) || !this.study.manifest.hasTexts) return [];
    const { corpus, periodOf } = await this.study.text(model);
    return this.study.cached(`facets/${sourceKey(this.study, model)}`, async () =>
      facetsOf(corpus, [], (at) => periodOf[at] >= 0),
    );
  }

  /** Each query's uses in each period. Without the texts, null where it has no vector or count. */
  async uses(source: Source, queries: string[], task?: Task): Promise<(number | null)[][]> {
    const { study } = this;
    const { model } = source;
    const counts: (number | null)[][] = [];
    const counted =
      !isImported(study, model) &&
      (study.manifest.hasTexts || (await study.store.has(keyOf("wordSpread", model ?? ""))));
    for (const typed of queries) {
      if (counted || !model) {
        counts.push((await this.evidence(source, typed, task)).map(({ uses }) => uses));
        continue;
      }
      const space = spaceOf(await study.embedding(model));
      const words = (await finderOf(study, model)).wordsOf({
        ...(await resolve(study, model, typed)).target,
        phrases: [],
      });
      counts.push(
        space.periods.map(
          (_, period) => words.reduce((sum, word) => sum + space.count(word, period), 0) || null,
        ),
      );
    }
    return counts;
  }

  async evidence({ model, scope }: Source, typed: string, task?: Task): Promise<Evidence[]> {
    const text = await this.study.text(model);
    const query = await resolve(this.study, model, typed);
    const { words } = query.target;
    if (isWhole(scope) && isWords(query) && (words.length < 2 || !this.study.manifest.hasTexts))
      return evidenceOfWords(text, await this.wordSpreads(model, task), words);
    this.study.requireTexts();
    return evidenceOfUses(text, await text.uses(query, scope, task));
  }

  /** A shared study keeps them if they were worked out before sharing. */
  wordSpreads(model?: string, task?: Task): Promise<WordSpread[]> {
    const count = async (task: Task): Promise<WordSpread[]> =>
      wordSpreadsOf(await this.readable(model), task);
    return model
      ? this.study.remembered(keyOf("wordSpread", model), count, task)
      : this.study.cached(`word-spread/${sourceKey(this.study)}`, count, task);
  }

  async collocates(
    { model, scope }: Source,
    { query: typed, period, position }: { query: string; period: number; position: Position },
    filters: WordFilters = {},
    task?: Task,
  ): Promise<CollocateRow> {
    const { study } = this;
    const text = await this.readable(model);
    const query = await resolve(study, model, typed);
    const uses = await text.uses(query, inPeriod(scope, period), task);
    if (uses.length === 0) return { period, uses: 0, collocates: [] };
    const spread = isWhole(scope)
      ? (await this.wordSpreads(model, task))[period]
      : await this.scopedSpreads.get(
          JSON.stringify([sourceKey(study, model), scope, period]),
          (task) => wordSpreadOf(text, period, scope, task),
          task,
        );
    const own = new Set((await finderOf(study, model)).wordsOf(query.target));
    const accept = await acceptOf(study, model, filters);
    const collocates = collocatesOf(
      await text.contexts(uses, COLLOCATE_WINDOW, task),
      position,
      { spread, spellings: text.corpus.words },
      (word, count) => !own.has(word) && accept(word, count),
    );
    return { period, uses: uses.length, collocates };
  }

  /** Some of the uses, `end` excluded, with `context` words on either side. */
  async passages(
    source: Source,
    query: UseQuery,
    { start, end, context }: { start: number; end: number; context: number },
    task?: Task,
  ): Promise<{ total: number; quotations: Quotation[] }> {
    const { text, uses } = await this.concordance(source, query, task);
    return { total: uses.length, quotations: await text.quote(uses.slice(start, end), context) };
  }

  /** The passage with this id. None if these texts lack it. */
  async quote(model: string | undefined, id: string, context: number): Promise<Quotation[]> {
    const text = await this.readable(model);
    return text.quote(await text.locate(id), context);
  }

  async concordanceFile(source: Source, query: UseQuery, task?: Task): Promise<Blob> {
    const { text, uses } = await this.concordance(source, query, task);
    return concordanceCsv(text, uses, task);
  }

  async concordance(
    { model, scope }: Source,
    { query: typed, period, ...arrangement }: UseQuery,
    task?: Task,
  ): Promise<{ text: Text; uses: Uses }> {
    const text = await this.readable(model);
    const query = await resolve(this.study, model, typed);
    const key = JSON.stringify([
      sourceKey(this.study, model),
      scope,
      keyOfQuery(query),
      period,
      arrangement,
    ]);
    const find = async (task: Task): Promise<Uses> =>
      arranged(text, await text.uses(query, inPeriod(scope, period), task), arrangement, task);
    return { text, uses: await this.concordances.get(key, find, task) };
  }

  /** Most strongly associated first. */
  phrases({ model, scope = {} }: Source, task?: Task): Promise<FoundPhrase[]> {
    const { study } = this;
    const find = async (text: Text, task: Task): Promise<FoundPhrase[]> =>
      findPhrases(text, await stopWordsOf(study, model), scope, task);
    return surveyed(study, "phrases", { model, scope }, find, task);
  }

  private async readable(model?: string): Promise<Text> {
    const text = await this.study.text(model);
    this.study.requireTexts();
    return text;
  }
}

function inPeriod(scope: Scope | undefined, period?: number): Scope | undefined {
  if (period === undefined) return scope;
  return { ...scope, periods: scope?.periods?.includes(period) === false ? [] : [period] };
}
