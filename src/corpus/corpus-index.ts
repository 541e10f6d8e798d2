import { Dictionary } from "../numeric/dictionary";
import { small } from "../numeric/indices";
import { keyOf } from "../ports/keys";
import { getRecord, putRecord, type Store } from "../ports/store";
import type { Chunk, Corpus, CorpusDocument, DocumentDate, TextSpan } from "./corpus";
import { withWords } from "./words/word-ids";

/** A corpus with its words in one string, which is far faster to store than a million. No word holds white space. */
export interface CorpusIndex extends Omit<Corpus, "words"> {
  /** A word a line. */
  words: string;
}

/** The stored index. Its documents and spans lie in pages, so that no part grows with their number. */
interface Head extends Omit<CorpusIndex, "documents" | "chunks"> {
  chunks: (Omit<Chunk, "spans"> & { spans: number })[];
  pages: number;
}

const PAGE_ROWS = 1 << 16;

/** Some documents and some spans, by column. */
interface Page {
  /** After a space, so that no decoder takes their start for a byte order mark. */
  names: string;
  files: string[];
  dates: DocumentDate[];
  facets: CorpusDocument["facets"][];
  /** `DOCUMENT` numbers each. */
  documents: Uint32Array;
  texts: Float64Array;
  /** `SPAN` numbers each. */
  spans: Uint32Array;
  offsets: Float64Array;
}

const [DOCUMENT, SPAN] = [8, 5];

function pageOf(documents: CorpusDocument[], spans: TextSpan[]): Page {
  const files = new Dictionary<string>();
  const dates = new Dictionary<DocumentDate>();
  const facets = new Dictionary<CorpusDocument["facets"]>();
  const page = {
    names: ` ${documents.map(({ name }) => name).join("")}`,
    documents: new Uint32Array(documents.length * DOCUMENT),
    texts: new Float64Array(documents.length),
    spans: new Uint32Array(spans.length * SPAN),
    offsets: new Float64Array(spans.length),
  };
  documents.forEach((one, row) => {
    const [into, at] = [page.documents, row * DOCUMENT];
    into[at] = one.name.length;
    into[at + 1] = files.numberOf(one.file);
    into[at + 2] = dates.numberOf(one.date);
    into[at + 3] = one.tokens;
    into[at + 4] = one.unknown;
    into[at + 5] = facets.numberOf(one.facets);
    into[at + 6] = one.part ?? 0;
    into[at + 7] = (one.family ?? -1) + 1;
    page.texts[row] = one.text;
  });
  spans.forEach((span, row) => {
    const [into, at] = [page.spans, row * SPAN];
    into[at] = span.document;
    into[at + 1] = span.start;
    into[at + 2] = span.end;
    into[at + 3] = span.from;
    into[at + 4] = span.to;
    page.offsets[row] = span.offset;
  });
  return { ...page, files: files.values, dates: dates.values, facets: facets.values };
}

function readPage(page: Page, documents: CorpusDocument[], spans: TextSpan[]): void {
  for (let row = 0, at = 0, named = 1; row < page.texts.length; row++, at += DOCUMENT) {
    const from = page.documents;
    const one: CorpusDocument = {
      name: page.names.slice(named, (named += from[at])),
      file: page.files[from[at + 1]],
      text: page.texts[row],
      date: page.dates[from[at + 2]],
      tokens: from[at + 3],
      unknown: from[at + 4],
      facets: page.facets[from[at + 5]],
    };
    if (from[at + 6]) one.part = from[at + 6];
    if (from[at + 7]) one.family = from[at + 7] - 1;
    documents.push(one);
  }
  for (let row = 0, at = 0, from = page.spans; row < page.offsets.length; row++, at += SPAN)
    spans.push({
      document: from[at],
      start: from[at + 1],
      end: from[at + 2],
      from: from[at + 3],
      to: from[at + 4],
      offset: small(page.offsets[row]),
    });
}

/** The records that an index is stored as, by key. The head is the last. */
export function* recordsOf({ documents, ...index }: CorpusIndex): Generator<[string, Head | Page]> {
  const spans: TextSpan[] = [];
  for (const chunk of index.chunks) for (const span of chunk.spans) spans.push(span);
  const pages = Math.ceil(Math.max(documents.length, spans.length) / PAGE_ROWS);
  for (let page = 0; page < pages; page++) {
    const rows = [page * PAGE_ROWS, (page + 1) * PAGE_ROWS];
    yield [
      keyOf("documents", index.id, page),
      pageOf(documents.slice(...rows), spans.slice(...rows)),
    ];
  }
  const chunks = index.chunks.map((chunk) => ({ ...chunk, spans: chunk.spans.length }));
  yield [keyOf("index", index.id), { ...index, chunks, pages }];
}

export async function saveIndex(store: Store, index: CorpusIndex): Promise<void> {
  for (const [key, record] of recordsOf(index)) await putRecord(store, key, record);
}

export async function loadIndex(store: Store, id: string): Promise<CorpusIndex> {
  const stored = await getRecord<Head | CorpusIndex>(store, keyOf("index", id));
  // Format 1 has it all in one record.
  if (!("pages" in stored)) return stored;
  const { pages, ...head } = stored;
  const documents: CorpusDocument[] = [];
  const spans: TextSpan[] = [];
  for (let page = 0; page < pages; page++)
    readPage(await getRecord<Page>(store, keyOf("documents", id, page)), documents, spans);
  let at = 0;
  const chunks = head.chunks.map((chunk) => ({
    ...chunk,
    spans: spans.slice(at, (at += chunk.spans)),
  }));
  return { ...head, documents, chunks };
}

export function openIndex(index: CorpusIndex): Corpus {
  return withWords(index, index.words);
}
