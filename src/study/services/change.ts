import pLimit from "p-limit";
import { authorFacets } from "../../analyses/change/authors";
import { type Range, similarityBand } from "../../analyses/change/chance-bands";
import { type Draw, drawOf } from "../../analyses/change/close-measure";
import { companionsOf } from "../../analyses/change/companions";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { contrastsOf } from "../../analyses/change/contrast";
import { type Grouping, groupingsOf } from "../../analyses/change/groupings";
import type { ChangeList, ChangeRow } from "../../analyses/change/listing";
import { comparisonName, type Mark } from "../../analyses/change/marks";
import { type NeighboursAround, neighboursAround } from "../../analyses/change/neighbours";
import {
  joinedCaution,
  TESTED_MEANS,
  untestedVerdict,
  type Verdict,
  verdictOn,
} from "../../analyses/change/wording";
import type { Corpus } from "../../corpus/corpus";
import { spaceOf } from "../../model/word-space";
import { seededRandom } from "../../numeric/random";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import {
  ChangeQueries,
  type ChangeQuestion,
  type Drawn,
  isListable,
  type Judged,
} from "./change-queries";
import { ChangeTables, type Preparation } from "./change-tables";
import { quoteTypical, type TypicalUse } from "./typical-uses";

export type { ChangeQuestion, TypicalUse };

export interface ChangeReport extends Pick<ChangeList, "cells" | "documentsKnown"> {
  verdict: Verdict;
  /** Absent if it could not be tested. */
  row?: ChangeRow;
  /** Words that changed in the same direction at the same time. */
  companions: string[];
}

/** Which words changed, when, and in what way. */
export class ChangeService {
  /** A page of rows asks at once. In turn, the top rows come first and the rest find the chunks kept. */
  private readonly quoting = pLimit(1);

  private readonly tables: ChangeTables;
  private readonly queries: ChangeQueries;

  constructor(private readonly study: OpenStudy) {
    this.tables = new ChangeTables(study);
    this.queries = new ChangeQueries(study, this.tables);
  }

  list(model: string, comparison: Comparison, task?: Task): Promise<ChangeList> {
    return this.tables.list(model, comparison, task);
  }

  /** The verdict on any query, in any scope. It is ranked among the words of the whole texts. */
  async report(question: ChangeQuestion, task?: Task): Promise<ChangeReport> {
    const { model, comparison, query } = await this.queries.read(question);
    const list = await this.list(model, comparison, task);
    const found = await this.queries.rowOf(question, task);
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
    const { words } = await this.tables.table(model, comparison);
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
      const row = (await this.queries.rowOf({ ...question, query }, task))?.row;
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
    return this.quoting(() => quoteTypical(this.study, this.queries, question, task));
  }

  judge(question: ChangeQuestion, drawn: Drawn): Promise<Judged> {
    return this.queries.judge(question, drawn);
  }

  /** The uses that an encoder would read. Undefined if the query has too few. */
  async draw(question: ChangeQuestion, task?: Task): Promise<Draw | undefined> {
    const drawn = await this.queries.sample(question, task);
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
    const table = await this.tables.table(model, comparison);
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
    if (
      !embedding.aligned ||
      periods.length < 2 ||
      !training ||
      !(await this.tables.canTest(model))
    )
      return periods.map(() => null);
    return similarityBand(
      await this.tables.table(model, OVER_TIME),
      spaceOf(embedding),
      word,
      reference,
    );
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

  forget(model: string, comparison: Comparison): Promise<void> {
    return this.tables.forget(model, comparison);
  }

  comparisons(model: string): Promise<Comparison[]> {
    return this.tables.comparisons(model);
  }

  prepare(model: string, comparison: Comparison, task?: Task): Promise<Preparation> {
    return this.tables.prepare(model, comparison, task);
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
