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
import { stopWordsFor } from "../corpus/words/stop-words";
import { InputError } from "../ports/input-error";
import { keyOf } from "../ports/keys";
import { reporterOf, type Task } from "../ports/task";
import { sha256 } from "./archive/contents";
import { NGRAMS } from "./manifest";
import type { OpenStudy } from "./open-study";

const FINGERPRINTED_BYTES = 4096;

/** Users' words cannot stand in a key. */
export async function digest(...values: unknown[]): Promise<string> {
  return (await sha256(new TextEncoder().encode(JSON.stringify(values)))).slice(0, 24);
}

/** A source of term counts, with the place where results drawn from it are kept. */
export interface KeptSource extends TermSource {
  /** Throws where the study no longer has what counting needs. */
  requireTexts(): void;
  /** Computes once for each `question`. Only `stored` results outlast the page, and are shared. */
  once<T>(kind: "stored" | "held", question: unknown[], compute: () => Promise<T>): Promise<T>;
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
      return { ...source, requireTexts: () => undefined, once: this.keeper(NGRAMS, ngrams) };
    }
    const { division } = study.manifest;
    const corpus = await study.corpus();
    const selection = [Object.entries(division.filters ?? {}), division.excluded ?? []];
    return study.cached(`epoch-source/${corpus.id}/${await digest(selection)}`, async () => ({
      ...corpusSource(study.pool, corpus, division, await stopWordsFor(corpus.words)),
      requireTexts: () => study.requireTexts(),
      once: this.keeper(corpus.id, selection),
    }));
  }

  private keeper(owner: string, scope: unknown): KeptSource["once"] {
    return async (kind, question, compute) => {
      const key = keyOf("epochs", owner, await digest(scope, question));
      return kind === "stored"
        ? this.study.remembered(key, compute)
        : this.study.cached(key, compute);
    };
  }
}
