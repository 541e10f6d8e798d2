import type { CorpusIndex } from "./corpus-index";
import type { Chunk, CorpusDocument, TextSpan } from "./corpus";
import { Documents } from "./documents";
import { Spans } from "./spans";

/** With an object for each document and span. Format 1 stores it so, in one record. */
export interface ListedIndex extends Omit<CorpusIndex, "documents" | "chunks"> {
  documents: CorpusDocument[];
  chunks: (Omit<Chunk, "spans"> & { spans: TextSpan[] })[];
}

export function inColumns({ documents, chunks, ...index }: ListedIndex): CorpusIndex {
  return {
    ...index,
    documents: Documents.of(documents),
    chunks: chunks.map((chunk) => ({ ...chunk, spans: Spans.of(chunk.spans) })),
  };
}
