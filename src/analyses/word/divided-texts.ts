import type { Corpus } from "../../corpus/corpus";
import { divide, type Division, type Period } from "../../corpus/periods";
import { formatDate } from "../../corpus/read/dates/written-date";
import { type ChunkPart, keepingChunks, partsOf } from "../../corpus/text/period-text";
import { wordId } from "../../corpus/words/reading";
import type { Accept } from "../../model/word-space";
import type { Store } from "../../ports/store";
import { type Collocate, collocatesOf } from "./collocates";
import { type Concordance, concordanceOf, type Order } from "./concordance";
import type { Position } from "./context";
import { spreadOf, type Tally } from "./tally";

const KEPT_CONCORDANCES = 4;

export interface UseQuery {
  words: string[];
  /** All periods, if absent. */
  period?: number;
  collocate?: { word: string; position: Position };
  order: Order;
}

/** What one period's findings on a word rest on. */
export interface Evidence {
  uses: number;
  documents: number;
  /** The document with the most uses. */
  largest?: { name: string; source: string; date: string; uses: number };
}

export interface CollocateRow {
  period: number;
  uses: number;
  collocates: (Omit<Collocate, "word"> & { word: string })[];
}

/** A corpus under one division into periods, asked about by spelling. */
export class DividedTexts {
  readonly periods: Period[];
  private readonly periodOf: Int32Array;
  private readonly store: Store;
  private readonly concordances = new Map<string, Promise<Concordance>>();

  constructor(
    store: Store,
    readonly corpus: Corpus,
    division: Division,
  ) {
    this.store = keepingChunks(store);
    ({ periods: this.periods, periodOf: this.periodOf } = divide(corpus, division));
  }

  /** Of one period, or of all. */
  parts(period?: number): ChunkPart[] {
    return partsOf(this.corpus, (index) =>
      period === undefined ? this.periodOf[index] >= 0 : this.periodOf[index] === period,
    );
  }

  evidence(tallies: Tally[], word: string): Evidence[] {
    return tallies.map((tally) => {
      const { largest, ...spread } = spreadOf(tally, wordId(this.corpus, word));
      if (!largest) return spread;
      const { name, date } = this.corpus.documents[largest.document];
      return {
        ...spread,
        largest: {
          name,
          source: shortName(this.corpus, name),
          date: formatDate(date),
          uses: largest.uses,
        },
      };
    });
  }

  async collocates(
    tallies: Tally[],
    { words, period, position }: { words: string[]; period: number; position: Position },
    accept: Accept,
  ): Promise<CollocateRow> {
    const spellings = this.corpus.words;
    const tally = tallies[period];
    const ids = this.idsOf(words).filter((id) => spreadOf(tally, id).uses > 0);
    const { uses, collocates } = await collocatesOf(
      this.store,
      { parts: ids.length > 0 ? this.parts(period) : [], tally },
      ids,
      position,
      (word, count) => accept(spellings[word], count),
    );
    const spelt = collocates.map((collocate) => ({
      ...collocate,
      word: spellings[collocate.word],
    }));
    return { period, uses, collocates: spelt };
  }

  /** The last few are kept, for turning their pages. */
  concordance({ words, period, collocate, order }: UseQuery): Promise<Concordance> {
    const { concordances, corpus } = this;
    const key = JSON.stringify([words, period, collocate, order]);
    if (!concordances.has(key)) {
      const found = concordanceOf(this.store, corpus, {
        parts: this.parts(period),
        words: this.idsOf(words),
        collocate: collocate && { ...collocate, word: wordId(corpus, collocate.word) },
        order,
      });
      found.catch(() => concordances.delete(key));
      concordances.set(key, found);
      if (concordances.size > KEPT_CONCORDANCES) concordances.delete([...concordances.keys()][0]);
    }
    return concordances.get(key)!;
  }

  private idsOf(words: string[]): number[] {
    return [...new Set(words)].map((word) => wordId(this.corpus, word)).filter((id) => id >= 0);
  }
}

const sharedFolders = new WeakMap<Corpus, number>();

function shortName(corpus: Corpus, name: string): string {
  if (!sharedFolders.has(corpus)) {
    const [{ file }] = corpus.documents;
    let folder = file.slice(0, file.lastIndexOf("/") + 1);
    for (const other of corpus.documents)
      while (!other.name.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
    sharedFolders.set(corpus, folder.length);
  }
  return name.slice(sharedFolders.get(corpus));
}
