// Earlier ways to store an index, which name each document in full.
import type { CorpusIndex } from "./corpus-index";
import type { Chunk, CorpusDocument, DocumentDate, TextSpan } from "./corpus";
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

/** Some documents and some spans, in the first studies of format 2. */
export interface NamedPage {
  /** After a space. */
  names: string;
  files: string[];
  dates: DocumentDate[];
  facets: CorpusDocument["facets"][];
  documents: Uint32Array;
  texts: Float64Array;
  spans: Uint32Array;
  offsets: Float64Array;
}

export function* documentsOn(pages: NamedPage[]): Generator<CorpusDocument> {
  for (const page of pages)
    for (let row = 0, named = 1; row < page.texts.length; row++) {
      const [letters, file, date, tokens, unknown, facets, part, family] = page.documents.subarray(
        row * 8,
      );
      yield {
        name: page.names.slice(named, (named += letters)),
        file: page.files[file],
        text: page.texts[row],
        date: page.dates[date],
        tokens,
        unknown,
        facets: page.facets[facets],
        part: part || undefined,
        family: family - 1,
      };
    }
}

export function* spansOn(pages: NamedPage[]): Generator<TextSpan> {
  for (const page of pages)
    for (const [row, offset] of page.offsets.entries()) {
      const [document, start, end, from, to] = page.spans.subarray(row * 5);
      yield { document, start, end, from, to, offset };
    }
}
