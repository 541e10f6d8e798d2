import { FirstByHash } from "../../numeric/dictionary";
import { InputError } from "../../ports/input-error";
import type { ReadingChoices } from "../choices";
import type { CorpusDocument, DocumentDate, TextSpan } from "../corpus";
import { hashOfText, partName } from "../identity";
import { LIMITS } from "../limits";
import { type Facets, partOf, type Piece, type SourceFile } from "./catalogue";
import { type DatedFile, dateFiles } from "./dates/date-files";
import type { FileReport } from "./report";
import { textsOf } from "./text-table";

/** Documents that have yet to be counted, and where their text lies. */
export interface Plan {
  documents: CorpusDocument[];
  /** By document: what its identical copies share. */
  hashes: number[];
  /** By block, in the order in which blocks are first used. Their `start` and `end` are still 0. */
  spans: Map<string, TextSpan[]>;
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
  report: FileReport,
  name: string,
  of: string,
  isNear = false,
): void {
  const { duplicates } = report;
  if (duplicates.count++ < EXAMPLES)
    duplicates.examples.push({ name, of, ...(isNear && { isNear }) });
}

/** Tells the identical texts that no filter could tell from an earlier one, and reports them. */
function duplicateFinder(
  expected?: number,
): (one: CorpusDocument, hash: number, report: FileReport) => boolean {
  const byHash = new FirstByHash(expected);
  const firsts: CorpusDocument[] = [];
  const isSame = (a: unknown, b: unknown): boolean =>
    a === b || JSON.stringify(a) === JSON.stringify(b);
  return (one, hash, report) => {
    const first = firsts[byHash.firstOf(hash, firsts.length)];
    if (!first) firsts.push(one);
    if (first?.date.from !== one.date.from) return false;
    if (!isSame(first.date, one.date) || !isSame(first.facets, one.facets)) return false;
    reportDuplicate(report, one.name, first.name);
    return true;
  };
}

function widen(report: FileReport, date: DocumentDate, source: string): void {
  const known = report.date;
  report.date = known
    ? { from: Math.min(known.from, date.from), to: Math.max(known.to, date.to) }
    : date;
  report.dateSource ??= source;
}

/** Dates the files' texts and makes documents of them. Given paragraphs, it splits at blank lines. */
export function planDocuments(
  files: SourceFile[],
  choices: ReadingChoices,
  paragraphs?: Paragraphs,
): Plan {
  const plan: Plan = { documents: [], hashes: [], spans: new Map(), reports: [] };
  const count = files.reduce((sum, { texts }) => sum + texts.length, 0);
  const [isCopiedText, isCopiedPart] = [duplicateFinder(count), duplicateFinder()];

  function add(one: CorpusDocument, hash: number, pieces: Piece[]): void {
    const document = plan.documents.push(one) - 1;
    if (document === LIMITS.documents)
      throw new InputError(
        `That would make more documents than the limit of ${LIMITS.documents.toLocaleString("en")}.`,
      );
    plan.hashes.push(hash);
    for (const { block, from, to, offset } of pieces) {
      const span = { document, start: 0, end: 0, from, to, offset };
      if (!plan.spans.get(block)?.push(span)) plan.spans.set(block, [span]);
    }
  }

  function addParts(whole: CorpusDocument, parts: Piece[][], report: FileReport): void {
    parts.forEach((pieces, index) => {
      const part = index + 1;
      const one = parts.length > 1 ? { ...whole, name: partName(whole.name, part), part } : whole;
      const isShort = pieces.length === 1 && pieces[0].to - pieces[0].from < SHORTEST_DUPLICATE;
      // A short part is a copy only where its whole text is one.
      const hash = isShort && one.part ? one.text - one.part : hashOfText(pieces);
      if (choices.keepDuplicates || !isCopiedPart(one, hash, report)) add(one, hash, pieces);
    });
  }

  for (const dated of dateFiles(files, choices)) {
    const report = newReport(dated);
    plan.reports.push(report);
    const { path: file, texts, choices: own } = dated.file;
    let last: { part?: string; stem: string } = { stem: file };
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
      const { part, number, pieces } = text;
      if (part !== last.part) last = { part, stem: part ? `${file}, ${part}` : file };
      const [name, facets] = [number ? last.stem + number : last.stem, joined.get(text.facets)!];
      const whole = { name, file, text: hashOfText(pieces), date, tokens: 0, unknown: 0, facets };
      if (!choices.keepDuplicates && isCopiedText(whole, whole.text, report)) continue;
      report.texts++;
      for (const piece of pieces) report.paragraphs += piece.paragraphs - Number(piece.continues);
      if (paragraphs) addParts(whole, splitText(pieces, paragraphs), report);
      else add(whole, whole.text, pieces);
    }
  }
  return plan;
}
