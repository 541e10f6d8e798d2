import { batchesOf, scan } from "../../corpus/text/scan";
import { midYear } from "../../corpus/years";
import type { Embedding } from "../../model/embedding";
import { spaceOf } from "../../model/word-space";
import { groupBy } from "../../numeric/indices";
import { seededRandom, shuffle } from "../../numeric/random";
import { InputError } from "../../ports/input-error";
import type { Pool } from "../../ports/pool";
import { reporterOf, stepOf, type Task } from "../../ports/task";
import { type Accuracy, measureAccuracy, type Trial } from "./accuracy";
import { type Calendar, calendarOf, type DatedCorpus, type Odds, placeOf } from "./calendar";
import type { Dater } from "./dating";
import { type Excerpt, holdsOutParts, sampleOf } from "./excerpts";
import { type Examples, type Tree, votes } from "./forest";
import type { DatingJobs } from "./jobs";

/** The classifier of Lin et al.'s section 4.3, as it is stored. Its classes are the periods. */
export interface ForestModel {
  calendar: Calendar;
  trees: Tree[];
}

export const TREES = 200;
const TRAINING_EXCERPTS = 3000;
const TEST_EXCERPTS = 1000;
const HELD_OUT_SHARE = 1 / 5;
/** Only the text's commonest words are left out in turn, to see how they pull. */
const MOST_PULLS = 500;

function usesOf(words: string[]): [word: string, times: number][] {
  return [...groupBy(words, (word) => word)].map(([word, all]) => [word, all.length]);
}

/** The sum of some words' vectors in each period, and how many words each sum holds. */
class VectorSums {
  private sums: Float64Array;
  private sizes: Float64Array;

  constructor(private readonly embedding: Embedding) {
    this.sums = new Float64Array(embedding.periods.length * embedding.dimensions);
    this.sizes = new Float64Array(embedding.periods.length);
  }

  add(word: string, times: number): void {
    const { sums, sizes } = this;
    const { dimensions, periods } = this.embedding;
    const space = spaceOf(this.embedding);
    periods.forEach(({ vectors }, period) => {
      const from = space.row(word, period) * dimensions;
      if (from < 0) return;
      sizes[period] += times;
      for (let i = 0, to = period * dimensions; i < dimensions; i++)
        sums[to + i] += times * vectors[from + i];
    });
  }

  means(): Float32Array {
    const { dimensions } = this.embedding;
    const means = new Float32Array(this.sums.length);
    this.sizes.forEach((size, period) => {
      if (size === 0) return;
      for (let i = period * dimensions; i < (period + 1) * dimensions; i++)
        means[i] = this.sums[i] / size;
    });
    return means;
  }
}

function sumVectors(embedding: Embedding, words: string[]): VectorSums {
  const sums = new VectorSums(embedding);
  for (const [word, times] of usesOf(words)) sums.add(word, times);
  return sums;
}

/** The mean of the words' vectors in each period, end to end. Zeros where a period has none. */
export function documentVector(embedding: Embedding, words: string[]): Float32Array {
  return sumVectors(embedding, words).means();
}

async function embedExcerpts(
  pool: Pool<DatingJobs>,
  texts: DatedCorpus,
  { embedding, total }: { embedding: Embedding; total: number },
  task?: Task,
): Promise<{ document: number; length: number; row: Float32Array }[]> {
  const { parts, works } = sampleOf(texts, total, seededRandom(2));
  const embedded: Awaited<ReturnType<typeof embedExcerpts>> = [];
  const gather = (excerpts: Excerpt[]): void =>
    excerpts.forEach(({ document, ids }) => {
      const words = ids.map((id) => texts.corpus.words[id]);
      embedded.push({ document, length: ids.length, row: documentVector(embedding, words) });
    });
  await scan(
    pool,
    {
      label: "Reading passages",
      batches: batchesOf(parts, { wholeUnits: true }),
      job: (lane, parts) => lane.collectExcerpts({ parts, works }),
      gather,
    },
    task,
  );
  return embedded;
}

export async function learnForest(
  pool: Pool<DatingJobs>,
  texts: DatedCorpus,
  embedding: Embedding,
  task: Task = {},
): Promise<ForestModel> {
  const calendar = calendarOf(texts);
  const wanted = { embedding, total: TRAINING_EXCERPTS };
  const excerpts = await embedExcerpts(pool, texts, wanted, stepOf(task, 0, 0.3));
  const examples: Examples = {
    rows: excerpts.map(({ row }) => row),
    labels: excerpts.map(({ document }) => texts.periodOf[document]),
  };
  reporterOf(task)({ task: "Growing the forest", done: 0.3 });
  return { calendar, trees: await pool.lane(0).growForest(examples, TREES, 1) };
}

/** The trees' votes, each period's spread evenly over its years. */
function oddsOf({ calendar, trees }: ForestModel, row: Float32Array): Odds {
  const odds = new Float64Array(calendar.years.length);
  votes(trees, row, calendar.periods.length).forEach((share, period) => {
    const { start, end } = placeOf(calendar, calendar.periods[period]);
    odds.fill(share / (end - start), start, end);
  });
  return odds;
}

export function forestDater(model: ForestModel, embedding: Embedding): Dater {
  const { calendar, trees } = model;
  const meanYear = (row: Float32Array): number =>
    votes(trees, row, calendar.periods.length).reduce(
      (sum, share, period) => sum + share * midYear(calendar.periods[period]),
      0,
    );
  return {
    classifier: "forest",
    calendar,
    knows: (word) => spaceOf(embedding).has(word),
    date(words) {
      const sums = sumVectors(embedding, words);
      const row = sums.means();
      const year = meanYear(row);
      const commonest = usesOf(words)
        .sort(([, a], [, b]) => b - a)
        .slice(0, MOST_PULLS);
      const pulls = commonest.map(([word, times]): [string, number] => {
        sums.add(word, -times);
        const without = meanYear(sums.means());
        sums.add(word, times);
        return [word, year - without];
      });
      return { odds: oddsOf(model, row), pulls: new Map(pulls) };
    },
  };
}

/** Holds out a fifth of each period's documents, but never a period's only one. */
export function splitForTest(texts: DatedCorpus): { seen: DatedCorpus; unseen: DatedCorpus } {
  const { corpus, periods, periodOf } = texts;
  const quotas = periods.map(({ documents }) =>
    Math.min(documents - 1, Math.ceil(documents * HELD_OUT_SHARE)),
  );
  const order = shuffle([...periodOf.keys()], seededRandom(3));
  const held = new Set(order.filter((at) => periodOf[at] >= 0 && quotas[periodOf[at]]-- > 0));
  if (holdsOutParts(texts))
    throw new InputError(
      "Most periods are a single file, so no documents can be held out from the vectors. Give each document a file of its own.",
    );
  const side = (unseen: boolean): DatedCorpus => {
    const kept = periodOf.map((period, at) => (held.has(at) === unseen ? period : -1));
    const sized = periods.map((period) => ({ ...period, documents: 0, tokens: 0 }));
    kept.forEach((period, at) => {
      if (period < 0) return;
      sized[period].documents++;
      sized[period].tokens += corpus.documents.tokensOf(at);
    });
    return { corpus, periods: sized, periodOf: kept };
  };
  return { seen: side(false), unseen: side(true) };
}

/** Tries a forest on texts that neither it nor the embedding learnt from. */
export async function testForest(
  pool: Pool<DatingJobs>,
  unseen: DatedCorpus,
  { embedding, forest }: { embedding: Embedding; forest: ForestModel },
  task?: Task,
): Promise<Accuracy> {
  const excerpts = await embedExcerpts(pool, unseen, { embedding, total: TEST_EXCERPTS }, task);
  const trials = excerpts.map(({ document, length, row }): Trial => {
    const { date } = unseen.corpus.documents.at(document);
    const period = unseen.periodOf[document];
    return { work: document, length, date, period, odds: oddsOf(forest, row) };
  });
  return measureAccuracy(forest.calendar, trials, false);
}
