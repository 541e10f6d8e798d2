import { groupBy } from "../../numeric/indices";
import type { Lane, Pool } from "../../ports/pool";
import { SharedWork } from "../../ports/shared-work";
import type { Store } from "../../ports/store";
import type { Task } from "../../ports/task";
import type { Corpus, CorpusDocument } from "../corpus";
import { divide, type Division, type Period, type Periods } from "../periods";
import { formatDate } from "../read/dates/written-date";
import { type Address, spanAt } from "./addresses";
import { type Contexts, emptyContexts, type SampledContexts } from "./contexts";
import { countGroups, type Counting, type Counts } from "./counts";
import type { TextJobs } from "./jobs";
import type { Search } from "./matcher";
import { byDocument, type Part, partition, type Partition } from "./partition";
import { type Passage, PassageReader } from "./passages";
import type { ResolvedQuery } from "./query";
import { scan } from "./scan";
import { narrowed, type Scope } from "./scope";
import { packUse, type Place, Uses } from "./uses";

/** What all workers together keep of the chunks, once words are being looked up: 40 million words. */
const KEPT_BYTES = 256 << 20;
/** Runs of so many chunks always go to the same worker. */
const HOME_CHUNKS = 16;
const KEPT_SEARCHES = 24;

/** A passage with its source. */
export interface Quotation extends Passage {
  /** The document's name, without the folders that all documents share. */
  source: string;
  date: string;
  facets: CorpusDocument["facets"];
}

export type Sought = Pick<ResolvedQuery, "target" | "near" | "chosen">;

/** A corpus in its periods. Whatever is asked of the texts is asked here. */
export class Text<Jobs extends TextJobs = TextJobs> implements Periods {
  readonly periods: Period[];
  readonly periodOf: Int32Array;
  private readonly reader: PassageReader;
  private readonly searches = new SharedWork(KEPT_SEARCHES);
  private everything?: Part[][];
  private sharedFolder?: string;

  constructor(
    readonly pool: Pool<Jobs>,
    store: Store,
    readonly corpus: Corpus,
    division: Division,
  ) {
    ({ periods: this.periods, periodOf: this.periodOf } = divide(corpus, division));
    this.reader = new PassageReader(store, corpus);
  }

  within(scope?: Scope): Periods {
    return narrowed(this.corpus, this, scope);
  }

  /** The uses in the scope, in the order of the text. */
  async uses(sought: Sought, scope?: Scope, task?: Task): Promise<Uses> {
    const { periodOf } = this.within(scope);
    const search = searchOf(sought);
    // One period of a vast corpus is soon read, so the rest is read only when it is wanted.
    if (scope?.periods && !sought.chosen && !this.searches.has(JSON.stringify(search))) {
      const find = (task: Task): Promise<Uses> =>
        this.find(search, byHome(byDocument(this.corpus, periodOf).parts), task);
      return this.searches.get(JSON.stringify([search, scope]), find, task);
    }
    const all = await this.usesAnywhere(sought, task);
    return all.filter((use) => periodOf[all.document(use)] >= 0);
  }

  /** With those in the documents that the periods leave out. */
  usesAnywhere(sought: Sought, task?: Task): Promise<Uses> {
    if (sought.chosen) return sought.chosen.uses(task);
    const search = searchOf(sought);
    const parts = (this.everything ??= byHome(partition(this.corpus, { group: () => 0 }).parts));
    return this.searches.get(
      JSON.stringify(search),
      (task) => this.find(search, parts, task),
      task,
    );
  }

  /** Of uses that are in the order of the text. */
  async contexts(uses: Uses, reach: number, task?: Task): Promise<Contexts> {
    const all = emptyContexts(uses.length, reach);
    await this.scanUses(
      uses,
      (lane, parts, packed) => lane.readContexts(parts, packed, reach),
      ({ words, marks }, first) => {
        all.words.set(words, first * 2 * reach);
        all.marks.set(marks, first);
      },
      task,
    );
    return all;
  }

  /** Of uses that are in the order of the text. Unlike `quote`, it reads none of the text. */
  async addresses(uses: Uses, task?: Task): Promise<(use: number) => Address> {
    const starts = new Int32Array(uses.length);
    await this.scanUses(
      uses,
      (lane, parts, packed) => lane.readStarts(parts, packed),
      (some, first) => starts.set(some, first),
      task,
    );
    return (use) => {
      const span = spanAt(this.corpus, uses.chunk(use), uses.position(use));
      const text = this.corpus.documents.columns.text[span.document];
      return { text, offset: span.offset + starts[use] - span.from, words: uses.words(use) };
    };
  }

  /** The contexts of about `most` uses of each of these words in one period, and whose each is. */
  async sampleContexts(
    period: number,
    { words, counts }: { words: number[]; counts: ArrayLike<number> },
    { most, reach }: { most: number; reach: number },
    task?: Task,
  ): Promise<SampledContexts[]> {
    const shares = words.map((_, at) => most / counts[at]);
    const { parts } = byDocument(this.corpus, this.within({ periods: [period] }).periodOf);
    const samples: SampledContexts[] = [];
    await this.scanAtHome(
      "Reading the contexts",
      byHome(parts),
      (lane, some) => lane.sampleContexts(some, words, shares, reach),
      (sample) => samples.push(sample),
      task,
    );
    return samples;
  }

  /** By period. Unlike `uses` it holds no use in memory, so it suits many words or a vast corpus. */
  countByPeriod(counting: Counting, scope?: Scope, task?: Task): Promise<Counts[]> {
    const units = byDocument(this.corpus, this.within(scope).periodOf);
    return this.count(units, this.periods.length, counting, task);
  }

  /** For each query, its uses by period. All those without a NEAR take one pass together. */
  async countQueries(queries: Sought[], scope?: Scope, task?: Task): Promise<number[][]> {
    const counts = new Map<Sought, number[]>();
    for (const alike of groupBy(queries, ({ near }) => JSON.stringify(near)).values()) {
      const of = { targets: alike.map(({ target }) => target), near: alike[0].near };
      const periods = await this.countByPeriod({ of }, scope, task);
      alike.forEach((query, at) =>
        counts.set(
          query,
          periods.map(({ uses }) => uses[at]),
        ),
      );
    }
    return queries.map((query) => counts.get(query)!);
  }

  /** By any groups, such as years, documents or a facet's values. */
  count(units: Partition, groups: number, counting: Counting, task?: Task): Promise<Counts[]> {
    return countGroups(this.pool as Pool<TextJobs>, units, groups, counting, task);
  }

  /** The single words at these places. */
  usesAt(places: Place[]): Uses {
    const packed = places.flatMap((place) => {
      const span = spanAt(this.corpus, place.chunk, place.position);
      return packUse(place, 1, span.document, [span.start, span.end]);
    });
    return new Uses(Uint32Array.from(packed));
  }

  /** In the uses' order, with `context` words on either side. */
  async quote(uses: Uses, context: number): Promise<Quotation[]> {
    return (await this.reader.passages(uses, context)).map((passage) => {
      const { name, date, facets } = this.corpus.documents.at(passage.document);
      return { ...passage, source: this.shortName(name), date: formatDate(date), facets };
    });
  }

  /** By use: how many characters of its document stand before it. */
  offsets(uses: Uses): Promise<number[]> {
    return this.reader.offsets(uses);
  }

  /** The use with a passage's id, which may come from another corpus of the same texts. */
  locate(id: string): Promise<Uses> {
    return this.reader.locate(id);
  }

  /** A document's name, without the folders that all documents share. */
  shortName(name: string): string {
    const { series } = this.corpus.documents.lists;
    this.sharedFolder ??= series.reduce(
      (folder, { stem }) => {
        while (!stem.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
        return folder;
      },
      series[0].file.replace(/[^/]*$/, ""),
    );
    return name.slice(this.sharedFolder.length);
  }

  private async find(search: Search, batches: Part[][], task: Task): Promise<Uses> {
    const [{ words, phrases }] = search.targets;
    const found: Uint32Array[] = [];
    if (words.length + phrases.length > 0)
      await this.scanAtHome(
        "Searching the texts",
        batches,
        (lane, parts) => lane.findUses(parts, search),
        (packed) => found.push(packed),
        task,
      );
    return Uses.join(found);
  }

  /** `gather` gets each result with the index of its first use. */
  private scanUses<Result>(
    uses: Uses,
    job: (
      lane: Lane<TextJobs>,
      parts: Omit<Part, "segments">[],
      packed: Uint32Array,
    ) => Promise<Result>,
    gather: (result: Result, first: number) => void,
    task?: Task,
  ): Promise<void> {
    const parts: (Omit<Part, "segments"> & { first: number; end: number })[] = [];
    for (let use = 0; use < uses.length; use++) {
      const chunk = uses.chunk(use);
      const { key, layout } = this.corpus.chunks[chunk];
      if (parts.at(-1)?.chunk !== chunk) parts.push({ chunk, key, layout, first: use, end: 0 });
      parts[parts.length - 1].end = use + 1;
    }
    return this.scanAtHome(
      "Reading the contexts",
      byHome(parts),
      (lane, some) => job(lane, some, uses.slice(some[0].first, some.at(-1)!.end).packed),
      (result, [{ first }]) => gather(result, first),
      task,
    );
  }

  private scanAtHome<Item extends { chunk: number }, Result>(
    label: string,
    batches: Item[][],
    job: (lane: Lane<TextJobs>, batch: Item[]) => Promise<Result>,
    gather: (result: Result, batch: Item[]) => void,
    task?: Task,
  ): Promise<void> {
    const pool = this.pool as Pool<TextJobs>;
    const keeping = async (lane: Lane<TextJobs>, batch: Item[]): Promise<Result> =>
      (await Promise.all([lane.keepChunks(KEPT_BYTES / pool.size), job(lane, batch)]))[1];
    const home = ([first]: Item[]): number => homeOf(first);
    return scan(pool, { label, batches, job: keeping, gather, home }, task);
  }
}

function searchOf({ target, near }: Sought): Search {
  return { targets: [target], near };
}

function homeOf({ chunk }: { chunk: number }): number {
  return Math.floor(chunk / HOME_CHUNKS);
}

function byHome<Item extends { chunk: number }>(parts: Item[]): Item[][] {
  return [...groupBy(parts, homeOf).values()];
}
