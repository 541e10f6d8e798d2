/** Every kind of part that a study stores. No other file makes a key, or tells one from another. */
const KINDS = {
  /** A source file's text, or its bytes while they may be read again. */
  text: { path: "sources/texts/*/**", shared: false },
  files: { path: "sources/catalogues/*/files", shared: false },
  report: { path: "sources/catalogues/*/report", shared: false },
  /** Users' lexicons are often licensed. */
  lexicon: { path: "sources/lexicons/*", shared: false },

  index: { path: "corpora/*/index", shared: true },
  documents: { path: "corpora/*/documents/#", shared: true },
  /** Only in version 1, whose passages were found by reading the texts again. */
  labels: { path: "corpora/*/labels", shared: false },
  chunk: { path: "corpora/*/chunks/#", shared: false },
  layout: { path: "corpora/*/layouts/#", shared: false },

  embedding: { path: "models/*/words", shared: true },
  vectors: { path: "models/*/vectors-*", shared: true },
  /** It serves only to give vectors to uses, which a shared copy lacks. */
  pooled: { path: "models/*/pooled-*", shared: false },
  checkpoint: { path: "models/*/checkpoint/*/*", shared: false },

  // Results, by the model or corpus that they are of, and then by the question that they answer.
  /** The followed words' pictures from a model's training. */
  films: { path: "results/*/films", shared: false },
  wordSpread: { path: "results/*/tallies", shared: true },
  /** What the test over time needs for any further query. It says where each document lies. */
  calibration: { path: "results/*/calibration", shared: false },
  account: { path: "results/*/account", shared: true },
  /** Only in a shared copy, which cannot work them out. */
  senses: { path: "results/*/senses", shared: true },
  changes: { path: "results/*/changes**", shared: true },
  /** By model, encoder and comparison. */
  closeReading: { path: "results/*/close/*/changes**", shared: true },
  /** By command and question. Some quote passages. */
  finding: { path: "results/*/findings/*/*", shared: false },
  /** Lists of words and phrases that take a pass over all the texts. */
  survey: { path: "results/*/surveys/*/*", shared: false },
  forest: { path: "results/*/dating-forest-*", shared: true },
  dating: { path: "results/*/dating-*", shared: true },
  epochs: { path: "results/*/epochs-*", shared: true },
  ngramSurvey: { path: "results/ngrams/*", shared: true },

  /** What the user pinned. A shared copy has it only if its manifest keeps the pin. */
  pin: { path: "pins/*/content", shared: true },

  scratch: { path: "scratch/*", shared: false },
} as const;

export type Kind = keyof typeof KINDS;

export type SharedKind = {
  [K in Kind]: (typeof KINDS)[K]["shared"] extends true ? K : never;
}[Kind];

/** `*` is a name, `#` a number, and `**` any rest. */
const BLANK = /\*\*|[*#]/g;

const PATTERNS = Object.entries(KINDS).map(([kind, { path }]) => {
  const pattern = path.replace(BLANK, (blank) => (blank === "**" ? "(.*)" : "([^/]+)"));
  return [kind as Kind, new RegExp(`^${pattern}$`)] as const;
});

/** Numbers have one width, so that no key is the prefix of another. */
export function numbered(index: number): string {
  return String(index).padStart(7, "0");
}

export function keyOf(kind: Kind, ...names: (string | number)[]): string {
  return KINDS[kind].path.replace(BLANK, (blank) =>
    blank === "#" ? numbered(Number(names.shift())) : String(names.shift() ?? ""),
  );
}

/** What the keys of a kind start with, as far as these names fix it. */
export function prefixOf(kind: Kind, ...names: (string | number)[]): string {
  const parts = KINDS[kind].path.split(BLANK).slice(0, names.length + 1);
  return parts.reduce((prefix, part, index) => `${prefix}${names[index - 1]}${part}`);
}

/** The prefixes of all that belongs to a model or a corpus. */
export function prefixesOf(owner: "model" | "corpus", id: string): string[] {
  return [`${owner === "model" ? "models" : "corpora"}/${id}/`, `results/${id}/`];
}

export interface ParsedKey {
  kind: Kind;
  /** What was given to `keyOf`. The first names the part's owner. */
  names: string[];
}

/** Undefined for a part that this version does not use. */
export function parseKey(key: string): ParsedKey | undefined {
  for (const [kind, pattern] of PATTERNS) {
    const names = pattern.exec(key)?.slice(1);
    if (names) return { kind, names };
  }
}

/** The model, corpus or pin that a part is of. */
export function ownerOf(key: string): string | undefined {
  return /^(?:models|corpora|results|pins)\/([^/]+)\//.exec(key)?.[1];
}

/** Whether it may enter a shared copy. */
export function isShareable(key: string): boolean {
  const kind = parseKey(key)?.kind;
  return kind !== undefined && KINDS[kind].shared;
}

/** Whether it can be worked out again. */
export function isResult(key: string): boolean {
  return key.startsWith("results/");
}

/** A fresh name for a part's owner. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
