import type { FileChoices } from "../../choices";
import type { SourceFile, TextDetails } from "../catalogue";
import type { Chunks } from "../sources/chunks";

export interface Source {
  path: string;
  choices: FileChoices;
  /** Its bytes, to be read once. */
  chunks: Chunks;
  /** How its text begins, decoded loosely: for telling its layout, never for its words. */
  opening: string;
  /** Forgets the texts written so far, and gives the bytes again. */
  restart(): Chunks;
  /** Its bytes again, for a look ahead. */
  reopen(): Chunks;
  /** The `matchKey` of the name of each file that a metadata table might describe. */
  fileNames: Set<string>;
  /** The `stemsOf` those files' paths. */
  fileStems: Set<string>;
}

export interface TextSink {
  /** Adds to the current text. Bytes are UTF-8. Either way it must be `storable`. */
  write(text: string | Uint8Array): Promise<void>;
  /** Ends the current text. One with nothing in it is not kept. */
  end(details?: TextDetails): Promise<void>;
  /** Whole texts, which is far quicker for short ones than to write and end each. */
  add(texts: (TextDetails & { text: string })[]): Promise<void>;
}

/** What a reader learns of a file, beside its texts. */
export type Findings = Partial<
  Pick<
    SourceFile,
    "format" | "notes" | "table" | "descriptions" | "datedBy" | "serial" | "hasLemmas" | "problem"
  >
>;

export type FormatReader = (source: Source, sink: TextSink) => Promise<Findings>;
