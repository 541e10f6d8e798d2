import type { Period } from "../../corpus/periods";
import { totalUses } from "./census";
import type { CloseMeasure } from "./close-measure";
import { clustersOf } from "./companions";
import type { Cell } from "./comparison";
import type { ChangeTable, WordChange } from "./table";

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

export interface ChangeRow extends Omit<WordChange, "uses" | "units" | "timing" | "direction"> {
  /** From 1, in the default order. */
  rank: number;
  uses: number;
  usesByCell: number[];
  /** The documents, or runs of a file, that use it. */
  unitsByCell: number[];
  /** The best guess even where no change was found. Absent where groups are compared. */
  timing?: ListedTiming;
  /** Present if an encoder has read it. Its score and kind then rest on this. */
  close?: CloseMeasure & { encoder: string };
}

export interface ListedCell extends Cell {
  /** Of its period. */
  label: string;
}

/** A table as users read it. */
export interface ChangeList {
  cells: ListedCell[];
  documentsKnown: boolean;
  /** False for the results of version 1, whose sizes are on another scale and which have no kinds. */
  hasKinds: boolean;
  /** From rare words to common ones: the size that nine in ten stay under. */
  band: { uses: number; size: number }[];
  /** Sets of words that moved together, each with the label of the period around which they did. */
  clusters: { words: string[]; around?: string }[];
  /** In the table's order. */
  rows: ChangeRow[];
  /** The encoder that has read some of the rows. */
  encoder?: string;
}

export function labelled(cells: Cell[], periods: Period[]): ListedCell[] {
  return cells.map((cell) => ({ ...cell, label: periods[cell.period].label }));
}

export function rowOf(change: WordChange, rank: number, cells: ListedCell[]): ChangeRow {
  const { uses, units, timing, direction, ...shown } = change;
  void direction;
  const shape = timing?.onset === timing?.arrival ? "sudden" : "gradual";
  return {
    ...shown,
    rank,
    uses: totalUses(change),
    usesByCell: uses,
    unitsByCell: units,
    timing: timing && {
      still: cells[timing.still].label,
      onset: cells[timing.onset].label,
      arrival: cells[timing.arrival].label,
      onsetCell: timing.onset,
      shape: cells.length > 2 ? shape : undefined,
      course: timing.course,
    },
  };
}

export function listingOf(table: ChangeTable, periods: Period[]): ChangeList {
  const { documentsKnown, scale } = table;
  const cells = labelled(table.cells, periods);
  const rows = table.words.map((change, index) => rowOf(change, index + 1, cells));
  const clusters = clustersOf(table).map((cluster) => ({
    words: cluster.map(({ word }) => word),
    around: cluster[0].timing && cells[cluster[0].timing.cut].label,
  }));
  const band = (scale?.peers ?? []).map(({ uses, high }) => ({ uses, size: high }));
  const most = rows.reduce((most, { uses }) => Math.max(most, uses), 0);
  if (band.length > 0) band.push({ ...band.at(-1)!, uses: most });
  return { cells, documentsKnown, hasKinds: Boolean(scale), band, clusters, rows };
}
