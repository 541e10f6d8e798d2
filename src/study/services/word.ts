import { concordanceCsv } from "../../analyses/word/concordance-csv";
import type { Position } from "../../analyses/word/context";
import {
  type CollocateRow,
  DividedTexts,
  type Evidence,
  type UseQuery,
} from "../../analyses/word/divided-texts";
import { type Lookup, WordFinder } from "../../analyses/word/lookup";
import { allTimeRow, analogyTable, type NeighbourRow } from "../../analyses/word/neighbour-table";
import { type Overview, overviewOf, relatedWords } from "../../analyses/word/overview";
import type { Tally } from "../../analyses/word/tally";
import {
  restsOnFew,
  similarityAlong,
  type SimilarityPoint,
  stationAt,
  type Term,
  trackOf,
} from "../../analyses/word/track";
import type { Corpus } from "../../corpus/corpus";
import type { Period } from "../../corpus/periods";
import type { Quotation } from "../../corpus/text/text";
import { type StopWords, stopWordsFor } from "../../corpus/words/stop-words";
import { type Accept, spaceOf, type WordSpace } from "../../model/word-space";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { mapOnPool } from "../../ports/pool";
import { reporterOf, type Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";

export interface WordFilters {
  hideRare?: boolean;
  hideStop?: boolean;
}

/** A model's id. Without one, the study's present texts and periods are meant. */
type Scope = string | undefined;

/** What a model and its texts say of a word. Periods are given by their index. */
export class WordService {
  constructor(private readonly study: OpenStudy) {}

  async find(scope: Scope, typed: string[]): Promise<Lookup[]> {
    const finder = await this.finder(scope);
    return typed.map((word) => finder.find(word));
  }

  async complete(scope: Scope, typed: string): Promise<string[]> {
    return (await this.finder(scope)).complete(typed);
  }

  /** Some frequent words that are no stop words. */
  async commonest(scope: Scope): Promise<string[]> {
    const words = (await this.vocabulary(scope)).slice(0, 500);
    const stop = await this.stopWords(scope);
    return words.filter((word) => word.length > 1 && !stop.has(word)).slice(0, 36);
  }

  /** Words that were long close to these, to widen a concept with. */
  async related(model: string, words: string[]): Promise<string[]> {
    return relatedWords(await this.space(model), words);
  }

  async periods(scope: Scope): Promise<Period[]> {
    return scope ? this.study.model(scope).periods : (await this.texts(scope)).periods;
  }

  /** The first term's neighbours in every period, and the trajectory of all the terms. */
  async overview(model: string, terms: Term[], filters: WordFilters = {}): Promise<Overview> {
    const [space, stop] = await Promise.all([this.space(model), this.stopWords(model)]);
    return overviewOf(space, terms, await this.accept(model, filters), stop);
  }

  async allTime(
    model: string,
    term: Term,
    period: number,
    filters: WordFilters = {},
  ): Promise<NeighbourRow> {
    const space = await this.sharedSpace(model);
    return allTimeRow(space, trackOf(space, term), period, await this.accept(model, filters));
  }

  /** For every period, the words that stood where the term stood in this one. */
  async analogies(
    model: string,
    term: Term,
    period: number,
    filters: WordFilters = {},
  ): Promise<NeighbourRow[]> {
    const space = await this.sharedSpace(model);
    const station = stationAt(trackOf(space, term), period);
    if (!station) throw new InputError(`“${term.label}” has no vector in that period.`);
    return analogyTable(space, station, await this.accept(model, filters));
  }

  /** The term's similarity to what it was in one period. */
  async selfSimilarity(model: string, term: Term, period: number): Promise<SimilarityPoint[]> {
    const track = trackOf(await this.sharedSpace(model), term);
    return similarityAlong(track, () => stationAt(track, period));
  }

  /** The term's similarity to each word, within each period that has both. */
  async similarities(model: string, term: Term, words: string[]): Promise<SimilarityPoint[][]> {
    const space = await this.space(model);
    const track = trackOf(space, term);
    return words.map((word) => {
      const other = trackOf(space, { label: word, words: [word] });
      return similarityAlong(track, ({ period }) => stationAt(other, period));
    });
  }

  /** Each word's uses in each period. Without the texts, null where it has no vector or count. */
  async uses(scope: Scope, words: string[]): Promise<(number | null)[][]> {
    if (!scope || (await this.hasTallies(scope)))
      return (await this.evidence(scope, words)).map((all) => all.map(({ uses }) => uses));
    const space = await this.space(scope);
    return words.map((word) => space.periods.map((_, period) => space.count(word, period) || null));
  }

  /** For each word and period. A shared study keeps it if it was worked out before sharing. */
  async evidence(scope: Scope, words: string[]): Promise<Evidence[][]> {
    const [texts, tallies] = await Promise.all([this.texts(scope), this.tallies(scope)]);
    return words.map((word) => texts.evidence(tallies, word));
  }

  async collocates(
    scope: Scope,
    query: { words: string[]; period: number; position: Position },
    filters: WordFilters = {},
  ): Promise<CollocateRow> {
    const texts = await this.readableTexts(scope);
    return texts.collocates(await this.tallies(scope), query, await this.accept(scope, filters));
  }

  /** Some of the uses, `end` excluded, with `context` words on either side. */
  async passages(
    scope: Scope,
    query: UseQuery,
    { start, end, context }: { start: number; end: number; context: number },
  ): Promise<{ total: number; quotations: Quotation[] }> {
    const texts = await this.readableTexts(scope);
    const concordance = await texts.concordance(query);
    const quotations = await (
      await this.study.text(scope)
    ).quote(concordance.places(start, end), context);
    return { total: concordance.length, quotations };
  }

  async quote(scope: Scope, id: string, context: number): Promise<Quotation[]> {
    const text = await this.study.text(scope);
    return text.quote(await text.locate(id), context);
  }

  async concordanceFile(scope: Scope, query: UseQuery, task?: Task): Promise<Blob> {
    const texts = await this.readableTexts(scope);
    const concordance = await texts.concordance(query);
    return concordanceCsv(await this.study.text(scope), concordance, reporterOf(task));
  }

  /** Leaves a document out of the next model. */
  leaveOut(name: string): Promise<void> {
    return this.study.update(({ division, ...manifest }) => {
      const excluded = [...new Set(division.excluded).add(name)];
      return { ...manifest, division: { ...division, excluded } };
    });
  }

  /** Takes out the concept called `name`, if any, and puts in `concept`, if any. */
  setConcept(name: string | undefined, concept?: { name: string; words: string[] }): Promise<void> {
    return this.study.update((manifest) => {
      const others = manifest.concepts.filter((other) => other.name !== name);
      if (others.some((other) => other.name === concept?.name))
        throw new InputError(`There is already a concept called “${concept?.name}”.`);
      return { ...manifest, concepts: concept ? [...others, concept] : others };
    });
  }

  private async space(model: string): Promise<WordSpace> {
    return spaceOf(await this.study.embedding(model));
  }

  private async sharedSpace(model: string): Promise<WordSpace> {
    const space = await this.space(model);
    if (space.embedding.aligned) return space;
    throw new InputError(
      "This compares one period's vectors with another's, and this model's periods do not share a space.",
    );
  }

  private async corpus(scope: Scope): Promise<Corpus | undefined> {
    const id = scope ? this.study.model(scope).training?.corpus : this.study.manifest.corpus;
    return id ? this.study.corpus(id) : undefined;
  }

  /** Names a scope for as long as what it stands for stays the same. */
  private keyOf(scope: Scope): string {
    return scope ?? JSON.stringify([this.study.manifest.corpus, this.study.manifest.division]);
  }

  private finder(scope: Scope): Promise<WordFinder> {
    return this.study.cached(`finder/${this.keyOf(scope)}`, async () => {
      const space = scope ? this.space(scope) : undefined;
      return new WordFinder(...(await Promise.all([space, this.corpus(scope)])));
    });
  }

  private async vocabulary(scope: Scope): Promise<string[]> {
    return (scope ? await this.study.embedding(scope) : await this.study.corpus()).words;
  }

  private stopWords(scope: Scope): Promise<StopWords> {
    return this.study.cached(`stop-words/${this.keyOf(scope)}`, async () =>
      stopWordsFor(await this.vocabulary(scope)),
    );
  }

  private async accept(scope: Scope, { hideRare, hideStop }: WordFilters): Promise<Accept> {
    const stop = hideStop ? await this.stopWords(scope) : undefined;
    return (word, count) => !(hideRare && restsOnFew(count)) && !stop?.has(word);
  }

  private texts(scope: Scope): Promise<DividedTexts> {
    return this.study.cached(`texts/${this.keyOf(scope)}`, async () => {
      const division = (scope ? this.study.model(scope).training : this.study.manifest)?.division;
      if (!division) throw new InputError("This needs the texts, which imported vectors lack.");
      const corpus = (await this.corpus(scope)) ?? (await this.study.corpus());
      return new DividedTexts(this.study.store, corpus, division);
    });
  }

  private async readableTexts(scope: Scope): Promise<DividedTexts> {
    const texts = await this.texts(scope);
    this.study.requireTexts();
    return texts;
  }

  private async hasTallies(model: string): Promise<boolean> {
    const { manifest, store } = this.study;
    if (!this.study.model(model).training) return false;
    return manifest.hasTexts || store.has(keyOf("wordSpread", model));
  }

  private tallies(scope: Scope): Promise<Tally[]> {
    const count = async (): Promise<Tally[]> => {
      const texts = await this.readableTexts(scope);
      return mapOnPool(this.study.pool, texts.periods, (lane, _, period) =>
        lane.tallyPeriod(texts.parts(period), texts.corpus.words.length),
      );
    };
    return scope
      ? this.study.remembered(keyOf("wordSpread", scope), count)
      : this.study.cached(`tallies/${this.keyOf(scope)}`, count);
  }
}
