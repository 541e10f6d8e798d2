import { corpusSource } from "../analyses/epochs/corpus-source";
import {
  type NgramFiles,
  type NgramSurvey,
  sortFiles,
  survey,
} from "../analyses/epochs/ngrams/collection";
import type { NgramFile } from "../analyses/epochs/ngrams/lines";
import { ngramSource } from "../analyses/epochs/ngrams/source";
import type { TermSource } from "../analyses/epochs/source";
import { defaultTerms } from "../analyses/epochs/terms";
import type { Corpus } from "../corpus/corpus";
import { type Division, selector } from "../corpus/periods";
import { wordId } from "../corpus/words/reading";
import { stopWordsFor } from "../corpus/words/stop-words";
import { InputError } from "../ports/input-error";
import { keyOf } from "../ports/keys";
import { getRecord } from "../ports/store";
import { reporterOf, type Task } from "../ports/task";
import { sha256 } from "./archive/contents";
import { NGRAMS } from "./manifest";
import type { OpenStudy } from "./open-study";

const FINGERPRINTED_BYTES = 4096;

/** Users' words cannot stand in a key. */
export async function digest(...values: unknown[]): Promise<string> {
  return (await sha256(new TextEncoder().encode(JSON.stringify(values)))).slice(0, 24);
}

/** What a stored result is of. A shared copy redacts each in its own way. */
export type Question = [kind: "terms" | "counts" | "analysis" | "emotions", ...details: unknown[]];

/** By label: the term as it was typed. */
export type Terms = Map<string, string>;

/** A source of term counts, with the place where results drawn from it are kept. */
export interface KeptSource extends TermSource {
  /** Throws where the study no longer has what counting needs. */
  requireTexts(): void;
  /** Computes once, and stores the answer. `former` is the question as format 1 put it. */
  stored<T>(question: Question, compute: Compute<T>, task?: Task, former?: unknown[]): Promise<T>;
  formerLabels?(terms: Terms): string[];
  /** Computes once, for as long as the page lasts. */
  held<T>(question: unknown[], compute: Compute<T>, task?: Task): Promise<T>;
}

type Compute<T> = (task: Task) => Promise<T>;

/** Names the documents that a division keeps, without a trace of what they are called. */
export function selectionOf({ documents }: Corpus, division: Division): Promise<string> {
  const isWanted = selector(documents, division);
  return digest(Array.from({ length: documents.length }, (_, at) => Number(isWanted(at))).join(""));
}

/** The study's corpus and its Google Books Ngram files, as things to count terms in. */
export class EpochSources {
  private readonly files = new Map<string, NgramFiles>();

  constructor(private readonly study: OpenStudy) {}

  async addNgrams(
    all: NgramFile[],
    task?: Task,
  ): Promise<{ id: string; name: string; survey: NgramSurvey }> {
    const files = await sortFiles(all);
    const prints: string[] = [];
    for (const { size, read } of [...files.counts, ...files.totals]) {
      const length = Math.min(size, FINGERPRINTED_BYTES);
      const ends = [await read(0, length), await read(size - length, length)];
      prints.push(await digest(size, ...ends.map((bytes) => [...bytes])));
    }
    const twice = prints.findIndex((print, index) => prints.indexOf(print) < index);
    if (files.counts[twice])
      throw new InputError(`${files.counts[twice].path} is a copy of another of the files.`);
    const id = await digest(prints.sort());
    const found = await this.study.remembered(keyOf("ngramSurvey", id), () =>
      survey(files, reporterOf(task)),
    );
    this.files.set(id, files);
    const { length } = files.counts;
    return { id, name: length > 1 ? `${length} files` : files.counts[0].path, survey: found };
  }

  /** The Ngram files with this id, or else the corpus. */
  async open(ngrams?: string): Promise<KeptSource> {
    const { study } = this;
    if (ngrams) {
      const found = await study.remembered<NgramSurvey>(keyOf("ngramSurvey", ngrams), () => {
        throw new InputError("The study has lost its Ngram counts. Choose the files again.");
      });
      const functionWords = await stopWordsFor(found.commonest.map(([ngram]) => ngram));
      const source = ngramSource(found, () => this.files.get(ngrams)?.counts, functionWords);
      const keyFor = async (question: unknown[]): Promise<string> =>
        keyOf("epochs", NGRAMS, await digest(ngrams, question));
      return {
        ...source,
        requireTexts: () => undefined,
        stored: async (question, compute, task) =>
          study.remembered(await keyFor(question), compute, task),
        held: async (question, compute, task) =>
          study.cached(await keyFor(question), compute, task),
      };
    }
    const { corpus, division, concepts } = study.manifest;
    const state = JSON.stringify([corpus, division.filters, division.excluded, concepts]);
    return study.cached(`epoch-source/${state}`, () => this.openCorpus());
  }

  private async openCorpus(): Promise<KeptSource> {
    const { study } = this;
    const { division, hasTexts } = study.manifest;
    const text = await study.text();
    const { id, words } = text.corpus;
    const stop = await stopWordsFor(words);
    const source = corpusSource(text, division, stop, (typed) => study.query(text, typed));
    const selection = await selectionOf(text.corpus, division);
    const keyFor = async (question: unknown[]): Promise<string> =>
      keyOf("epochs", id, `${selection}-${question[0]}-${await digest(question)}`);

    /** Format 1 counted phrases across punctuation, so its answers serve only where nothing else can. */
    async function formerAnswer<T>(question: unknown[]): Promise<T | undefined> {
      const scope = [Object.entries(division.filters ?? {}), division.excluded ?? []];
      const key = keyOf("epochs", id, await digest(scope, question));
      if (!hasTexts && (await study.store.has(key))) return getRecord<T>(study.store, key);
    }
    return {
      ...source,
      // Only a shared copy of format 1 lacks the list, and it has the whole vocabulary.
      defaultTerms: async (task) =>
        hasTexts ? source.defaultTerms(task) : defaultTerms(words, stop.has),
      // Format 1 left a term that the corpus lacks as it was typed.
      formerLabels: (terms) =>
        [...(hasTexts ? [] : terms)].map(([label, typed]) =>
          label.split(" ").every((word) => wordId(text.corpus, word) >= 0) ? label : typed,
        ),
      requireTexts: () => study.requireTexts(),
      stored: async <T>(question: Question, compute: Compute<T>, task?: Task, former?: unknown[]) =>
        study.remembered(
          await keyFor(question),
          async (task) => (await formerAnswer<T>(former ?? question)) ?? compute(task),
          task,
        ),
      held: async (question, compute, task) => study.cached(await keyFor(question), compute, task),
    };
  }
}
