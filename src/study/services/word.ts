import { allTimeRow, analogyTable, type NeighbourRow } from "../../analyses/word/neighbour-table";
import {
  type Overview,
  neighbourRowsOf,
  overviewOf,
  relatedWords,
} from "../../analyses/word/overview";
import {
  similarityAlong,
  type SimilarityPoint,
  stationAt,
  type Track,
} from "../../analyses/word/track";
import { spaceOf, type WordSpace } from "../../model/word-space";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import type { Concept } from "../manifest";
import type { OpenStudy } from "../open-study";
import { lookUp, type Lookup } from "./look-up";
import { acceptOf, finderOf, type Source, stopWordsOf, type WordFilters } from "./source";
import { type ModelSource, Tracks } from "./tracks";
import type { TrainingService } from "./training";

/** What a model says of any query. Periods are given by their index. */
export class WordService {
  private readonly tracks: Tracks;

  constructor(
    private readonly study: OpenStudy,
    training: TrainingService,
  ) {
    this.tracks = new Tracks(study, training);
  }

  async find({ model, scope }: Source, typed: string, task?: Task): Promise<Lookup> {
    const track = model ? await this.tracks.of({ model, scope }, typed, task) : undefined;
    return lookUp(this.study, { model, scope }, typed, track, task);
  }

  /** Ways to finish the last word of what is being typed. */
  async complete(model: string | undefined, typed: string): Promise<string[]> {
    const finder = await finderOf(this.study, model);
    const whole = finder.complete(typed);
    const [, start, last] = /^(.*\s)(\S+)$/s.exec(typed) ?? [];
    return whole.length > 0 || !last ? whole : finder.complete(last).map((word) => start + word);
  }

  /** Some frequent words that are no stop words. */
  async commonest(model?: string): Promise<string[]> {
    const { words } = model ? await this.study.embedding(model) : await this.study.corpus();
    const stop = await stopWordsOf(this.study, model);
    return words
      .slice(0, 500)
      .filter((word) => word.length > 1 && !stop.has(word))
      .slice(0, 36);
  }

  /** Words that were long close to a query, to widen a concept with. */
  async related(model: string, query: string): Promise<string[]> {
    return relatedWords(await this.space(model), await this.tracks.of({ model }, query));
  }

  /** The first query's neighbours in every period, and the trajectory of them all. */
  async overview(
    source: ModelSource,
    queries: string[],
    filters: WordFilters = {},
    task?: Task,
  ): Promise<Overview> {
    const { study } = this;
    const { model } = source;
    const [space, stop, tracks] = await Promise.all([
      this.space(model),
      stopWordsOf(study, model),
      this.tracksOf(source, queries, task),
    ]);
    return overviewOf(space, tracks, await acceptOf(study, model, filters), stop);
  }

  /** A query's neighbours in every period, without the trajectory. */
  async neighbours(
    source: ModelSource,
    query: string,
    filters: WordFilters = {},
    task?: Task,
  ): Promise<NeighbourRow[]> {
    const [space, track] = await Promise.all([
      this.space(source.model),
      this.tracks.of(source, query, task),
    ]);
    return neighbourRowsOf(space, track, await acceptOf(this.study, source.model, filters));
  }

  async allTime(
    source: ModelSource,
    query: string,
    period: number,
    filters: WordFilters = {},
  ): Promise<NeighbourRow> {
    const space = await this.sharedSpace(source.model);
    const track = await this.tracks.of(source, query);
    return allTimeRow(space, track, period, await acceptOf(this.study, source.model, filters));
  }

  /** For every period, the words that stood where the query stood in this one. */
  async analogies(
    source: ModelSource,
    query: string,
    period: number,
    filters: WordFilters = {},
  ): Promise<NeighbourRow[]> {
    const space = await this.sharedSpace(source.model);
    const track = await this.tracks.of(source, query);
    const station = stationAt(track, period);
    if (!station) throw new InputError(`“${track.label}” has no vector in that period.`);
    return analogyTable(space, station, await acceptOf(this.study, source.model, filters));
  }

  /** A query's similarity to what it was in one period. */
  async selfSimilarity(
    source: ModelSource,
    query: string,
    period: number,
  ): Promise<SimilarityPoint[]> {
    await this.sharedSpace(source.model);
    const track = await this.tracks.of(source, query);
    return similarityAlong(track, () => stationAt(track, period));
  }

  /** A query's similarity to each of the others, within each period that has both. */
  async similarities(
    source: ModelSource,
    query: string,
    others: string[],
    task?: Task,
  ): Promise<SimilarityPoint[][]> {
    const [track, ...rest] = await this.tracksOf(source, [query, ...others], task);
    return rest.map((other) => similarityAlong(track, ({ period }) => stationAt(other, period)));
  }

  /** Leaves a document out of the next model. */
  leaveOut(name: string): Promise<void> {
    return this.study.update(({ division, ...manifest }) => {
      const excluded = [...new Set(division.excluded).add(name)];
      return { ...manifest, division: { ...division, excluded } };
    });
  }

  /** Takes out the concept called `name`, if any, and puts in `concept`, if any. */
  setConcept(name: string | undefined, concept?: Concept): Promise<void> {
    return this.study.update((manifest) => {
      const others = manifest.concepts.filter((other) => other.name !== name);
      if (!concept) return { ...manifest, concepts: others };
      if (others.some((other) => other.name === concept.name))
        throw new InputError(`There is already a concept called “${concept.name}”.`);
      const old = manifest.concepts.find((other) => other.name === name);
      const formerly = (old ? [...(old.formerly ?? []), old.name] : []).filter(
        (earlier) => earlier !== concept.name,
      );
      return {
        ...manifest,
        concepts: [...others, { ...concept, ...(formerly.length > 0 && { formerly }) }],
      };
    });
  }

  private tracksOf(source: ModelSource, queries: string[], task?: Task): Promise<Track[]> {
    return Promise.all(queries.map((query) => this.tracks.of(source, query, task)));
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
}
