import type { Cell as SheetCell } from "../../ports/csv";
import type { Comparison } from "./comparison";
import type { ChangeList, ChangeRow } from "./listing";
import type { MarkOf } from "./marks";
import type { NeighboursAround } from "./neighbours";
import { evidenceOf } from "./wording";

/** Finding a word's neighbours searches two whole periods, so a saved list has them for its top. */
export const ROWS_WITH_NEIGHBOURS = 300;

const FIRST_COLUMNS =
  "word score p q onset size at_most finding shape arrival notes before after uses".split(" ");
// These follow the cells' columns, so that a script which counts columns finds those where it did.
const LAST_COLUMNS = "kind evidence at_least usual phrase phrase_before phrase_after mark".split(
  " ",
);
const CLOSE_COLUMNS =
  "measure close_size close_at_least close_at_most close_likeness close_uses".split(" ");

/** The rows for a spreadsheet, header first. `neighbours` may stop short of them. */
export function sheetOf(
  { cells, encoder }: ChangeList,
  comparison: Comparison,
  rows: readonly ChangeRow[],
  neighbours: NeighboursAround[],
  markOf: MarkOf,
): SheetCell[][] {
  const cellNames = cells.map(({ label, group }) =>
    comparison.kind === "groups" ? `${label} ${comparison.values[group!]}` : label,
  );
  const short = (value: number): number => Number(value.toPrecision(4));
  const isRead = encoder !== undefined || rows.some(({ close }) => close);
  const closeCells = ({ close }: Pick<ChangeRow, "close">): SheetCell[] => [
    close?.encoder ?? "corpus",
    ...[close?.size, close?.atLeast, close?.atMost, close?.likeness].map((x) => x && short(x)),
    close && close.uses[0] + close.uses[1],
  ];
  return [
    [
      ...FIRST_COLUMNS,
      ...cellNames.map((name) => `uses ${name}`),
      ...LAST_COLUMNS,
      ...(isRead ? CLOSE_COLUMNS : []),
    ],
    ...rows.map(({ timing, ...row }, index) => [
      row.word,
      ...[row.score, row.p, row.q].map(short),
      timing?.onset,
      ...[row.size, row.atMost].map(short),
      row.finding,
      timing?.shape,
      timing?.arrival,
      row.notes.join(" "),
      ...[0, 1].map((side) => neighbours[index]?.[side]?.words.join(" ")),
      row.uses,
      ...row.usesByCell,
      row.kind,
      evidenceOf(row, comparison).join(" "),
      row.kind && short(row.atLeast),
      row.usual && short(row.usual.middle),
      row.phrases?.[0]?.words.join(" "),
      ...[0, 1].map((side) => row.phrases?.[0] && short(row.phrases[0].shares[side])),
      markOf(row),
      ...(isRead ? closeCells(row) : []),
    ]),
  ];
}
