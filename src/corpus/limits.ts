const MB = 1 << 20;

/** What is refused outright. The figures stand in docs/corpora.md too. */
export const LIMITS = {
  files: 500_000,
  documents: 10_000_000,
  /** Bytes of one file, once unpacked. */
  file: 32_768 * MB,
  /** Bytes of a file that must be in memory whole: PDF, docx, xlsx, JSON, or a zip in a zip. */
  wholeFile: 400 * MB,
  /** Bytes of one line or row, in formats that are read by the line. */
  row: 128 * MB,
  /** How many times its packed size a file may grow, once it is past `harmless` bytes. */
  expansion: 500,
  harmless: 64 * MB,
  /** Archives within archives. */
  nesting: 4,
  /** Elements within elements, in XML and HTML. */
  markupDepth: 5_000,
  /** Bytes of one word. A longer run of letters is left out. */
  word: 200,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB).toLocaleString("en")} MB`;
}
