import { InputError } from "../../ports/input-error";

export const MAX_DIMENSIONS = 1024;

export interface TableLimits {
  /** Reading stops after this many words. */
  maxWords?: number;
  /** The most memory that the vectors may take. */
  bytes: number;
}

/** One file's vectors, gathered row by row. Its errors leave the file's name to the caller. */
export class VectorTable {
  readonly words: string[] = [];
  /** Rows left out, by cause. */
  readonly skipped = { repeated: 0, undecodable: 0 };
  private readonly seen = new Set<string>();
  private values = new Float32Array(0);

  constructor(
    readonly dimensions: number,
    private readonly limits: TableLimits,
  ) {
    if (dimensions < 2 || dimensions > MAX_DIMENSIONS)
      throw new InputError(
        `Its vectors have ${dimensions} dimensions, and Wordtide reads from 2 to ${MAX_DIMENSIONS}.`,
      );
  }

  get full(): boolean {
    return this.words.length === this.limits.maxWords;
  }

  get vectors(): Float32Array {
    return this.values.slice(0, this.words.length * this.dimensions);
  }

  /** Refuses a number of rows that would not fit, so a file that states it is refused unread. */
  expect(rows: number): void {
    const fitting = Math.floor(this.limits.bytes / (4 * this.dimensions));
    if (Math.min(rows, this.limits.maxWords ?? rows) > fitting)
      throw new InputError(
        `It has more words than fit in memory. Keep the first ${fitting} words a period, or fewer (--max-words).`,
      );
  }

  /** A row of zeros stands for an absent word. Of a repeated word the first row counts, as in gensim. */
  add(spelling: string, values: ArrayLike<number>): void {
    const { dimensions } = this;
    const start = this.words.length * dimensions;
    if (start + dimensions > this.values.length) {
      const grown = new Float32Array(2 * (start + dimensions));
      grown.set(this.values);
      this.values = grown;
    }
    const row = this.values.subarray(start, start + dimensions);
    row.set(values);
    if (!row.every(Number.isFinite))
      throw new InputError(`The vector of "${spelling}" holds something that is not a number.`);
    if (row.every((value) => value === 0)) return;

    const word = spelling.normalize();
    if (word.includes("\ufffd")) this.skipped.undecodable++;
    else if (this.seen.has(word)) this.skipped.repeated++;
    else {
      this.expect(this.words.length + 1);
      this.seen.add(word);
      this.words.push(word);
    }
  }
}
