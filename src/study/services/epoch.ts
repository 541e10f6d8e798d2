import { someOf } from "../../analyses/epochs/caveats";
import { type EpochChoices, epochChoicesSchema } from "../../analyses/epochs/choices";
import { emotionTerms } from "../../analyses/epochs/corpus-source";
import { blueprintOf, wordsBehind, type WordUses } from "../../analyses/epochs/emotions/blueprints";
import type { EmotionCounts } from "../../analyses/epochs/emotions/count-emotions";
import { ENGLISH_NAME, englishLexicon, type Lexicon } from "../../analyses/epochs/emotions/lexicon";
import { parseLexicon } from "../../analyses/epochs/emotions/lexicon-file";
import {
  type Placement,
  placeSample,
  type Portrait,
  portraitOf,
} from "../../analyses/epochs/emotions/portrait";
import type { NgramFile } from "../../analyses/epochs/ngrams/lines";
import { suggestedStart } from "../../analyses/epochs/ngrams/source";
import { type Observation, seriesOf } from "../../analyses/epochs/series";
import { type Shifts, shiftsBetween } from "../../analyses/epochs/shifts";
import {
  type TermTable,
  usedTerms,
  withinYears,
  withTerms,
} from "../../analyses/epochs/term-table";
import { findTerm, parseTerms } from "../../analyses/epochs/terms";
import { type TestReport, testReport } from "../../analyses/epochs/test-report";
import { type Boundary, type Timeline, timelineOf } from "../../analyses/epochs/timeline";
import { BREAK } from "../../corpus/corpus";
import type { InputFile } from "../../corpus/read/input-file";
import { seekable } from "../../corpus/read/sources/chunks";
import { readText } from "../../corpus/read/sources/decode";
import { wordsOfText } from "../../corpus/words/reading";
import type { YearSpan } from "../../corpus/years";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { getRecord, putRecord } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import { digest, EpochSources, type KeptSource } from "../epoch-sources";
import type { OpenStudy } from "../open-study";

/** A term's frequency, or the difference between two. */
export interface SeriesQuery {
  term: string;
  minus?: string;
}

/** Every emotion word, or those within five words of the chosen terms. */
export type EmotionScope = "all" | "near";

/** Answers follow the choices in the manifest. */
export class EpochService {
  private readonly sources: EpochSources;

  constructor(private readonly study: OpenStudy) {
    this.sources = new EpochSources(study);
  }

  private get choices(): EpochChoices {
    return this.study.manifest.epochs ?? {};
  }

  /** A choice given as undefined goes back to its default. */
  choose(changes: EpochChoices): Promise<void> {
    return this.study.update((manifest) => ({
      ...manifest,
      epochs: epochChoicesSchema.parse({ ...manifest.epochs, ...changes }),
    }));
  }

  /** Takes a list as it was pasted. An empty one brings back the default. */
  async chooseTerms(list: "terms" | "near", text: string): Promise<void> {
    const parsed = parseTerms(text);
    const terms = parsed.length > 0 ? parsed : undefined;
    if (list === "near") return this.choose({ near: terms });
    return this.choose({ terms, epochs: undefined });
  }

  /** Lets Google Books Ngram files, with their totals, stand in for the corpus. */
  async useNgrams(files: (InputFile | NgramFile)[], task?: Task): Promise<void> {
    const opened = files.map((file) =>
      "data" in file ? { path: file.path, ...seekable(file.data) } : file,
    );
    const { id, name, survey } = await this.sources.addNgrams(opened, task);
    if (id === this.choices.ngrams?.id) return;
    const years = { from: suggestedStart(survey), to: undefined };
    await this.choose({ ngrams: { id, name }, epochs: undefined, ...years });
  }

  async useLexicon(file: InputFile, encoding?: string): Promise<void> {
    const lexicon = await parseLexicon(file.path, await readText(file, encoding));
    const id = await digest(lexicon);
    await putRecord(this.study.store, keyOf("lexicon", id), lexicon);
    await this.choose({ lexicon: { id, name: file.path } });
  }

  timeline(task?: Task): Promise<Timeline> {
    return this.timelineFor(this.choices, task);
  }

  /** The corpus's boundaries, to draw on a word's curves. None where there is no timeline. */
  async boundaries(): Promise<Pick<Boundary, "year" | "kind">[]> {
    try {
      const { boundaries } = await this.timelineFor(this.choices.ngrams ? {} : this.choices);
      return boundaries.map(({ year, kind }) => ({ year, kind }));
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  }

  /** Makes the epochs the periods of the next model. */
  async adoptAsPeriods(): Promise<void> {
    const boundaries = (await this.timeline()).boundaries.map(({ year }) => year);
    await this.study.update((manifest) => ({
      ...manifest,
      division: { ...manifest.division, years: 1, boundaries },
    }));
  }

  async shifts(before: YearSpan, after: YearSpan): Promise<Shifts> {
    return shiftsBetween((await this.table(this.choices)).table, before, after);
  }

  /** Of any word or phrase, whether on the list or not. */
  async series({ term, minus }: SeriesQuery, task?: Task): Promise<Observation[]> {
    const { choices } = this;
    const { source, table: listed } = await this.table(choices);
    const labels = [term, ...(minus ? [minus] : [])].map(source.labelOf);
    const table = labels.every((label) => listed.terms.includes(label))
      ? listed
      : withinYears(await this.count(source, labels, task), choices);
    const used = usedTerms(table).map((index) => table.terms[index]);
    const absent = labels.find((label) => !used.includes(label));
    if (absent !== undefined) throw new InputError(`"${absent}" is never used in these years.`);
    const [first, second] = labels.map((label) => table.terms.indexOf(label));
    return seriesOf(table, first, second);
  }

  async tests(query: SeriesQuery, spans: YearSpan[]): Promise<TestReport> {
    return testReport(await this.series(query), spans);
  }

  /** `fits` is false while the English lexicon would be used on texts that do not look English. */
  async lexicon(): Promise<{ name: string; fits: boolean; licence?: string }> {
    const { lexicon, ngrams, forceEnglish = false } = this.choices;
    if (lexicon) return { name: lexicon.name, fits: true };
    const { language } = await this.sources.open(ngrams?.id);
    const { licence } = await englishLexicon();
    return { name: ENGLISH_NAME, fits: forceEnglish || language === "eng", licence };
  }

  async emotions(scope: EmotionScope, task?: Task): Promise<Portrait> {
    const { epochs } = await this.timeline(task);
    return portraitOf(await this.emotionCounts(scope, task), epochs);
  }

  /** By category. */
  async emotionWords(scope: EmotionScope, span: YearSpan): Promise<WordUses[][]> {
    return wordsBehind(await this.emotionCounts(scope), span);
  }

  /** Assigns a text to an epoch by its emotion words. */
  async place(scope: EmotionScope, text: string): Promise<Placement> {
    const corpus = await this.study.corpus();
    const counts = await this.emotionCounts(scope);
    const placement = placeSample(
      Uint32Array.from(wordsOfText(corpus, text), ({ word, id }) =>
        word === null ? BREAK : id >= 0 ? id : corpus.words.length,
      ),
      emotionTerms(
        corpus,
        counts.words.map((word, index) => [word, counts.tags[index]]),
      ),
      this.near(scope)?.map((term) => findTerm(corpus, term)),
      (await this.timeline()).epochs.map((epoch) => blueprintOf(counts, epoch)),
    );
    if (placement) return placement;
    throw new InputError(
      `The text has no emotion words${scope === "near" ? " near the terms" : ""}.`,
    );
  }

  private count(source: KeptSource, labels: string[], task?: Task): Promise<TermTable> {
    return source.once("stored", ["counts", labels], async () => {
      source.requireTexts();
      return source.count(labels, reporterOf(task));
    });
  }

  /** The chosen terms in the chosen years, but for those that are never used there. */
  private async table(
    choices: EpochChoices,
    task?: Task,
  ): Promise<{ source: KeptSource; table: TermTable; absent: string[] }> {
    const { ngrams, terms, from, to } = choices;
    const source = await this.sources.open(ngrams?.id);
    return source.once("held", ["table", terms, from, to], async () => {
      const labels = terms ? [...new Set(terms.map(source.labelOf))] : source.defaultTerms;
      const all = withinYears(await this.count(source, labels, task), choices);
      if (all.dates.length === 0) throw new InputError("There are no texts in the years chosen.");
      const table = withTerms(all, usedTerms(all));
      if (table.terms.length === 0)
        throw new InputError(
          terms ? "None of the terms is used in these texts." : "The texts have too few words.",
        );
      const used = new Set(table.terms);
      return { source, table, absent: terms ? labels.filter((label) => !used.has(label)) : [] };
    });
  }

  private async timelineFor(choices: EpochChoices, task?: Task): Promise<Timeline> {
    const { terms, from, to, procedure = "joint" } = choices;
    const { source, table, absent } = await this.table(choices, task);
    const analysis = await source.once("stored", ["analysis", terms, from, to, procedure], () => {
      reporterOf(task)({ task: "Testing each date", done: 0.9 });
      return this.study.pool.lane(0).analyseEpochs(table, procedure);
    });
    const timeline = timelineOf(table, analysis, choices.epochs);
    const notices = [...timeline.notices, ...source.notices];
    if (absent.length > 0)
      notices.push(`Never used, and so left out (${absent.length}): ${someOf(absent)}`);
    return { ...timeline, notices };
  }

  private near(scope: EmotionScope): string[] | undefined {
    if (scope === "all") return;
    if (!this.choices.near) throw new InputError("Choose the terms to count emotions near.");
    return this.choices.near;
  }

  private async emotionCounts(scope: EmotionScope, task?: Task): Promise<EmotionCounts> {
    const { lexicon: own, ngrams } = this.choices;
    if (!(await this.lexicon()).fits)
      throw new InputError("The built-in lexicon is English, and these texts do not look English.");
    const source = await this.sources.open(ngrams?.id);
    const near = this.near(scope);
    // Counts name each word's categories, so storing them would share the user's lexicon.
    return source.once(own ? "held" : "stored", ["emotions", own?.id, near], async () => {
      source.requireTexts();
      const lexicon = own ? await this.ownLexicon(own) : (await englishLexicon()).lexicon;
      const counts = await source.countEmotions(lexicon, near, reporterOf(task));
      if (counts.uses.some((uses) => uses > 0)) return counts;
      throw new InputError(`No word of the lexicon is used${near ? " near those terms" : ""}.`);
    });
  }

  private async ownLexicon({ id, name }: { id: string; name: string }): Promise<Lexicon> {
    if (await this.study.store.has(keyOf("lexicon", id)))
      return getRecord(this.study.store, keyOf("lexicon", id));
    throw new InputError(`A shared study leaves out the lexicon. Load ${name} again.`);
  }
}
