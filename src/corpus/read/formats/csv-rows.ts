// Rows are parted here, since csv-parse takes longer than all the rest of reading a table. The tests hold
// the two to the same rows.
import { LIMITS, megabytes } from "../../limits";
import { FileError } from "../sources/problem";
import type { Row } from "./columns";

const [QUOTE, NEWLINE, RETURN] = [34, 10, 13];

/**
 * `loose` skips blanks before a cell, and takes a stray quotation mark as it stands. `strict` fails on
 * one, and `none` gives them no meaning.
 */
export type Quoting = "loose" | "strict" | "none";

export class QuoteError extends FileError {}

/** Parts a text that comes in pieces into rows of cells. */
export class RowSplitter {
  private rest = "";
  /** How long `rest` must grow before it is tried again, so that a long row is not read over and over. */
  private wanted = 0;
  private rows = 0;
  private readonly separator: number;

  constructor(
    separator: string,
    private readonly quoting: Quoting,
  ) {
    this.separator = separator.charCodeAt(0);
  }

  /** The rows that this piece completes. Without one, the text has ended. */
  take(piece?: string): Row[] {
    const isLast = piece === undefined;
    const text = (this.rest += piece ?? "");
    const rows: Row[] = [];
    if (text.length < this.wanted && !isLast) return rows;
    let start = 0;
    for (let row: Row = []; start < text.length; row = []) {
      const end = this.readRow(text, start, row, isLast);
      if (end < 0) break;
      if (row.length > 0) rows.push(row);
      this.rows++;
      start = end;
    }
    this.rest = text.slice(start);
    if (this.rest.length > LIMITS.row)
      throw new FileError(
        `Row ${this.rows + 1} is longer than the limit of ${megabytes(LIMITS.row)}. A quotation mark may not be closed.`,
      );
    this.wanted = Math.min(this.rest.length * 2, LIMITS.row);
    return rows;
  }

  /** Gives where the next row starts, or -1 if that depends on text still to come. */
  private readRow(text: string, at: number, row: Row, isLast: boolean): number {
    const { separator, quoting } = this;
    for (;;) {
      if (quoting === "loose") while (this.isBlank(text.charCodeAt(at))) at++;
      if (at === text.length && row.length === 0) return isLast ? at : -1;
      let quoted: string | undefined;
      if (quoting !== "none" && text.charCodeAt(at) === QUOTE) {
        let close = text.indexOf('"', at + 1);
        while (close >= 0 && text.charCodeAt(close + 1) === QUOTE)
          close = text.indexOf('"', close + 2);
        if (close < 0) return isLast ? this.fail("is never closed") : -1;
        quoted = text.slice(at + 1, close).replaceAll('""', '"');
        at = close + 1;
      }
      const start = at;
      let code = 0;
      while (at < text.length && (code = text.charCodeAt(at)) !== separator) {
        if (code === NEWLINE || code === RETURN) break;
        if (quoting === "strict" && (code === QUOTE || quoted !== undefined))
          this.fail("is out of place");
        at++;
      }
      if (!isLast && at >= text.length - Number(code === RETURN)) return -1;
      const plain = text.slice(start, at);
      row.push(quoted === undefined ? plain : plain ? `"${quoted}"${plain}` : quoted);
      if (at === text.length) return at;
      if (code === RETURN && text.charCodeAt(at + 1) === NEWLINE) at++;
      at++;
      if (code !== separator) return at;
    }
  }

  private isBlank(code: number): boolean {
    return (code === 32 || code === 9) && code !== this.separator;
  }

  private fail(fault: string): never {
    throw new QuoteError(`A quotation mark in row ${this.rows + 1} ${fault}.`);
  }
}
