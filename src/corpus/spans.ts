import type { TextSpan } from "./corpus";
import { grown } from "./words/interner";

export const SPAN_FIELDS = 7;
const [DOCUMENT, START, END, FROM, TO, OFFSET, OFFSET_HIGH] = [0, 1, 2, 3, 4, 5, 6];

/** A chunk's spans in order, as rows of numbers. */
export class Spans {
  length: number;

  constructor(private numbers: Uint32Array = new Uint32Array(0)) {
    this.length = numbers.length / SPAN_FIELDS;
  }

  static of(all: Iterable<TextSpan>): Spans {
    const spans = new Spans();
    for (const span of all) spans.place(spans.add(span.document, span), span.start, span.end);
    return spans;
  }

  /** In no more room than they need. */
  static join(all: Spans[]): Spans {
    const numbers = new Uint32Array(all.reduce((sum, { length }) => sum + length, 0) * SPAN_FIELDS);
    all.reduce((at, { rows }) => (numbers.set(rows, at), at + rows.length), 0);
    return new Spans(numbers);
  }

  get rows(): Uint32Array {
    return this.numbers.subarray(0, this.length * SPAN_FIELDS);
  }

  document(span: number): number {
    return this.numbers[span * SPAN_FIELDS + DOCUMENT];
  }

  start(span: number): number {
    return this.numbers[span * SPAN_FIELDS + START];
  }

  end(span: number): number {
    return this.numbers[span * SPAN_FIELDS + END];
  }

  offset(span: number): number {
    const row = span * SPAN_FIELDS;
    return this.numbers[row + OFFSET] + this.numbers[row + OFFSET_HIGH] * 2 ** 32;
  }

  at(span: number): TextSpan {
    return {
      document: this.document(span),
      start: this.start(span),
      end: this.end(span),
      from: this.numbers[span * SPAN_FIELDS + FROM],
      to: this.numbers[span * SPAN_FIELDS + TO],
      offset: this.offset(span),
    };
  }

  *[Symbol.iterator](): Generator<TextSpan> {
    for (let span = 0; span < this.length; span++) yield this.at(span);
  }

  /** Each span's first byte in the block, and the one past its last. */
  ranges(): Uint32Array {
    const ranges = new Uint32Array(this.length * 2);
    for (let span = 0; span < this.length; span++) {
      ranges[span * 2] = this.numbers[span * SPAN_FIELDS + FROM];
      ranges[span * 2 + 1] = this.numbers[span * SPAN_FIELDS + TO];
    }
    return ranges;
  }

  // The rest is for a corpus that is being built.

  /** Gives the place of a span that has no entries yet. */
  add(document: number, { from, to, offset }: Pick<TextSpan, "from" | "to" | "offset">): number {
    const row = this.length * SPAN_FIELDS;
    const numbers = (this.numbers = grown(this.numbers, row + SPAN_FIELDS));
    numbers[row + DOCUMENT] = document;
    numbers[row + FROM] = from;
    numbers[row + TO] = to;
    numbers[row + OFFSET] = offset;
    numbers[row + OFFSET_HIGH] = offset / 2 ** 32;
    return this.length++;
  }

  place(span: number, start: number, end: number): void {
    this.numbers[span * SPAN_FIELDS + START] = start;
    this.numbers[span * SPAN_FIELDS + END] = end;
  }

  /** Gives the documents their new numbers. Spans go that have no entries, or whose number is -1. */
  renumber(documents: Int32Array): void {
    const { numbers, length } = this;
    this.length = 0;
    for (let span = 0; span < length; span++) {
      const document = documents[this.document(span)];
      if (document < 0 || this.end(span) === this.start(span)) continue;
      const row = this.length++ * SPAN_FIELDS;
      if (this.length <= span)
        for (let field = 0; field < SPAN_FIELDS; field++)
          numbers[row + field] = numbers[span * SPAN_FIELDS + field];
      numbers[row + DOCUMENT] = document;
    }
  }
}
