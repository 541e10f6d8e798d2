import type { Period } from "../../corpus/periods";
import type { Aside } from "./asides";
import { sizeBand } from "./chance-bands";
import { clustersOf } from "./companions";
import type { Cell } from "./comparison";
import { type ChangeTable, hasChanged, totalUses } from "./table";

/** A change is among the largest if no more than this share of the tested words reach it. */
const LARGEST = 0.1;
/** Where few words changed at all, a slight change is still not a large one. */
const LEAST_LARGE_SIZE = 0.25;

export type Finding = "large" | "ordinary" | "none";

export interface ListedTiming {
  /** Labels of periods: the last before the change, its first, and that in which it was complete. */
  still: string;
  onset: string;
  arrival: string;
  /** The index of its first period among the cells. */
  onsetCell: number;
  /** Absent if only two periods are compared. */
  shape?: "sudden" | "gradual";
  /** By cell: how far along the change it lies, in hundredths of a size. Null where uses are few. */
  course: (number | null)[];
}

export interface ChangeRow {
  /** From 1, in the default order. */
  rank: number;
  word: string;
  finding: Finding;
  score: number;
  size: number;
  atMost: number;
  p: number;
  q: number;
  uses: number;
  usesByCell: number[];
  asides: Aside[];
  /** The best guess even where no change was found. Absent where groups are compared. */
  timing?: ListedTiming;
}

export interface ListedCell extends Cell {
  /** Of its period. */
  label: string;
}

/** A table as users read it. */
export interface ChangeList {
  cells: ListedCell[];
  documentsKnown: boolean;
  /** The sizes that chance gives, from rare words to common ones. */
  band: { uses: number; size: number }[];
  /** Sets of words that moved together, each with the label of the period around which they did. */
  clusters: { words: string[]; around?: string }[];
  /** In the table's order. */
  rows: ChangeRow[];
}

export function listingOf(table: ChangeTable, periods: Period[]): ChangeList {
  const cells = table.cells.map((cell) => ({ ...cell, label: periods[cell.period].label }));
  // By excess rather than score: a name may well be among the largest changes, and is told so.
  const excesses = Float64Array.from(table.words, ({ excess }) => excess).sort();
  const least = excesses[Math.floor((1 - LARGEST) * excesses.length)];
  const rows = table.words.map((change, index): ChangeRow => {
    const { word, score, size, atMost, p, q, asides, excess, timing } = change;
    const large = size >= LEAST_LARGE_SIZE && excess >= least;
    const shape = timing?.onset === timing?.arrival ? "sudden" : "gradual";
    return {
      ...{ rank: index + 1, word, score, size, atMost, p, q, asides },
      finding: !hasChanged(change) ? "none" : large ? "large" : "ordinary",
      uses: totalUses(change),
      usesByCell: change.uses,
      timing: timing && {
        still: cells[timing.still].label,
        onset: cells[timing.onset].label,
        arrival: cells[timing.arrival].label,
        onsetCell: timing.onset,
        shape: cells.length > 2 ? shape : undefined,
        course: timing.course,
      },
    };
  });
  const clusters = clustersOf(table).map((cluster) => ({
    words: cluster.map(({ word }) => word),
    around: cluster[0].timing && cells[cluster[0].timing.cut].label,
  }));
  return { cells, documentsKnown: table.documentsKnown, band: sizeBand(table), clusters, rows };
}
