import { FEWEST_USES } from "../../analyses/epochs/boundaries/profiles";
import type { WordSpread } from "../../analyses/word/word-spread";
import type { ReadingChoices } from "../../corpus/choices";
import { type Corpus, type CorpusDocument, FEW_LINES } from "../../corpus/corpus";
import type { CorpusIndex } from "../../corpus/corpus-index";
import { Documents } from "../../corpus/documents";
import { documentsOf, idsOf } from "../../corpus/identity";
import { divide, type Division, selector, withoutCopies } from "../../corpus/periods";
import { queryWord, wordId } from "../../corpus/words/reading";
import { range } from "../../numeric/indices";
import type { Task } from "../../ports/task";
import { heldFiles } from "../corpus-upkeep";
import type { CorpusAccount } from "../methods/corpus";
import type { Model } from "../model";
import type { OpenStudy } from "../open-study";
import { removedFrom, usesIn } from "./withholding";

/** The name of every document that nothing in the copy uses. */
const LEFT_OUT = "A left-out document";

interface Standing {
  /** By document: whether a model or the timeline reads it. */
  isUsed: boolean[];
  /** And whether the user has kept it. An earlier model may have learnt from one that they have not. */
  isKept: boolean[];
  /** By word: its uses in the kept documents, or 0 if it is withheld. */
  uses: Uint32Array;
}

/** A corpus as a shared copy shows it. Words and documents keep their numbers. */
export class SharedCorpus {
  /** A withheld word is "". */
  readonly vocabulary: Pick<Corpus, "words" | "choices">;

  private constructor(
    private readonly corpus: Corpus,
    private readonly standing: Standing,
    private readonly facets: Set<string>,
    private readonly withNames: boolean,
  ) {
    const words = corpus.words.slice(0, standing.uses.findLastIndex(Boolean) + 1);
    const shown = words.map((word, id) => (this.hasId(id) ? word : ""));
    this.vocabulary = { words: shown, choices: this.choices() };
  }

  static async of(
    study: OpenStudy,
    id: string,
    withNames: boolean,
    task?: Task,
  ): Promise<SharedCorpus> {
    const { corpus: present, division, exclusions = [], models: all } = study.manifest;
    const corpus = await study.corpus(id);
    const finished = all.filter(({ ready, training }) => ready && training);
    const models = finished.filter(({ training }) => training!.corpus === id);
    const divisions = models.map(({ training }) => training!.division);

    const divided = divisions.map((own) => divide(corpus, own).periodOf);
    const numbers = range(0, corpus.documents.length);
    const isWanted = selector(corpus.documents, division);
    const isLearnt = numbers.map((at) => divided.some((own) => own[at] >= 0));
    const isUsed = numbers.map((at) => isLearnt[at] || (id === present && isWanted(at)));
    const isCounted = withoutCopies(corpus.documents, isWanted);
    const ids = present
      ? idsOf(await study.corpus(), division.excluded ?? [], exclusions)
      : exclusions;
    const excluded = new Set(documentsOf(corpus, ids).flat());
    const removed = removedFrom(corpus, await heldFiles(study));
    const isKept = numbers.map(
      (at) =>
        (id === present && isCounted(at)) || (isLearnt[at] && !removed[at] && !excluded.has(at)),
    );

    const minCounts = finished.map(({ training }) => training!.settings.minCount);
    const least = minCounts.length > 0 ? Math.min(...minCounts) : FEWEST_USES;
    const embeddings = await Promise.all(models.map(({ id }) => study.embedding(id)));
    const learnt = new Set(embeddings.flatMap(({ words }) => words));
    const uses = (await usesIn(study, corpus, isKept, task)).map((count, word) =>
      count >= least || learnt.has(corpus.words[word]) ? count : 0,
    );
    // A table's other columns may hold text too, so only those that choose documents go in.
    const facets = [division, ...divisions].flatMap(({ filters = {} }) => Object.keys(filters));
    return new SharedCorpus(corpus, { isUsed, isKept, uses }, new Set(facets), withNames);
  }

  hasId = (word: number): boolean => this.standing.uses[word] > 0;

  has = (word: string): boolean => this.hasId(wordId(this.corpus, word));

  index(): CorpusIndex {
    const { id, capitalised, documents } = this.corpus;
    const { words, choices } = this.vocabulary;
    const counts = this.standing.uses.slice(0, words.length);
    // The outermost periods reach to the corpus's first and last years.
    const date = documents.lists.date.reduce(
      (all, date) => ({ from: Math.min(all.from, date.from), to: Math.max(all.to, date.to) }),
      { from: Infinity, to: -Infinity },
    );
    const blank = { name: LEFT_OUT, file: "", text: 0, date, tokens: 0, unknown: 0, facets: {} };
    return {
      id,
      choices,
      words: words.join("\n"),
      counts,
      capitalised: Float32Array.from(counts, (count, word) => count && capitalised[word]),
      documents: Documents.of(
        this.standing.isUsed.map((isUsed, at) => (isUsed ? this.document(at) : blank)),
      ),
      chunks: [],
    };
  }

  /** Without the rules that name a withheld word. */
  private choices(): ReadingChoices {
    const { choices } = this.corpus;
    const isShown = (typed: string): boolean => this.has(queryWord(typed, choices));
    return {
      ...choices,
      phrases: choices.phrases.filter(isShown),
      keptLabels: choices.keptLabels.filter((label) => label.split(" ").every(isShown)),
      merges: choices.merges.filter(({ kind, to }) => kind === "letters" || isShown(to)),
    };
  }

  /** One that gives the copy's documents the same periods. */
  division(division: Division): Division {
    const { isUsed } = this.standing;
    const names = new Set(division.excluded);
    const { documents } = this.corpus;
    const excluded = documents
      .where((at) => isUsed[at] && names.has(documents.nameOf(at)))
      .map((at) => this.document(at).name);
    if (isUsed.includes(false)) excluded.push(LEFT_OUT);
    return { ...division, excluded: excluded.length > 0 ? excluded : undefined };
  }

  account({ excluded, phrases, merges, ...counts }: CorpusAccount): CorpusAccount {
    return {
      ...counts,
      excluded: { ...excluded, names: [] },
      phrases: { ...phrases, names: phrases.names.filter(this.has) },
      merges: { ...merges, rules: this.vocabulary.choices.merges },
    };
  }

  /** A word is tied to a document only where the model has a vector to warn about. */
  spread(byPeriod: WordSpread[], { periods, training }: Model): WordSpread[] {
    const { minCount } = training!.settings;
    return byPeriod.map(({ words, uses, documents, largest, largestUses }, period) => {
      const hasVector = (row: number): boolean => uses[row] >= minCount;
      const rows = range(0, words.length).filter(
        (row) => this.hasId(words[row]) && (hasVector(row) || periods[period].tokens >= FEW_LINES),
      );
      const isTied = (row: number): boolean =>
        hasVector(row) &&
        largestUses[row] > 1 &&
        this.standing.isKept[largest[row]] &&
        this.corpus.documents.tokensOf(largest[row]) >= FEW_LINES;
      const column = (values: Uint32Array, isShown?: typeof isTied): Uint32Array =>
        Uint32Array.from(rows, (row) => (isShown?.(row) === false ? 0 : values[row]));
      return {
        words: column(words),
        uses: column(uses),
        documents: column(documents),
        largest: column(largest, isTied),
        largestUses: column(largestUses, isTied),
      };
    });
  }

  private document(at: number): CorpusDocument {
    const { name, file, date, tokens, unknown, facets, family } = this.corpus.documents.at(at);
    const needed = Object.entries(facets).filter(([facet]) => this.facets.has(facet));
    const identity =
      this.withNames && this.standing.isKept[at]
        ? { name, file, date }
        : { name: `Document ${at + 1}`, file: "", date: { from: date.from, to: date.to } };
    return { ...identity, text: 0, tokens, unknown, facets: Object.fromEntries(needed), family };
  }
}
