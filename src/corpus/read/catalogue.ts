import { keyOf } from "../../ports/keys";
import { getRecord, type Store } from "../../ports/store";
import type { FileChoices } from "../choices";
import { tableOf, type TextTable } from "./text-table";

/** A stretch of a stored block of UTF-8 text. */
export interface Piece {
  block: string;
  from: number;
  to: number;
  /** The bytes of its text that stand before it. */
  offset: number;
  hash: number;
  /** How many parts its blank lines would make of it. */
  paragraphs: number;
  /** Whether it goes on with the paragraph that the piece before it left unfinished. */
  continues: boolean;
}

export type Facets = Record<string, string>;

/** Facets go into shared copies of a study, so none may be long enough to be a passage. */
export function isFacet(name: string, value: string): boolean {
  return (
    name !== "__proto__" &&
    value !== "" &&
    value.length <= 100 &&
    (value.length < 10 || value.split(/\s+/).length <= 10)
  );
}

/** What a file says of a text, apart from its words. */
export interface TextDetails {
  /** Tells it from the file's other texts: "row 12", or "row " with a `number`. */
  part?: string;
  /** From 1. Kept apart, it spares a table a string for each row. */
  number?: number;
  /** As written. */
  date?: string;
  /** Whether the date may be that of a reprint or a web page. A date in the file's name then wins. */
  mayBeLater?: boolean;
  facets?: Facets;
}

export interface SourceText extends TextDetails {
  pieces: Piece[];
}

/** What a metadata table or a METS file says of another file. */
export interface Description {
  file: string;
  date?: string;
  facets: Facets;
}

export interface TableColumns {
  columns: string[];
  /** Several are joined by " + ". */
  text?: string;
  date?: string;
  /** In a metadata table, the column that names files. */
  key?: string;
}

export interface Problem {
  /** The user can mend a wrong encoding or column. Another screen reads Ngram and vector files. */
  kind: "encoding" | "columns" | "ngrams" | "vectors" | "sidecar" | "unreadable";
  message: string;
}

/** A file's bytes, kept while a choice of encoding or column may need them again. */
export interface Original {
  keys: string[];
  size: number;
}

export interface SourceFile {
  path: string;
  format: string;
  choices: FileChoices;
  texts: TextTable;
  /** What may be speaker labels and stage directions, with how often each stands there. */
  labels: [label: string, count: number][];
  /** What was left out or assumed, in the user's words. */
  notes: string[];
  problem?: Problem;
  original?: Original;
  table?: TableColumns;
  descriptions?: Description[];
  /** Where the texts' own dates stand: "the first edition in its header". */
  datedBy?: string;
  /** A number in its name that is known to be no year, as Project Gutenberg's are. */
  serial?: string;
  hasLemmas?: boolean;
}

/** Format 1 lists each file's texts one by one. */
export type ListedFile = Omit<SourceFile, "texts"> & { texts: SourceText[] };

export async function loadFiles(store: Store, catalogue: string): Promise<SourceFile[]> {
  const files = await getRecord<(SourceFile | ListedFile)[]>(store, keyOf("files", catalogue));
  return files.map(({ texts, ...file }) => ({
    ...file,
    texts: Array.isArray(texts) ? tableOf(texts) : texts,
  }));
}

export function partOf({ part, number }: TextDetails): string | undefined {
  return number ? `${part}${number}` : part;
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0;
}
