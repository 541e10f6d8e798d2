import { rounded } from "../../numeric/statistics/significance";
import type { Cell } from "../../ports/csv";

export const SPLITS = ["frequency", "neighbours", "collocates", "senses"] as const;
export type SplitView = (typeof SPLITS)[number];

/** One group's part of a word view, in a period in which it has texts. */
export interface SplitRow {
  group: string;
  period: number;
  uses: number;
  tokens: number;
  /** Its neighbours with their cosines, collocates with log-Dice, or senses with their shares. */
  items: { name: string; value: number; low?: number; high?: number }[];
}

const COLUMNS = {
  neighbours: ["word", "similarity"],
  collocates: ["word", "log_dice"],
  senses: ["sense", "share", "low", "high"],
};

export function perMillion({ uses, tokens }: SplitRow): number {
  return (1e6 * uses) / tokens;
}

export function splitSheet(view: SplitView, rows: SplitRow[], labels: string[]): Cell[][] {
  const lead = ({ group, period, uses }: SplitRow): Cell[] => [group, labels[period], uses];
  const header = ["group", "period", "uses"];
  if (view === "frequency")
    return [
      [...header, "words", "per_million"],
      ...rows.map((row) => [...lead(row), row.tokens, rounded(perMillion(row))]),
    ];
  const columns = COLUMNS[view];
  return [
    [...header, ...columns],
    ...rows.flatMap((row) =>
      row.items.map(({ name, value, low, high }) => [
        ...lead(row),
        ...[name, ...[value, low, high].map(rounded)].slice(0, columns.length),
      ]),
    ),
  ];
}
