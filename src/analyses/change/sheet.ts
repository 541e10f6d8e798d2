import type { Cell as SheetCell } from "../../ports/csv";
import type { Comparison } from "./comparison";
import type { ChangeList, ChangeRow } from "./listing";
import type { NeighboursAround } from "./neighbours";

/** Finding a word's neighbours searches two whole periods, so a saved list has them for its top. */
export const ROWS_WITH_NEIGHBOURS = 300;

/** The rows for a spreadsheet, header first. `neighbours` may stop short of them. */
export function sheetOf(
  { cells }: ChangeList,
  comparison: Comparison,
  rows: readonly ChangeRow[],
  neighbours: NeighboursAround[],
): SheetCell[][] {
  const cellNames = cells.map(({ label, group }) =>
    comparison.kind === "groups" ? `${label} ${comparison.values[group!]}` : label,
  );
  const short = (value: number): number => Number(value.toPrecision(4));
  return [
    [
      ..."word score p q onset size at_most finding shape arrival notes before after uses".split(
        " ",
      ),
      ...cellNames.map((name) => `uses ${name}`),
    ],
    ...rows.map(({ timing, ...row }, index) => [
      row.word,
      ...[row.score, row.p, row.q].map(short),
      timing?.onset,
      ...[row.size, row.atMost].map(short),
      row.finding,
      timing?.shape,
      timing?.arrival,
      row.asides.join(" "),
      ...[0, 1].map((side) => neighbours[index]?.[side]?.words.join(" ")),
      row.uses,
      ...row.usesByCell,
    ]),
  ];
}
