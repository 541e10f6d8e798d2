// All that `import … from "wordtide"` gives. It imports nothing, so the build ships it as the package's types.

export interface StudyOptions {
  /** Workers. With the seed, they fix the vectors. One for each core, if absent. */
  threads?: number;
  /** Told of left-out files, unknown words and weak evidence. `console.warn`, if absent. */
  onNotice?(notice: string): void;
}

/** An empty study. */
export declare function createStudy(options?: StudyOptions & { name?: string }): Promise<Study>;

/** A `.wordtide` file, by its path in Node. It changes only if the study is saved over it. */
export declare function openStudy(file: string | Blob, options?: StudyOptions): Promise<Study>;

/** How long work is followed and cancelled. `done` runs from 0 to 1. */
export interface Task {
  signal?: AbortSignal;
  onProgress?(progress: { task: string; done: number }): void;
}

export interface DatedText {
  /** Such as 1853, "1850s" or "1853-04-02". */
  date: number | string;
  text: string;
  facets?: Record<string, string>;
}

export interface ReadingOptions extends Task {
  /** Of files that are not UTF-8. */
  encoding?: string;
  textColumn?: string;
  dateColumn?: string;
  splitAtBlankLines?: boolean;
  keepCase?: boolean;
  keepDuplicates?: boolean;
  lemmas?: boolean;
  /** To read as one word each. */
  phrases?: string[];
}

export interface PeriodOptions {
  /** Years a period: at first 10. */
  years?: number;
  /** The years in which new periods start, in place of `years`. */
  boundaries?: number[];
}

/** What is absent follows from the texts. */
export interface TrainingOptions extends Task {
  name?: string;
  method?: "stable" | "independent" | "align" | "update" | "compass" | "ppmi" | "dynamic";
  backend?: "auto" | "wasm" | "webgpu";
  dimensions?: number;
  minCount?: number;
  window?: number;
  negatives?: number;
  passes?: number;
  subsampling?: number;
  iterations?: number;
  seed?: number;
}

export interface Question extends Task {
  /** By name. The newest, if absent. */
  model?: string;
}

/** A question about part of the texts. */
export interface ScopedQuestion extends Question {
  /** Both years included. */
  from?: number;
  to?: number;
  /** For each facet named, the values to keep. */
  facets?: Record<string, string[]>;
}

export interface Period {
  label: string;
  from: number;
  to: number;
  documents: number;
  tokens: number;
}

export interface PeriodNeighbours {
  period: string;
  /** Null where neither the texts nor the vectors say. */
  count: number | null;
  neighbours: { word: string; similarity: number }[];
}

/** With the other columns of `wordtide changes --csv`. */
export interface Change extends Record<string, string | number | null> {
  word: string;
  score: number;
  p: number;
  q: number;
  kind: string | null;
}

export interface Use {
  document: string;
  /** How many characters of the document stand before it. */
  start: number;
  date: string;
  facets: Record<string, string>;
  before: string;
  match: string;
  after: string;
}

export interface Sense {
  name: string;
  words: string[];
  shares: { period: string; share: number; low: number; high: number; uses: number }[];
}

export interface Vectors {
  period: string;
  words: string[];
  dimensions: number;
  /** A row for each word. */
  vectors: Float32Array;
}

/** A query is a word, a phrase, a pattern or a list. Bad input rejects with an error named `InputError`. */
export interface Study {
  /** Files in any format that Wordtide reads. In Node, also paths of files or folders. */
  addFiles(files: (string | File)[], options?: ReadingOptions): Promise<Period[]>;
  addTexts(texts: DatedText[], options?: ReadingOptions): Promise<Period[]>;
  /** Sets the periods of counts and of the next model. */
  divide(options: PeriodOptions): Promise<Period[]>;
  /** Adds a model, and gives its name. */
  train(options?: TrainingOptions): Promise<string>;
  /** The names of the trained and imported models. */
  models(): string[];

  /** Each query's uses by period. Null for a number, since numbers are not counted. */
  count(queries: string[], task?: Task): Promise<(Period & { counts: (number | null)[] })[]>;
  neighbours(query: string, question?: ScopedQuestion): Promise<PeriodNeighbours[]>;
  /** Every testable word, strongest first. */
  changes(question?: Question): Promise<Change[]>;
  /** Every use, by date, with `context` words on either side. */
  concordance(query: string, question?: ScopedQuestion & { context?: number }): AsyncIterable<Use>;
  senses(
    query: string,
    question?: ScopedQuestion & { method?: "clusters" | "scan" },
  ): Promise<Sense[]>;
  vectors(question?: Question): Promise<Vectors[]>;

  /** As a `.wordtide` file. A shared copy holds no texts. */
  toBlob(options?: Task & { shared?: boolean }): Promise<Blob>;
  /** Only in Node. It writes the whole file or nothing, and replaces one only with `force`. */
  save(path: string, options?: Task & { shared?: boolean; force?: boolean }): Promise<void>;
  /** Stops its workers, and forgets what was not saved. */
  close(): Promise<void>;
}
