import { type Chunk, type Corpus, readChunk } from "../../corpus/corpus";
import { facetOf, type Periods } from "../../corpus/periods";
import { InputError } from "../../ports/input-error";
import type { Store } from "../../ports/store";
import type { Cell, Comparison } from "./comparison";
import { findRuns } from "./runs";

/** A part of a chunk, `end` excluded, that belongs to one unit. */
export interface Stretch {
  unit: number;
  start: number;
  end: number;
}

/**
 * The units that are permuted, and the cell of each. A unit is a document or, where a file holds a
 * whole period, a run of that file.
 */
export interface Design {
  cells: Cell[];
  cellOf: Int32Array;
  /** The corpus's chunks, with stretches in place of spans. A unit's stretches follow one another. */
  chunks: (Chunk & { stretches: Stretch[] })[];
  /** False if any file had to be cut into runs. */
  documentsKnown: boolean;
}

/** A cell with fewer documents than this may be a file that joins many. */
const FEW_DOCUMENTS = 4;
/** A document with less of the text than this stays whole, even when it is alone in its cell. */
const LARGE_SHARE = 1 / 48;
/** Nor is any cut unless such files hold this much of the text: one or two are just long works. */
const JOINED_SHARE = 1 / 4;

export async function designFor(
  store: Store,
  corpus: Corpus,
  periods: Periods,
  comparison: Comparison,
): Promise<Design> {
  const { cells, cellOfDocument } = fillCells(corpus, periods, comparison);
  const total = cells.reduce((sum, cell) => sum + cell.tokens, 0);
  const lone = corpus.documents.flatMap(({ tokens }, document) => {
    const cell = cells[cellOfDocument[document]];
    return cell?.documents < FEW_DOCUMENTS && tokens >= total * LARGE_SHARE ? [document] : [];
  });
  const held = lone.reduce((sum, document) => sum + corpus.documents[document].tokens, 0);
  const joined = held >= total * JOINED_SHARE ? lone : [];
  const cuts = await findRuns(store, corpus, joined, total);
  return {
    cells,
    ...layUnits(corpus.chunks, cellOfDocument, cuts),
    documentsKnown: joined.length === 0,
  };
}

/** The cells that a comparison has, in order of time, and each document's cell or -1. */
function fillCells(
  { documents }: Corpus,
  { periods, periodOf }: Periods,
  comparison: Comparison,
): { cells: Cell[]; cellOfDocument: Int32Array } {
  const grouped = comparison.kind === "groups";
  const all: Cell[] = periods.flatMap(({ from, to }, period) => {
    const cell = { period, year: (from + to) / 2, documents: 0, tokens: 0 };
    return grouped ? [0, 1].map((group) => ({ ...cell, group })) : [cell];
  });
  const places = documents.map((text, index) => {
    const period = periodOf[index];
    const group = grouped ? comparison.values.indexOf(facetOf(text, comparison.facet)) : 0;
    if (period < 0 || group < 0) return undefined;
    const cell = all[grouped ? 2 * period + group : period];
    cell.documents++;
    cell.tokens += text.tokens;
    return cell;
  });
  const cells = all.filter((cell, index) => {
    if (comparison.kind === "periods") return comparison.periods.includes(cell.period);
    // A period with only one of the groups would let time pass for a difference between them.
    return !grouped || (cell.tokens > 0 && all[index ^ 1].tokens > 0);
  });
  if (cells.length < 2)
    throw new InputError(
      grouped
        ? `No period has texts of both "${comparison.values[0]}" and "${comparison.values[1]}".`
        : "The test needs two different periods.",
    );
  const indices = new Map<Cell | undefined, number>(cells.map((cell, index) => [cell, index]));
  return { cells, cellOfDocument: Int32Array.from(places, (cell) => indices.get(cell) ?? -1) };
}

function layUnits(
  chunks: Chunk[],
  cellOfDocument: Int32Array,
  cuts: Map<number, number[]>,
): Pick<Design, "cellOf" | "chunks"> {
  const cellOf: number[] = [];
  let current = -1;
  let offset = 0;
  let ahead: number[] = [];
  const laid = chunks.map((chunk) => {
    const stretches: Stretch[] = [];
    for (const { document, start, end } of chunk.spans) {
      if (cellOfDocument[document] < 0) continue;
      if (document !== current) {
        current = document;
        offset = 0;
        ahead = [...(cuts.get(document) ?? [])];
        cellOf.push(cellOfDocument[document]);
      }
      let from = start;
      while (ahead[0] < offset + end - start) {
        const cut = start + ahead.shift()! - offset;
        stretches.push({ unit: cellOf.length - 1, start: from, end: cut });
        cellOf.push(cellOfDocument[document]);
        from = cut;
      }
      stretches.push({ unit: cellOf.length - 1, start: from, end });
      offset += end - start;
    }
    return { ...chunk, spans: [], stretches };
  });
  return { cellOf: Int32Array.from(cellOf), chunks: laid };
}

/** Visits every stretch in order, holding one chunk at a time. */
export async function scan(
  store: Store,
  design: Design,
  visit: (tokens: Uint32Array, stretch: Stretch, chunk: number) => void,
): Promise<void> {
  for (const [index, chunk] of design.chunks.entries()) {
    if (chunk.stretches.length === 0) continue;
    const tokens = await readChunk(store, chunk);
    for (const stretch of chunk.stretches) visit(tokens, stretch, index);
  }
}
