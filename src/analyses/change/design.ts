import { median } from "simple-statistics";
import type { Corpus } from "../../corpus/corpus";
import { facetOf, type Periods } from "../../corpus/periods";
import { partition, type Partition } from "../../corpus/text/partition";
import type { Scope } from "../../corpus/text/scope";
import type { Text } from "../../corpus/text/text";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import { authorsOf } from "./authors";
import { type Cell, type Comparison, OVER_TIME } from "./comparison";
import type { ChangeJobs } from "./jobs";
import { findRuns } from "./runs";

/**
 * The units that are permuted, with their cells as groups. A unit is a document or, where a file
 * holds a whole period, a run of that file.
 */
export interface Design {
  cells: Cell[];
  units: Partition;
  /** False if any file had to be cut into runs. */
  documentsKnown: boolean;
  /** By unit, where a facet tells: a number for its author, or -1. */
  authors?: Int32Array;
  /** Whether they are what is permuted. */
  byAuthor?: boolean;
}

/** A cell with fewer documents than this may be a file that joins many. */
const FEW_DOCUMENTS = 4;
/** A document with less of the text than this stays whole, even when it is alone in its cell. */
const LARGE_SHARE = 1 / 48;
/** Nor is any cut unless such files hold this much of the text: one or two are just long works. */
const JOINED_SHARE = 1 / 4;
/** In a corpus whose documents are known, only one this many times their usual length may join many. */
const LONG = 10;

export async function designFor(
  text: Text<ChangeJobs>,
  comparison: Comparison,
  scope?: Scope,
  task?: Task,
): Promise<Design> {
  const { corpus } = text;
  const { cells, cellOfDocument } = fillCells(corpus, text.within(scope), comparison);
  const total = cells.reduce((sum, cell) => sum + cell.tokens, 0);
  // A period with one or two speeches, in a corpus of speeches, joins nothing.
  const all = fillCells(corpus, text, OVER_TIME);
  const long =
    joinedFiles(corpus, all).length > 0 ? 0 : LONG * median([...corpus.documents.columns.tokens]);
  const joined = joinedFiles(corpus, { cells, cellOfDocument }, long);
  const cuts = await findRuns(text, joined, total, task);
  const units = partition(corpus, {
    group: (index) => cellOfDocument[index],
    cuts: (index) => cuts.get(index) ?? [],
  });
  const authors = authorsOf(corpus, units, comparison);
  const byAuthor = comparison.unit !== undefined;
  return { cells, units, documentsKnown: joined.length === 0, authors, byAuthor };
}

/** The documents, none shorter than `leastTokens`, that seem to be files which join many. */
function joinedFiles(
  { documents }: Corpus,
  { cells, cellOfDocument }: Cells,
  leastTokens = 0,
): number[] {
  const total = cells.reduce((sum, cell) => sum + cell.tokens, 0);
  const least = Math.max(leastTokens, total * LARGE_SHARE);
  const lone = documents.where(
    (index) =>
      cells[cellOfDocument[index]]?.documents < FEW_DOCUMENTS && documents.tokensOf(index) >= least,
  );
  const held = lone.reduce((sum, index) => sum + documents.tokensOf(index), 0);
  return held >= total * JOINED_SHARE ? lone : [];
}

interface Cells {
  cells: Cell[];
  cellOfDocument: Int32Array;
}

/** The cells that a comparison has, in order of time, and each document's cell or -1. */
function fillCells(
  { documents }: Corpus,
  { periods, periodOf }: Periods,
  comparison: Comparison,
): Cells {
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
    if (grouped && comparison.periods?.includes(cell.period) === false) return false;
    // A period with only one of the groups would let time pass for a difference between them.
    return !grouped || (cell.tokens > 0 && all[index ^ 1].tokens > 0);
  });
  if (cells.length < 2)
    throw new InputError(
      grouped
        ? `No ${comparison.periods ? "chosen " : ""}period has texts of both "${comparison.values[0]}" and "${comparison.values[1]}".`
        : "The test needs two different periods.",
    );
  const indices = new Map<Cell | undefined, number>(cells.map((cell, index) => [cell, index]));
  return { cells, cellOfDocument: Int32Array.from(places, (cell) => indices.get(cell) ?? -1) };
}
