import { OVER_TIME } from "../analyses/change/comparison";
import { markFinder } from "../analyses/change/marks";
import { ROWS_WITH_NEIGHBOURS, sheetOf } from "../analyses/change/sheet";
import { EARLIER_RESULTS, NOTHING_CHANGED, unknownDocuments } from "../analyses/change/wording";
import { LINE_CONTEXT, linesOf } from "../analyses/word/concordance-lines";
import { filtersOf } from "../corpus/filters";
import { divide, divisionSchema } from "../corpus/periods";
import type { DiskFile, InputFile } from "../corpus/read/input-file";
import { InputError } from "../ports/input-error";
import type { CopyOptions } from "../study/archive/contents";
import type { Services } from "../study/services";
import { lookUp } from "../study/services/look-up";
import type { Source } from "../study/services/source";
import { neighboursOf, noticeOf, recordsOf, remarksOf, sensesOf } from "./answers";
import type * as Api from "./api";

/** What differs between Node and a browser. */
export interface Platform {
  filesAt(paths: string[]): DiskFile[];
  save(path: string, options: CopyOptions & { force?: boolean; task: Api.Task }): Promise<void>;
  close(): Promise<void>;
}

export function studyOf(
  services: Services,
  platform: Platform,
  { onNotice: notify = console.warn }: Api.StudyOptions,
): Api.Study {
  const { study, archive, changes, corpus, senses, texts, training } = services;
  const tell = (notices: (string | false | undefined)[]): void =>
    notices.forEach((notice) => notice && notify(notice));

  async function periods(): Promise<Api.Period[]> {
    if (!study.manifest.corpus) throw new InputError("No dated text could be read.");
    const { periods, straddling } = divide(await study.corpus(), study.manifest.division);
    if (straddling.length > 0)
      notify(`Left out for spanning several periods: ${straddling.length} of the documents.`);
    return structuredClone(periods);
  }

  async function add(
    files: (InputFile | DiskFile)[],
    options: Api.ReadingOptions,
  ): Promise<Api.Period[]> {
    tell((await corpus.add(files, options, options)).files.map(noticeOf));
    return periods();
  }

  async function sourceOf(
    model: string | undefined,
    { from, to, facets }: Api.ScopedQuestion,
  ): Promise<Source> {
    if ((from ?? to ?? facets) === undefined) return { model };
    study.requireTexts();
    const wanted = Object.entries(facets ?? {}).flatMap(([name, values]) =>
      values.map((value): [string, string] => [name, value]),
    );
    const { documents } = (await study.text(model)).corpus;
    return { model, scope: { from, to, facets: filtersOf(documents, wanted) } };
  }

  /** Tells why a query has fewer uses than may be expected. */
  async function explain(source: Source, query: string): Promise<void> {
    const { remarks } = await lookUp(study, source, query);
    tell(remarksOf({ remarks: remarks.filter(({ kind }) => kind !== "rare") }));
  }

  return {
    async addFiles(given, options = {}) {
      const paths = given.filter((one) => typeof one === "string");
      const files = given
        .filter((one) => typeof one !== "string")
        .map((data) => ({ path: data.webkitRelativePath || data.name, data }));
      return add([...files, ...(paths.length > 0 ? platform.filesAt(paths) : [])], options);
    },

    async addTexts(given, options = {}) {
      const lines = given.map(
        ({ date, text, facets }) => `${JSON.stringify({ ...facets, date, text })}\n`,
      );
      // With letters, since a number in a file's name may be taken for a year.
      const mark = String(study.manifest.collection.files).replace(
        /\d/g,
        (digit) => "abcdefghij"[+digit],
      );
      const file = { path: `texts-${mark}.jsonl`, data: new Blob(lines) };
      return add([file], { ...options, textColumn: "text", dateColumn: "date" });
    },

    async divide({ years = 10, boundaries }) {
      const { data } = divisionSchema.safeParse({
        ...study.manifest.division,
        years: boundaries ? 1 : years,
        boundaries,
      });
      if (!data) throw new InputError("Periods take whole numbers of years.");
      await corpus.setDivision(data);
      return periods();
    },

    async train({ name, backend, signal, onProgress, ...settings } = {}) {
      signal?.throwIfAborted();
      const id = await training.create({ name, backend, settings });
      let isRunning = true;
      training.watch((status) => {
        if (!isRunning || status?.model !== id) return;
        if (signal?.aborted) {
          isRunning = false;
          training.stop();
        } else onProgress?.({ task: status.stage, done: status.done });
      });
      try {
        await training.run(id);
        signal?.throwIfAborted();
      } catch (error) {
        await training.remove(id);
        throw error;
      }
      tell(study.model(id).training!.notices);
      return study.model(id).name;
    },

    models: () => study.manifest.models.filter(({ ready }) => ready).map(({ name }) => name),

    count: (queries, task) => corpus.count(queries, undefined, task),

    async neighbours(query, question = {}) {
      const model = study.model(question.model).id;
      const source = { ...(await sourceOf(model, question)), model };
      return neighboursOf(services, source, query, { ...question, notify });
    },

    async changes(question = {}) {
      const { id, periods } = study.model(question.model);
      const list = await changes.list(id, OVER_TIME, question);
      const leading = list.rows.slice(0, ROWS_WITH_NEIGHBOURS).map(({ word }) => word);
      const neighbours = await changes.neighbours(id, OVER_TIME, leading);
      tell([
        list.rows.every(({ finding }) => finding === "none") && NOTHING_CHANGED,
        !list.hasKinds && EARLIER_RESULTS,
        !list.documentsKnown && unknownDocuments(OVER_TIME),
      ]);
      const markOf = markFinder(study.manifest.marks, OVER_TIME, periods);
      return recordsOf(sheetOf(list, OVER_TIME, list.rows, neighbours, markOf)) as Api.Change[];
    },

    async *concordance(query, question = {}) {
      study.requireTexts();
      const source = await sourceOf(question.model && study.model(question.model).id, question);
      await explain(source, query);
      const { text, uses } = await texts.concordance(source, { query, order: "date" }, question);
      for await (const lines of linesOf(text, uses, question.context ?? LINE_CONTEXT, question))
        for (const line of lines) yield { ...line, facets: { ...line.facets } };
    },

    async senses(query, question = {}) {
      const { id: model, periods } = study.model(question.model);
      const source = await sourceOf(model, question);
      await explain(source, query);
      const { method } = question;
      const asked = { ...source, model, query, method, inventory: method && null };
      const view = await senses.view(asked, question);
      if (view.suggested) notify("These groups are suggestions. Check them on the page.");
      return sensesOf(view, periods);
    },

    async vectors({ model } = {}) {
      const { dimensions, words, periods } = await study.embedding(study.model(model).id);
      return periods.map(({ label, words: rows, vectors }) => ({
        period: label,
        words: Array.from(rows, (word) => words[word]),
        dimensions,
        vectors: vectors.slice(),
      }));
    },

    toBlob: ({ shared, ...task } = {}) =>
      archive.blob({ kind: shared ? "shared" : "backup" }, task),
    save: (path, { shared, force, ...task } = {}) =>
      platform.save(path, { kind: shared ? "shared" : "backup", force, task }),
    close: platform.close,
  };
}
