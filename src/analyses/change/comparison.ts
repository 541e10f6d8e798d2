/** What is compared: all periods in their order, two of them, or two groups within periods. */
export type Comparison = (
  | { kind: "time" }
  | { kind: "periods"; periods: [number, number] }
  | { kind: "groups"; facet: string; values: [string, string]; periods?: number[] }
) & {
  /** A facet that names authors, who are then permuted in place of documents. */
  unit?: string;
};

export const OVER_TIME: Comparison = { kind: "time" };

/** The texts of one period or, where groups are compared, of one group in one period. */
export interface Cell {
  period: number;
  /** 0 or 1. Absent unless groups are compared. */
  group?: number;
  /** The period's middle. */
  year: number;
  documents: number;
  tokens: number;
}

/** A word is tested only with so many uses, and with so many documents on each side of some cut. */
export const LEAST_USES = { inAll: 40, aSide: 10 };
export const LEAST_DOCUMENTS = 3;

/** A word counts as changed when its q is at most this. */
export const FALSE_DISCOVERY_RATE = 0.05;
