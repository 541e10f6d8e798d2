import {
  type DocumentSearch,
  findDocuments,
  type ListedDocument,
} from "../../corpus/document-list";
import type { OpenStudy } from "../open-study";

export interface DocumentList {
  corpus: string;
  /** The first of those that fit. */
  rows: ListedDocument[];
  found: number;
  /** Of those that fit. */
  excluded: number;
}

/** The documents of the present corpus, and which of them the next model leaves out. */
export class DocumentService {
  constructor(private readonly study: OpenStudy) {}

  async list(search: DocumentSearch, most = Infinity): Promise<DocumentList> {
    const { division } = this.study.manifest;
    const corpus = await this.study.corpus();
    const { found, omissionOf } = findDocuments(corpus, division, search);
    return {
      corpus: corpus.id,
      rows: found.slice(0, most).map((number) => {
        const { name, date, tokens } = corpus.documents.at(number);
        return { number, name, date, tokens, omission: omissionOf(number) };
      }),
      found: found.length,
      excluded: found.filter((number) => omissionOf(number) === "excluded").length,
    };
  }

  /** Leaves out the documents with these names, or all that a search finds, or puts them back. */
  async exclude(which: string[] | DocumentSearch, leftOut = true): Promise<void> {
    const names = Array.isArray(which)
      ? which
      : (await this.list(which)).rows.map(({ name }) => name);
    await this.study.update(({ division, ...manifest }) => {
      const excluded = new Set(division.excluded);
      for (const name of names) excluded[leftOut ? "add" : "delete"](name);
      return { ...manifest, division: { ...division, excluded: [...excluded] } };
    });
  }
}
