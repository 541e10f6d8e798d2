import { range } from "../numeric/indices";
import { keyOf } from "../ports/keys";
import { onLanes, type Pool } from "../ports/pool";
import { getRecord, putRecord, type Store } from "../ports/store";
import type { Chunk, Corpus } from "./corpus";
import { type Columns, Documents, eachOf, emptyColumns, type Lists } from "./documents";
import type { CorpusJobs } from "./jobs";
import { inColumns, type ListedIndex } from "./listed-index";
import { SPAN_FIELDS, Spans } from "./spans";
import { withWords } from "./words/word-ids";

/** A corpus with its words in one string, which is far faster to store than a million. No word holds white space. */
export interface CorpusIndex extends Omit<Corpus, "words"> {
  /** A word a line. */
  words: string;
}

/** The stored index. Its documents and spans lie in pages, so that no part grows with their number. */
interface Head extends Omit<CorpusIndex, "documents" | "chunks"> {
  documents: number;
  chunks: (Omit<Chunk, "spans"> & { spans: number })[];
  pages: number;
}

const PAGE_ROWS = 1 << 16;

/** The same stretch of every column and list, and the spans of some whole chunks. */
interface Page {
  columns: Columns;
  lists: Lists;
  spans: Uint32Array;
}

/** The records that an index is stored as, by key. The head is the last. */
export function* recordsOf({ documents, ...index }: CorpusIndex): Generator<[string, Head | Page]> {
  let pages = 0;
  for (let chunk = 0; pages * PAGE_ROWS < documents.length || chunk < index.chunks.length;) {
    const [from, to] = [pages * PAGE_ROWS, (pages + 1) * PAGE_ROWS];
    const some: Spans[] = [];
    for (let rows = 0; rows < PAGE_ROWS && chunk < index.chunks.length; rows += some.at(-1)!.length)
      some.push(index.chunks[chunk++].spans);
    const page = {
      columns: eachOf(documents.columns, (column) => column.slice(from, to)),
      lists: eachOf(documents.lists, (list) => list.slice(from, to)),
      spans: Spans.join(some).rows,
    };
    yield [keyOf("documents", index.id, pages++), page];
  }
  const chunks = index.chunks.map((chunk) => ({ ...chunk, spans: chunk.spans.length }));
  yield [keyOf("index", index.id), { ...index, documents: documents.length, chunks, pages }];
}

export async function saveIndex(store: Store, index: CorpusIndex): Promise<void> {
  for (const [key, record] of recordsOf(index)) await putRecord(store, key, record);
}

/** The same, but workers pack the parts. The index is whole only once it settles. */
export async function saveOnPool(pool: Pool<CorpusJobs>, index: CorpusIndex): Promise<void> {
  const records = recordsOf(index);
  await onLanes(Math.min(pool.size, index.chunks.length, 2), async (worker) => {
    for (const [key, record] of records) await pool.lane(worker).putRecord(key, record);
  });
}

/** Cuts rows of spans into chunks, for as long as they last. */
function addChunks(chunks: Chunk[], head: Head, rows: Uint32Array): void {
  for (let at = 0; at < rows.length;) {
    const chunk = head.chunks[chunks.length];
    const spans = new Spans(rows.subarray(at, (at += chunk.spans * SPAN_FIELDS)));
    chunks.push({ ...chunk, spans });
  }
}

export async function loadIndex(store: Store, id: string): Promise<CorpusIndex> {
  const head = await getRecord<Head | ListedIndex>(store, keyOf("index", id));
  if (!("pages" in head)) return inColumns(head);
  const { pages, ...rest } = head;
  const keys = range(0, pages).map((page) => keyOf("documents", id, page));
  const chunks: Chunk[] = [];
  const columns = emptyColumns(head.documents);
  const lists: Lists[] = [];
  for (const [number, key] of keys.entries()) {
    const page = await getRecord<Page>(store, key);
    if (page.columns.text.length > 0)
      eachOf(columns, (column, name) => column.set(page.columns[name], number * PAGE_ROWS));
    lists.push(page.lists);
    addChunks(chunks, head, page.spans);
  }
  const joined = eachOf<Lists>({ series: [], date: [], facets: [] }, (_, name) =>
    lists.flatMap((some): unknown[] => some[name]),
  );
  return { ...rest, documents: new Documents(columns, joined), chunks };
}

export function openIndex(index: CorpusIndex): Corpus {
  return withWords(index, index.words);
}
