import { LRUCache } from "lru-cache";
import { firstIndex } from "../../numeric/indices";
import { getRecord, type Store } from "../../ports/store";
import type { Corpus, TextSpan } from "../corpus";
import { sourceText } from "../words/characters";
import { boundariesOf, type Layout } from "../words/layout";
import { addressOfId, idOfAddress, spanAt } from "./addresses";
import { packUse, Uses } from "./uses";

/** The source's own text around one use. */
export interface Passage {
  /** Finds the use again after splitting, regrouping or respelling, and in any copy of the study. */
  id: string;
  document: number;
  before: string;
  match: string;
  after: string;
  /** Whether the document goes on beyond what is given. */
  moreBefore: boolean;
  moreAfter: boolean;
}

/** A chunk's text, and where each of its entries starts and ends in it. */
interface Page {
  text: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
}

/** A span, with its chunk's place in the corpus. */
interface Located extends TextSpan {
  chunk: number;
}

const KEPT_PAGES = 8;

function characters(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

/** Takes uses back to the texts that they came from. */
export class PassageReader {
  private readonly pages = new LRUCache<number, Page>({
    max: KEPT_PAGES,
    ignoreFetchAbort: true,
    fetchMethod: async (chunk) => {
      const { block, layout } = this.corpus.chunks[chunk];
      const read = [this.store.get(block), getRecord<Layout>(this.store, layout)] as const;
      const [text, codes] = await Promise.all(read);
      return { text, ...boundariesOf(codes) };
    },
  });
  /** By chunk: the characters of its last span's document, up to its end. */
  private readonly lengths = new Map<number, number>();

  constructor(
    private readonly store: Store,
    private readonly corpus: Corpus,
  ) {}

  /** In the uses' order, with up to `context` words on either side. */
  passages(uses: Uses, context: number): Promise<Passage[]> {
    return this.each(uses, async (use, span, { text, starts, ends }) => {
      const first = uses.position(use);
      const last = first + uses.words(use) - 1;
      const [before, moreBefore] = await this.before(span, first, context);
      const [after, moreAfter] = await this.after(span, last, context);
      const hash = this.corpus.documents.columns.text[span.document];
      return {
        id: idOfAddress({
          text: hash,
          offset: span.offset + starts[first] - span.from,
          words: uses.words(use),
        }),
        ...{ document: span.document, before, after, moreBefore, moreAfter },
        match: sourceText(text, starts[first], ends[last]),
      };
    });
  }

  /** By use: how many characters of its document stand before it. */
  offsets(uses: Uses): Promise<number[]> {
    let known = { chunk: -1, from: 0, byte: 0, offset: 0 };
    return this.each(uses, async (use, span, { text, starts }) => {
      const { chunk, from } = span;
      if (known.chunk !== chunk || known.from !== from)
        known = { chunk, from, byte: from, offset: await this.offsetOf(span) };
      const byte = starts[uses.position(use)];
      known.offset += characters(sourceText(text, known.byte, byte));
      known.byte = byte;
      return known.offset;
    });
  }

  /** The use that a passage's id names. Empty if the corpus lacks that text. */
  async locate(id: string): Promise<Uses> {
    const { text: hash, offset, words } = addressOfId(id);
    const { chunks, documents } = this.corpus;
    for (const [chunk, { spans }] of chunks.entries())
      for (const span of spans) {
        const byte = span.from + offset - span.offset;
        if (
          documents.columns.text[span.document] !== hash ||
          !(byte >= span.from && byte < span.to)
        )
          continue;
        const { ends } = await this.page(chunk);
        const ahead = firstIndex(span.end - span.start - 1, (at) => ends[span.start + at] > byte);
        const position = span.start + ahead;
        const length = Math.min(words || 1, span.end - position, 255);
        const use = packUse({ chunk, position }, length, span.document, [span.start, span.end]);
        return new Uses(Uint32Array.from(use));
      }
    return new Uses(new Uint32Array(0));
  }

  /** Goes through the uses in the order of the text, so that each block is read once. */
  private async each<T>(
    uses: Uses,
    read: (use: number, span: Located, page: Page) => Promise<T>,
  ): Promise<T[]> {
    const results = new Array<T>(uses.length);
    const order = uses
      .indices()
      .sort((a, b) => uses.chunk(a) - uses.chunk(b) || uses.position(a) - uses.position(b));
    for (const use of order) {
      const chunk = uses.chunk(use);
      const span = spanAt(this.corpus, chunk, uses.position(use));
      results[use] = await read(use, { ...span, chunk }, await this.page(chunk));
    }
    return results;
  }

  private page(chunk: number): Promise<Page> {
    return this.pages.forceFetch(chunk);
  }

  /** The span in the chunk before or after, if the document goes on there. */
  private beside(span: Located, step: -1 | 1): TextSpan | undefined {
    const spans = this.corpus.chunks[span.chunk + step]?.spans;
    const other = spans?.at(step < 0 ? spans.length - 1 : 0);
    return other?.document === span.document ? other : undefined;
  }

  /** The white space that was trimmed between spans takes a byte a character. */
  private async offsetOf(span: Located): Promise<number> {
    const previous = this.beside(span, -1);
    if (!previous) return this.corpus.documents.at(span.document).part ? 0 : span.offset;
    const chunk = span.chunk - 1;
    if (!this.lengths.has(chunk)) {
      const own = sourceText((await this.page(chunk)).text, previous.from, previous.to);
      this.lengths.set(chunk, (await this.offsetOf({ ...previous, chunk })) + characters(own));
    }
    const trimmed = span.offset - previous.offset - (previous.to - previous.from);
    return this.lengths.get(chunk)! + trimmed;
  }

  /** The text of so many words before an entry, which may be one past the span's last. */
  private async before(span: Located, entry: number, words: number): Promise<[string, boolean]> {
    const { text, starts } = await this.page(span.chunk);
    const startOf = (at: number): number => (at < span.end ? starts[at] : span.to);
    if (entry - words > span.start)
      return [sourceText(text, startOf(entry - words), startOf(entry)), true];
    const own = sourceText(text, span.from, startOf(entry));
    const previous = this.beside(span, -1);
    if (!previous) return [own, false];
    const left = words - (entry - span.start);
    const [more, goesOn] = await this.before(
      { ...previous, chunk: span.chunk - 1 },
      previous.end,
      left,
    );
    return [`${more} ${own}`, goesOn];
  }

  /** The text of so many words after an entry, which may be one before the span's first. */
  private async after(span: Located, entry: number, words: number): Promise<[string, boolean]> {
    const { text, ends } = await this.page(span.chunk);
    const endOf = (at: number): number => (at < span.start ? span.from : ends[at]);
    if (entry + words < span.end - 1)
      return [sourceText(text, endOf(entry), endOf(entry + words)), true];
    const own = sourceText(text, endOf(entry), span.to);
    const next = this.beside(span, 1);
    if (!next) return [own, false];
    const left = words - (span.end - 1 - entry);
    const [more, goesOn] = await this.after(
      { ...next, chunk: span.chunk + 1 },
      next.start - 1,
      left,
    );
    return [`${own} ${more}`, goesOn];
  }
}
