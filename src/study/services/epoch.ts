import type { Analysis } from "../../analyses/epochs/analysis";
import { someOf } from "../../analyses/epochs/caveats";
import { type EpochChoices, epochChoicesSchema } from "../../analyses/epochs/choices";
import { wordsBehind, type WordUses } from "../../analyses/epochs/emotions/blueprints";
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
import { parseTerms } from "../../analyses/epochs/terms";
import { type TestReport, testReport } from "../../analyses/epochs/test-report";
import { type Boundary, type Timeline, timelineOf } from "../../analyses/epochs/timeline";
import type { InputFile } from "../../corpus/read/input-file";
import { seekable } from "../../corpus/read/sources/chunks";
import { readText } from "../../corpus/read/sources/decode";
import { isWithin, spanLabel, type YearSpan } from "../../corpus/years";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { getRecord, putRecord } from "../../ports/store";
import { reporterOf, stepOf, type Task } from "../../ports/task";
import { digest, EpochSources, type KeptSource, type Terms } from "../epoch-sources";
import type { OpenStudy } from "../open-study";

/** A term's frequency, or the difference between two. */
export interface SeriesQuery {
  term: string;
  minus?: string;
}

/** Every emotion word, or those within five words of the chosen terms. */
export type EmotionScope = "all" | "near";

function labelled(source: KeptSource, typed: string[]): Terms {
  const terms: Terms = new Map();
  for (const term of typed) {
    const label = source.labelOf(term);
    if (label && !terms.has(label)) terms.set(label, term);
  }
  return terms;
}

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
    const { lexicon, notice } = await parseLexicon(file.path, await readText(file, encoding));
    const id = await digest(lexicon);
    await putRecord(this.study.store, keyOf("lexicon", id), lexicon);
    await this.choose({ lexicon: { id, name: file.path, notice } });
  }

  /** The corpus's, whatever list has been chosen. Nothing is stored. */
  async defaultTerms(): Promise<string[]> {
    return (await this.sources.open()).defaultTerms();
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
    const { epochs } = await this.timeline();
    const boundaries = epochs.slice(1).map(({ from }) => from);
    const from = this.choices.from === undefined ? undefined : epochs[0].from;
    const to = this.choices.to === undefined ? undefined : epochs.at(-1)!.to;
    await this.study.update((manifest) => ({
      ...manifest,
      division: { ...manifest.division, years: 1, boundaries, from, to },
    }));
  }

  async shifts(before: YearSpan, after: YearSpan): Promise<Shifts> {
    return shiftsBetween((await this.table(this.choices)).table, before, after);
  }

  /** Of any query, whether on the list or not. */
  async series({ term, minus }: SeriesQuery, task?: Task): Promise<Observation[]> {
    const { choices } = this;
    const source = await this.sources.open(choices.ngrams?.id);
    const typed = [term, ...(minus ? [minus] : [])];
    const labels = typed.map(source.labelOf);
    const uncounted = labels.map((label) => source.whyUncounted?.(label)).find(Boolean);
    if (uncounted) throw new InputError(uncounted);
    const listed = await this.terms(source, choices, task);
    const isListed = labels.every((label) => listed.has(label));
    const wanted = isListed ? listed : labelled(source, typed);
    const table = withinYears(await this.count(source, wanted, task), choices);
    const used = usedTerms(table).map((index) => table.terms[index]);
    const absent = labels.findIndex((label) => !used.includes(label));
    if (absent >= 0) throw new InputError(`"${typed[absent]}" is never used in these years.`);
    const [first, second] = labels.map((label) => table.terms.indexOf(label));
    return seriesOf(table, first, second);
  }

  async tests(query: SeriesQuery, spans: YearSpan[], task?: Task): Promise<TestReport> {
    return testReport(await this.series(query, task), spans);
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
    const portrait = portraitOf(await this.emotionCounts(scope, task), epochs);
    const unknown = this.choices.lexicon?.notice;
    return unknown ? { ...portrait, notices: [unknown, ...portrait.notices] } : portrait;
  }

  /** By category. */
  async emotionWords(scope: EmotionScope, span: YearSpan): Promise<WordUses[][]> {
    return wordsBehind(await this.emotionCounts(scope), span);
  }

  /** Assigns a text to an epoch by its emotion words. */
  async place(scope: EmotionScope, text: string): Promise<Placement> {
    const own = await this.study.text();
    const counts = await this.emotionCounts(scope);
    const near = this.near(scope)?.map((term) => this.study.query(own, term));
    const { epochs } = await this.timeline();
    const placement = placeSample(text, { corpus: own.corpus, counts, near }, epochs);
    if (placement) return placement;
    throw new InputError(
      `The text has no emotion words${scope === "near" ? " near the terms" : ""}.`,
    );
  }

  private async terms(source: KeptSource, { terms }: EpochChoices, task?: Task): Promise<Terms> {
    if (terms)
      return source.held(["labels", terms, this.study.manifest.concepts], async () =>
        labelled(source, terms),
      );
    const labels = await source.stored(["terms"], source.defaultTerms, task);
    return new Map(labels.map((label) => [label, label]));
  }

  private count(source: KeptSource, terms: Terms, task?: Task): Promise<TermTable> {
    const labels = [...terms.keys()];
    const count = async (task: Task): Promise<TermTable> => {
      source.requireTexts();
      return source.count(labels, task);
    };
    return source.stored(["counts", labels], count, task, ["counts", source.formerLabels?.(terms)]);
  }

  /** The chosen terms in the chosen years, but for those that are never used there. */
  private async table(
    choices: EpochChoices,
    task?: Task,
  ): Promise<{ source: KeptSource; table: TermTable; absent: string[]; asked: unknown[] }> {
    const { ngrams, from, to } = choices;
    const source = await this.sources.open(ngrams?.id);
    const terms = await this.terms(source, choices, task);
    const narrow = async (task: Task): Promise<{ table: TermTable; absent: string[] }> => {
      const all = withinYears(await this.count(source, terms, task), choices);
      if (all.dates.length === 0) throw new InputError("There are no texts in the years chosen.");
      const table = withTerms(all, usedTerms(all));
      if (table.terms.length === 0)
        throw new InputError(
          choices.terms
            ? "None of the terms is used in these texts."
            : "The texts have too few words.",
        );
      const used = new Set(table.terms);
      const absent = choices.terms ? [...terms].filter(([label]) => !used.has(label)) : [];
      const named = table.terms.map((label) =>
        terms.get(label)?.[0] === "@" ? terms.get(label)! : label,
      );
      return { table: { ...table, terms: named }, absent: absent.map(([, typed]) => typed) };
    };
    const narrowed = await source.held(["table", [...terms], from, to], narrow, task);
    return { source, ...narrowed, asked: [[...terms.keys()], from, to] };
  }

  private async timelineFor(choices: EpochChoices, task?: Task): Promise<Timeline> {
    const { procedure = "joint" } = choices;
    const { source, table, absent, asked } = await this.table(
      choices,
      task && stepOf(task, 0, 0.9),
    );
    const analyse = (task: Task): Promise<Analysis> => {
      reporterOf(task)({ task: "Testing each date", done: 0.9 });
      return this.study.pool.lane(0).analyseEpochs(table, procedure);
    };
    const analysis = await source.stored(["analysis", ...asked, procedure], analyse, task);
    const timeline = timelineOf(table, analysis, choices.epochs);
    const notices = [...timeline.notices, ...source.notices];
    // A table of format 1 still has them.
    const thin = source.thin?.filter(
      (date) => isWithin(date, choices) && !table.dates.some(({ from }) => from === date.from),
    );
    if (thin?.length)
      notices.push(`Left out for having only a few lines of text: ${someOf(thin.map(spanLabel))}`);
    if (absent.length > 0)
      notices.push(`Never used, and so left out (${absent.length}): ${someOf(absent)}`);
    return { ...timeline, notices };
  }

  private near(scope: EmotionScope): string[] | undefined {
    if (scope === "all") return;
    if (!this.choices.near) throw new InputError("Choose the terms to count emotions near.");
    return this.choices.near;
  }

  /** The user's lexicon, or else the built-in one if it fits. */
  async lexiconWords(): Promise<Lexicon> {
    await this.requireFit();
    const { lexicon } = this.choices;
    return lexicon ? this.ownLexicon(lexicon) : (await englishLexicon()).lexicon;
  }

  private async requireFit(): Promise<void> {
    if (!(await this.lexicon()).fits)
      throw new InputError("The built-in lexicon is English, and these texts do not look English.");
  }

  private async emotionCounts(scope: EmotionScope, task?: Task): Promise<EmotionCounts> {
    const { lexicon: own, ngrams } = this.choices;
    await this.requireFit();
    const source = await this.sources.open(ngrams?.id);
    const typed = this.near(scope);
    const near = typed && [...labelled(source, typed).keys()];
    const count = async (task: Task): Promise<EmotionCounts> => {
      source.requireTexts();
      const lexicon = await this.lexiconWords();
      const counts = await source.countEmotions(lexicon, near, task);
      if (counts.words.length > 0) return counts;
      if (near && counts.absent?.length === near.length)
        throw new InputError(`Never used in these texts: ${someOf(near)}`);
      throw new InputError(`No word of the lexicon is used${near ? " near those terms" : ""}.`);
    };
    // Counts name each word's categories, so storing them would share the user's lexicon.
    if (own) return source.held(["emotions", own.id, near], count, task);
    return source.stored(["emotions", null, near], count, task, ["emotions", null, typed]);
  }

  private async ownLexicon({ id, name }: { id: string; name: string }): Promise<Lexicon> {
    if (await this.study.store.has(keyOf("lexicon", id)))
      return getRecord(this.study.store, keyOf("lexicon", id));
    throw new InputError(`A shared study leaves out the lexicon. Load ${name} again.`);
  }
}
