import { FirstByHash } from "../../numeric/dictionary";
import { InputError } from "../../ports/input-error";
import { release } from "../../ports/release";
import type { ReadingChoices } from "../choices";
import type { CorpusDocument, DocumentDate } from "../corpus";
import { type Documents, DocumentWriter, nameIn, type Series } from "../documents";
import { hashOfText, partName } from "../identity";
import { LIMITS } from "../limits";
import { Spans } from "../spans";
import { grown } from "../words/interner";
import { type Facets, partOf, type Piece, type SourceFile } from "./catalogue";
import { type DatedFile, dateFiles } from "./dates/date-files";
import type { FileReport } from "./report";
import { textsOf } from "./text-table";

/** Documents that have yet to be counted, and where their text lies. */
export interface Plan {
  documents: Documents;
  /** By document: the first with the same text, unless duplicates are kept. */
  twins: Int32Array;
  /** By block, in the order in which blocks are first used. They have no entries yet. */
  spans: Map<string, Spans>;
  reports: FileReport[];
}

/** By block and by a piece's start: its parts between blank lines, as the start, end and hash of each. */
export type Paragraphs = Map<string, Map<number, Float64Array>>;

/** A paragraph shorter than this, such as "Yes.", recurs without being a duplicate. */
const SHORTEST_DUPLICATE = 200;
const EXAMPLES = 20;

function newReport({ file, describes }: DatedFile): FileReport {
  const { path, format, choices, problem, table, notes } = file;
  return {
    path,
    format,
    choices,
    problem,
    table,
    notes,
    describes: file.descriptions && { files: describes, rows: file.descriptions.length },
    canReread: file.original !== undefined,
    documents: 0,
    tokens: 0,
    texts: 0,
    paragraphs: 0,
    undated: { count: 0, examples: [], candidates: [] },
    duplicates: { count: 0, examples: [] },
  };
}

function splitText(pieces: Piece[], paragraphs: Paragraphs): Piece[][] {
  const parts: Piece[][] = [];
  for (const piece of pieces) {
    const found = paragraphs.get(piece.block)!.get(piece.from)!;
    for (let at = 0; at < found.length; at += 3) {
      const continues = at === 0 && piece.continues && parts.length > 0;
      if (!continues) parts.push([]);
      const [from, to, hash] = found.subarray(at, at + 3);
      parts[parts.length - 1].push({
        block: piece.block,
        from,
        to,
        offset: piece.offset + from - piece.from,
        hash,
        paragraphs: 1,
        continues,
      });
    }
  }
  return parts;
}

export function reportDuplicate(
  { duplicates }: FileReport,
  describe: () => FileReport["duplicates"]["examples"][number],
): void {
  if (duplicates.count++ < EXAMPLES) duplicates.examples.push(describe());
}

type Details = Pick<CorpusDocument, "text" | "date" | "facets">;

function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Takes documents, but for the identical copies that no filter could tell from an earlier one. */
class Register {
  readonly writer: DocumentWriter;
  twins: Int32Array;
  readonly byHash?: FirstByHash;

  constructor(expected: number, keepDuplicates: boolean) {
    this.writer = new DocumentWriter(expected);
    this.twins = new Int32Array(expected);
    if (!keepDuplicates) this.byHash = new FirstByHash(expected);
  }

  /** Gives the document's number, or reports it as a copy and gives -1. */
  add(series: Series, number: number, one: Details, hash: number, report: FileReport): number {
    const { writer } = this;
    const first = this.byHash?.firstOf(hash, writer.length) ?? writer.length;
    if (first < writer.length) {
      const [date, facets] = [writer.dateOf(first), writer.facetsOf(first)];
      if (date.from === one.date.from && isSame(date, one.date) && isSame(facets, one.facets)) {
        reportDuplicate(report, () => ({
          name: nameIn(series, number),
          of: writer.documents().nameOf(first),
        }));
        return -1;
      }
    }
    this.twins = grown(this.twins, writer.length + 1);
    this.twins[writer.length] = first;
    return writer.add(series, number, one);
  }
}

/** Gathers spans by block. A block's come together, unless its files have been renamed. */
class SpansByBlock {
  private readonly all = new Map<string, Spans>();
  private block?: string;
  private readonly latest = new Spans();

  add(document: number, piece: Piece): void {
    if (piece.block !== this.block) this.gathered();
    this.block = piece.block;
    this.latest.add(document, piece);
  }

  gathered(): Map<string, Spans> {
    const { all, block, latest } = this;
    if (block) all.set(block, Spans.join([all.get(block) ?? new Spans(), latest]));
    latest.length = 0;
    return all;
  }
}

function widen(report: FileReport, date: DocumentDate, source: string): void {
  const known = report.date;
  report.dateSource ??= source;
  if (!known) report.date = date;
  else if (known.month || date.from < known.from || date.to > known.to)
    report.date = { from: Math.min(known.from, date.from), to: Math.max(known.to, date.to) };
}

/** Dates the files' texts and makes documents of them. Given paragraphs, it splits at blank lines. */
export function planDocuments(
  files: SourceFile[],
  choices: ReadingChoices,
  paragraphs?: Paragraphs,
): Plan {
  const reports: FileReport[] = [];
  const count = files.reduce((sum, { texts }) => sum + texts.length, 0);
  const wholes = new Register(count, choices.keepDuplicates);
  const planned = paragraphs ? new Register(count, choices.keepDuplicates) : wholes;
  const spans = new SpansByBlock();

  function place(document: number, pieces: Piece[]): void {
    if (document === LIMITS.documents)
      throw new InputError(
        `That would make more documents than the limit of ${LIMITS.documents.toLocaleString("en")}.`,
      );
    if (document >= 0) for (const piece of pieces) spans.add(document, piece);
  }

  function addParts(
    series: Series,
    number: number,
    whole: Details,
    parts: Piece[][],
    report: FileReport,
  ): void {
    const isSplit = parts.length > 1;
    if (isSplit)
      series = { file: series.file, stem: partName(nameIn(series, number), ""), isSplit };
    parts.forEach((pieces, index) => {
      const isShort = pieces.length === 1 && pieces[0].to - pieces[0].from < SHORTEST_DUPLICATE;
      // A short part is a copy only where its whole text is one.
      const hash = isShort && isSplit ? whole.text - index - 1 : hashOfText(pieces);
      place(planned.add(series, isSplit ? index + 1 : number, whole, hash, report), pieces);
    });
  }

  for (const dated of dateFiles(files, choices)) {
    const report = newReport(dated);
    reports.push(report);
    const { path: file, texts, choices: own } = dated.file;
    let lastPart: string | undefined;
    let series: Series = { file, stem: file, isSplit: false };
    const joined = new Map<Facets | undefined, Facets>();
    for (const facets of texts.facets) joined.set(facets, { ...facets, ...dated.facets });
    for (const text of own.replaced ? [] : textsOf(texts)) {
      const dating = dated.dateOf(text);
      const { date } = dating;
      if (!date) {
        const { undated } = report;
        if (undated.count++ < EXAMPLES)
          undated.examples.push({ part: partOf(text), reason: dating.reason });
        undated.candidates = dating.candidates ?? [];
        if (dating.isFar) undated.isFar = true;
        continue;
      }
      widen(report, date, dating.source);
      const { part, number = 0, pieces } = text;
      if (part !== lastPart) series = { ...series, stem: part ? `${file}, ${part}` : file };
      lastPart = part;
      const whole = { text: hashOfText(pieces), date, facets: joined.get(text.facets)! };
      const document = wholes.add(series, number, whole, whole.text, report);
      if (document < 0) continue;
      report.texts++;
      for (const piece of pieces) report.paragraphs += piece.paragraphs - Number(piece.continues);
      if (paragraphs) addParts(series, number, whole, splitText(pieces, paragraphs), report);
      else place(document, pieces);
    }
  }
  for (const { byHash } of [wholes, planned]) if (byHash) release(byHash.slots);
  const { writer, twins } = planned;
  return { documents: writer.documents(), twins, spans: spans.gathered(), reports };
}
