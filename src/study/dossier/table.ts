import type { Cell } from "../../ports/csv";
import type { Table } from "./pin";

/** A document is for reading. Longer tables are for a CSV. */
export const PINNED_ROWS = { usual: 150, most: 2000 };

/** The header and first rows of a sheet, without the columns that are empty in them. */
export function tableOf([header, ...body]: Cell[][], most = PINNED_ROWS.usual): Table {
  const kept = body.slice(0, most);
  const isEmpty = (cell: Cell): boolean =>
    (cell ?? "") === "" || (typeof cell === "number" && !Number.isFinite(cell));
  const columns = [...header.keys()].filter(
    (at) => kept.length === 0 || kept.some((row) => !isEmpty(row[at])),
  );
  const rows = [header, ...kept].map((row) =>
    columns.map((at) => (isEmpty(row[at]) ? null : row[at]!)),
  );
  return { rows, total: body.length };
}
