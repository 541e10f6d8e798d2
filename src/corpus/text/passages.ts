import { keyOf } from "../../ports/keys";
import { getRecord, type Store } from "../../ports/store";
import { type Corpus, type TextSpan } from "../corpus";
import { LEMMA_MARK, stringOf } from "../words/characters";
import { WordReader } from "../words/word-reader";

/** An entry of a chunk, by the chunk's index in the corpus and the entry's in the chunk. */
export interface Place {
  chunk: number;
  position: number;
}

/** The source's own text around one word. */
export interface Passage {
  document: number;
  before: string;
  match: string;
  after: string;
  /** Whether the document goes on beyond what is given. */
  moreBefore: boolean;
  moreAfter: boolean;
}

/** A span's text, and where each of its entries starts and ends in it. */
interface SpanText {
  text: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
}

const LEMMAS = new RegExp(`${LEMMA_MARK}\\S*(?: (?=[,.;:!?]))?`, "g");

/** Stored text as its source had it, without the lemmas. */
export function sourceText(text: Uint8Array, start: number, end: number): string {
  return stringOf(text, start, end).replace(LEMMAS, "");
}

const readers = new WeakMap<Corpus, WordReader>();

class PassageReader {
  private readonly spans = new Map<TextSpan, SpanText>();
  private block: { key: string; text: Uint8Array } | undefined;

  constructor(
    private readonly store: Store,
    private readonly corpus: Corpus,
    private readonly reader: WordReader,
  ) {}

  async passage({ chunk, position }: Place, context: number): Promise<Passage> {
    const span = this.corpus.chunks[chunk].spans.find(
      ({ start, end }) => start <= position && position < end,
    );
    if (!span) throw new Error(`No document holds entry ${position} of chunk ${chunk}.`);
    const entry = position - span.start;
    const { text, starts, ends } = await this.read(chunk, span);
    const [before, moreBefore] = await this.before(chunk, span, entry, context);
    const [after, moreAfter] = await this.after(chunk, span, entry, context);
    const match = sourceText(text, starts[entry], ends[entry]);
    return { document: span.document, before, match, after, moreBefore, moreAfter };
  }

  /** The text of so many words before an entry, which may be one past the span's last. */
  private async before(
    chunk: number,
    span: TextSpan,
    entry: number,
    words: number,
  ): Promise<[string, boolean]> {
    const { text, starts } = await this.read(chunk, span);
    const end = starts[entry] ?? text.length;
    if (words < entry) return [sourceText(text, starts[entry - words] ?? end, end), true];
    const previous = this.corpus.chunks[chunk - 1]?.spans.at(-1);
    if (previous?.document !== span.document) return [sourceText(text, 0, end), false];
    const [earlier, more] = await this.before(
      chunk - 1,
      previous,
      previous.end - previous.start,
      words - entry,
    );
    return [`${earlier} ${sourceText(text, 0, end)}`, more];
  }

  /** The text of so many words after an entry, which may be one before the span's first. */
  private async after(
    chunk: number,
    span: TextSpan,
    entry: number,
    words: number,
  ): Promise<[string, boolean]> {
    const { text, ends } = await this.read(chunk, span);
    const start = ends[entry] ?? 0;
    const left = ends.length - 1 - entry;
    if (words < left) return [sourceText(text, start, ends[entry + words] ?? start), true];
    const next = this.corpus.chunks[chunk + 1]?.spans[0];
    if (next?.document !== span.document) return [sourceText(text, start, text.length), false];
    const [later, more] = await this.after(chunk + 1, next, -1, words - left);
    return [`${sourceText(text, start, text.length)} ${later}`, more];
  }

  private async read(chunk: number, span: TextSpan): Promise<SpanText> {
    const known = this.spans.get(span);
    if (known) return known;
    const key = this.corpus.chunks[chunk].block;
    if (this.block?.key !== key) this.block = { key, text: await this.store.get(key) };
    const text = this.block.text.subarray(span.from, span.to);
    const { starts, ends } = this.reader.read(text);
    const read = { text, starts: starts.slice(), ends: ends.slice() };
    if (this.spans.size >= 4) this.spans.delete(this.spans.keys().next().value!);
    this.spans.set(span, read);
    return read;
  }
}

/** The passages at these places, in their order, with up to `context` words on either side. */
export async function passagesAt(
  store: Store,
  corpus: Corpus,
  places: Place[],
  context = 25,
): Promise<Passage[]> {
  if (!readers.has(corpus)) {
    const labels = await getRecord<string[]>(store, keyOf("labels", corpus.id));
    readers.set(corpus, new WordReader({ choices: corpus.choices, labels }));
  }
  const reader = new PassageReader(store, corpus, readers.get(corpus)!);
  const order = places
    .map((place, index) => ({ ...place, index }))
    .sort((a, b) => a.chunk - b.chunk || a.position - b.position);
  const passages = new Array<Passage>(places.length);
  for (const place of order) passages[place.index] = await reader.passage(place, context);
  return passages;
}
