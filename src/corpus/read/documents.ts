import { InputError } from "../../ports/input-error";
import type { ReadingChoices } from "../choices";
import type { CorpusDocument, DocumentDate } from "../corpus";
import { hashOfText, partName } from "../identity";
import type { Likeness } from "../duplicates/find";
import { LIMITS } from "../limits";
import type { Piece, SourceFile } from "./catalogue";
import { type DatedFile, dateFiles } from "./dates/date-files";
import type { FileReport } from "./report";

/** A document that has yet to be counted. */
export interface PlannedDocument extends CorpusDocument, Likeness {
  pieces: Piece[];
  report: FileReport;
}

/** The parts of a piece between its blank lines, as the start, end and hash of each. */
export type Paragraphs = Map<Piece, Float64Array>;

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

function splitText({ pieces }: PlannedDocument, paragraphs: Paragraphs): Piece[][] {
  const parts: Piece[][] = [];
  for (const piece of pieces) {
    const found = paragraphs.get(piece)!;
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

/** Drops the identical texts that no filter could tell from an earlier one. The others get their `hash`. */
function withoutDuplicates(documents: PlannedDocument[], shortest: number): PlannedDocument[] {
  const firsts = new Map<number, PlannedDocument>();
  const marksOf = ({ date, facets }: PlannedDocument): string => JSON.stringify([date, facets]);
  return documents.filter((planned) => {
    const { pieces } = planned;
    const isShort = pieces.length === 1 && pieces[0].to - pieces[0].from < shortest;
    // A short part is a copy only where its whole text is one.
    planned.hash = isShort && planned.part ? planned.text - planned.part : hashOfText(pieces);
    const first = firsts.get(planned.hash);
    if (!first) firsts.set(planned.hash, planned);
    if (!first || marksOf(first) !== marksOf(planned)) return true;
    reportDuplicate(planned.report, planned.name, first.name);
    return false;
  });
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
): { documents: PlannedDocument[]; reports: FileReport[] } {
  const reports: FileReport[] = [];
  let documents: PlannedDocument[] = [];
  for (const dated of dateFiles(files, choices)) {
    const report = newReport(dated);
    reports.push(report);
    const { path } = dated.file;
    for (const text of dated.file.choices.replaced ? [] : dated.file.texts) {
      const dating = dated.dateOf(text);
      if (!dating.date) {
        const { undated } = report;
        if (undated.count++ < EXAMPLES)
          undated.examples.push({ part: text.part, reason: dating.reason });
        undated.candidates = dating.candidates ?? [];
        if (dating.isFar) undated.isFar = true;
        continue;
      }
      widen(report, dating.date, dating.source);
      documents.push({
        name: text.part ? `${path}, ${text.part}` : path,
        file: path,
        text: hashOfText(text.pieces),
        date: dating.date,
        tokens: 0,
        unknown: 0,
        facets: text.facets ? { ...text.facets, ...dated.facets } : dated.facets,
        pieces: text.pieces,
        report,
      });
    }
  }
  if (!choices.keepDuplicates) documents = withoutDuplicates(documents, 0);
  for (const { pieces, report } of documents) {
    report.texts++;
    for (const piece of pieces) report.paragraphs += piece.paragraphs - Number(piece.continues);
  }
  if (paragraphs) {
    documents = documents.flatMap((whole) =>
      splitText(whole, paragraphs).map((pieces, index, parts) => ({
        ...whole,
        ...(parts.length > 1 && { name: partName(whole.name, index + 1), part: index + 1 }),
        pieces,
      })),
    );
    if (!choices.keepDuplicates) documents = withoutDuplicates(documents, SHORTEST_DUPLICATE);
  }
  if (documents.length > LIMITS.documents)
    throw new InputError(
      `That would make ${documents.length.toLocaleString("en")} documents, and the limit is ${LIMITS.documents.toLocaleString("en")}.`,
    );
  return { documents, reports };
}
