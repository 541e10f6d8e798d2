import { Dictionary } from "../numeric/dictionary";
import type { CorpusDocument, DocumentDate } from "./corpus";
import { grown } from "./words/interner";

type Facets = CorpusDocument["facets"];

/** What a run of documents share, such as a table's rows. Each is named by the stem and its number. */
export interface Series {
  file: string;
  stem: string;
  /** Whether the numbers are those of a text's parts. */
  isSplit: boolean;
}

/** By document. `series`, `date` and `facets` are places in the lists. */
export interface Columns {
  series: Uint32Array;
  /** 0 if the stem is its whole name. */
  number: Uint32Array;
  date: Uint32Array;
  facets: Uint32Array;
  text: Float64Array;
  tokens: Uint32Array;
  unknown: Uint32Array;
  /** -1 if it has none. */
  family: Int32Array;
}

export interface Lists {
  series: Series[];
  date: DocumentDate[];
  facets: Facets[];
}

export function emptyColumns(length: number): Columns {
  const column = (): Uint32Array => new Uint32Array(length);
  return {
    ...{ series: column(), number: column(), date: column(), facets: column() },
    ...{ text: new Float64Array(length), tokens: column(), unknown: column() },
    family: new Int32Array(length),
  };
}

/** Columns or lists, each changed in the same way. */
export function eachOf<Table extends Columns | Lists>(
  table: Table,
  change: <Name extends keyof Table>(values: Table[Name], name: Name) => unknown,
): Table {
  const names = Object.keys(table) as (keyof Table)[];
  return Object.fromEntries(names.map((name) => [name, change(table[name], name)])) as never;
}

/**
 * A corpus's documents, in columns: an object for each of millions would take gigabytes. One is made
 * whenever it is asked for, so know a document by its number, and read the columns in a long loop.
 */
export class Documents {
  readonly length: number;

  constructor(
    readonly columns: Columns,
    readonly lists: Lists,
  ) {
    this.length = columns.text.length;
  }

  static of(documents: Iterable<CorpusDocument>): Documents {
    const writer = new DocumentWriter();
    let series: Series | undefined;
    for (const one of documents) {
      const { name, file } = one;
      const digits = String(one.part ?? /[1-9]\d{0,8}$/.exec(name)?.[0] ?? "");
      const [stem, isSplit] = [name.slice(0, name.length - digits.length), Boolean(one.part)];
      if (series?.stem !== stem || series.file !== file || series.isSplit !== isSplit)
        series = { file, stem, isSplit };
      const at = writer.add(series, Number(digits), one);
      writer.columns.tokens[at] = one.tokens;
      writer.columns.unknown[at] = one.unknown;
      writer.columns.family[at] = one.family ?? -1;
    }
    return writer.documents();
  }

  at(document: number): CorpusDocument {
    const { text, tokens, unknown, family, number } = this.columns;
    const { file, isSplit } = this.seriesOf(document);
    const one: CorpusDocument = {
      name: this.nameOf(document),
      file,
      text: text[document],
      date: this.dateOf(document),
      tokens: tokens[document],
      unknown: unknown[document],
      facets: this.facetsOf(document),
    };
    if (isSplit) one.part = number[document];
    if (family[document] >= 0) one.family = family[document];
    return one;
  }

  seriesOf(document: number): Series {
    return this.lists.series[this.columns.series[document]];
  }

  nameOf(document: number): string {
    return nameIn(this.seriesOf(document), this.columns.number[document]);
  }

  dateOf(document: number): DocumentDate {
    return this.lists.date[this.columns.date[document]];
  }

  facetsOf(document: number): Facets {
    return this.lists.facets[this.columns.facets[document]];
  }

  tokensOf(document: number): number {
    return this.columns.tokens[document];
  }

  *[Symbol.iterator](): Generator<CorpusDocument> {
    for (let document = 0; document < this.length; document++) yield this.at(document);
  }

  forEach(visit: (one: CorpusDocument, document: number) => void): void {
    for (let document = 0; document < this.length; document++) visit(this.at(document), document);
  }

  map<T>(valueOf: (one: CorpusDocument, document: number) => T): T[] {
    return Array.from({ length: this.length }, (_, document) =>
      valueOf(this.at(document), document),
    );
  }

  /** The same with other facets, which may follow only from a document's file and its own. */
  withFacets(facetsOf: (one: CorpusDocument) => Facets): Documents {
    const { series, facets } = this.columns;
    const list: Facets[] = [];
    const places = new Map<number, number>();
    const column = facets.map((own, at) => {
      if (series[at] !== series[at - 1]) places.clear();
      if (!places.has(own)) places.set(own, list.push(facetsOf(this.at(at))) - 1);
      return places.get(own)!;
    });
    return new Documents({ ...this.columns, facets: column }, { ...this.lists, facets: list });
  }

  /** The numbers of those that pass a test. */
  where(passes: (document: number) => boolean): number[] {
    const found: number[] = [];
    for (let document = 0; document < this.length; document++)
      if (passes(document)) found.push(document);
    return found;
  }
}

export function nameIn({ stem }: Series, number: number): string {
  return number ? stem + number : stem;
}

/** Each entry of its lists belongs to some document. */
export class DocumentWriter {
  length = 0;
  columns: Columns;
  private readonly series: Series[] = [];
  private readonly dates = new Dictionary<DocumentDate>();
  private readonly facets = new Dictionary<Facets>();

  /** It grows past the `expected` number of documents, but growing takes time. */
  constructor(expected = 0) {
    this.columns = emptyColumns(expected);
  }

  /** Gives the number of a document that has no tokens or family yet. */
  add(
    series: Series,
    number: number,
    { text, date, facets }: Pick<CorpusDocument, "text" | "date" | "facets">,
  ): number {
    const at = this.length++;
    if (at === this.columns.text.length)
      this.columns = eachOf(this.columns, (column) => grown(column, at + 1));
    if (series !== this.series.at(-1)) this.series.push(series);
    const { columns } = this;
    columns.series[at] = this.series.length - 1;
    columns.number[at] = number;
    columns.date[at] = this.dates.numberOf(date);
    columns.facets[at] = this.facets.numberOf(facets);
    columns.text[at] = text;
    columns.family[at] = -1;
    return at;
  }

  dateOf(document: number): DocumentDate {
    return this.dates.values[this.columns.date[document]];
  }

  facetsOf(document: number): Facets {
    return this.facets.values[this.columns.facets[document]];
  }

  /** Those so far. They share its memory. */
  documents(): Documents {
    return new Documents(
      eachOf(this.columns, (column) => column.subarray(0, this.length)),
      { series: this.series, date: this.dates.values, facets: this.facets.values },
    );
  }
}

/** Moves the documents that have tokens to the front, and gives them with the new number of each, or -1. */
export function withoutEmpty({ columns, lists, length }: Documents): [Documents, Int32Array] {
  const numbers = new Int32Array(length);
  let kept = 0;
  for (let at = 0; at < length; at++) numbers[at] = columns.tokens[at] > 0 ? kept++ : -1;
  if (kept === length) return [new Documents(columns, lists), numbers];
  const left = eachOf(columns, (column) => compact(column, numbers).subarray(0, kept));
  const used = eachOf(lists, (list, name) => {
    const [places, column] = [new Int32Array(list.length).fill(-1), left[name]];
    const values: unknown[] = [];
    for (let at = 0; at < kept; at++) {
      if (places[column[at]] < 0) places[column[at]] = values.push(list[column[at]]) - 1;
      column[at] = places[column[at]];
    }
    return values;
  });
  return [new Documents(left, used), numbers];
}

/** Moves each value to its document's new number. */
function compact<Column extends Columns[keyof Columns]>(
  column: Column,
  numbers: Int32Array,
): Column {
  for (let at = 0, end = 0; at < numbers.length; at = ++end) {
    while (end < numbers.length && numbers[end] >= 0) end++;
    if (end > at) column.copyWithin(numbers[at], at, end);
  }
  return column;
}
