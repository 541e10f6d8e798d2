import { Dictionary } from "../../numeric/dictionary";
import { small } from "../../numeric/indices";
import { grown } from "../words/interner";
import type { Facets, Piece, SourceText, TextDetails } from "./catalogue";

/**
 * A file's texts in columns, with a row for each piece. As objects, those of a table of a million rows
 * would take seconds to send or store, and ten times the memory.
 */
export interface TextTable {
  /** The number of texts. */
  length: number;
  /** `FIELDS` numbers a row, most of them places in the lists below. */
  rows: ArrayLike<number>;
  /** Each piece's offset and hash. */
  wide: ArrayLike<number>;
  blocks: string[];
  parts: (string | undefined)[];
  dates: (string | undefined)[];
  facets: (Facets | undefined)[];
}

const FIELDS = 9;
const [BLOCK, FROM, TO, PARAGRAPHS, FLAGS, PART, NUMBER, DATE, FACETS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];
const [OPENS_TEXT, CONTINUES, MAY_BE_LATER] = [1, 2, 4];

function keyOfFacets(facets?: Facets): string | undefined {
  let key = "";
  for (const name in facets) key += `${name}\0${facets[name]}\0`;
  return facets && key;
}

/** A typed array is slow to send or store where it is short, as for each of many small files. */
function firstOf(numbers: Uint32Array | Float64Array, length: number): ArrayLike<number> {
  if (length > 100) return numbers.slice(0, length);
  const plain: number[] = [];
  for (let at = 0; at < length; at++) plain.push(numbers[at]);
  return plain;
}

export class TextTableWriter {
  private length = 0;
  private count = 0;
  private rows = new Uint32Array(FIELDS);
  private wide = new Float64Array(2);
  private readonly blocks = new Dictionary<string>();
  private readonly parts = new Dictionary<string | undefined>();
  private readonly dates = new Dictionary<string | undefined>();
  private readonly facets = new Dictionary(keyOfFacets);

  /** A text of no pieces is not kept. */
  add(pieces: Piece[], { part, number = 0, date, mayBeLater, facets }: TextDetails = {}): void {
    if (pieces.length === 0) return;
    const rows = (this.rows = grown(this.rows, (this.count + pieces.length) * FIELDS));
    const wide = (this.wide = grown(this.wide, (this.count + pieces.length) * 2));
    const first = this.count * FIELDS;
    for (const { block, from, to, offset, hash, paragraphs, continues } of pieces) {
      wide[this.count * 2] = offset;
      wide[this.count * 2 + 1] = hash;
      const at = this.count++ * FIELDS;
      rows[at + BLOCK] = this.blocks.numberOf(block);
      rows[at + FROM] = from;
      rows[at + TO] = to;
      rows[at + PARAGRAPHS] = paragraphs;
      rows[at + FLAGS] = continues ? CONTINUES : 0;
    }
    rows[first + FLAGS] |= OPENS_TEXT | (mayBeLater ? MAY_BE_LATER : 0);
    rows[first + PART] = this.parts.numberOf(part);
    rows[first + NUMBER] = number;
    rows[first + DATE] = this.dates.numberOf(date);
    rows[first + FACETS] = this.facets.numberOf(facets);
    this.length++;
  }

  table(): TextTable {
    return {
      length: this.length,
      rows: firstOf(this.rows, this.count * FIELDS),
      wide: firstOf(this.wide, this.count * 2),
      blocks: this.blocks.values,
      parts: this.parts.values,
      dates: this.dates.values,
      facets: this.facets.values,
    };
  }
}

export function tableOf(texts: SourceText[]): TextTable {
  const writer = new TextTableWriter();
  for (const text of texts) writer.add(text.pieces, text);
  return writer.table();
}

/** The texts in order. Each is made as it is wanted. */
export function* textsOf(table: TextTable): Generator<SourceText, undefined> {
  const { rows, wide, blocks } = table;
  const pieceAt = (row: number): Piece => ({
    block: blocks[rows[row * FIELDS + BLOCK]],
    from: rows[row * FIELDS + FROM],
    to: rows[row * FIELDS + TO],
    offset: small(wide[row * 2]),
    hash: wide[row * 2 + 1],
    paragraphs: rows[row * FIELDS + PARAGRAPHS],
    continues: (rows[row * FIELDS + FLAGS] & CONTINUES) !== 0,
  });
  for (let row = 0, count = wide.length / 2; row < count;) {
    const first = row * FIELDS;
    const pieces = [pieceAt(row++)];
    while (row < count && !(rows[row * FIELDS + FLAGS] & OPENS_TEXT)) pieces.push(pieceAt(row++));
    yield {
      part: table.parts[rows[first + PART]],
      number: rows[first + NUMBER] || undefined,
      date: table.dates[rows[first + DATE]],
      mayBeLater: (rows[first + FLAGS] & MAY_BE_LATER) !== 0,
      facets: table.facets[rows[first + FACETS]],
      pieces,
    };
  }
}
