import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import type { Cell } from "../../study/api/calls";
import { CsvButton } from "./CsvButton";
import { plural } from "./format";

export interface Column<Row> {
  /** Also the header in the CSV, and the column's name in `sort`. */
  title: string;
  /** What is sorted and saved. Without it the column is neither. */
  value?: (row: Row) => Cell;
  /** What is sorted, where that is not the value. */
  sortBy?: (row: Row) => Cell;
  /** What is shown, where that is not the value. */
  render?: (row: Row) => ReactNode;
  /** Sets it to the right, and sorts it from the largest first. */
  numeric?: boolean;
  /** In rem. Columns without one share what is left. */
  width?: number;
}

export interface Sort {
  column: string;
  descending: boolean;
}

interface Props<Row> {
  label: string;
  /** Keep them from render to render where there are many rows: a change sorts again. */
  columns: Column<Row>[];
  rows: readonly Row[];
  /** Without its extension. The label, if absent. */
  fileName?: string;
  /** Replaces the CSV that the columns would give. It gets the rows as they are sorted. */
  csv?: (rows: readonly Row[]) => Cell[][] | Promise<Cell[][]>;
  /** With `onSort`, lets the caller keep the order, as in the address. */
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  maxHeight?: string;
  empty?: string;
}

const FLEXIBLE_REM = 9;
const collator = new Intl.Collator(undefined, { numeric: true });

function sortRows<Row>(rows: readonly Row[], key: (row: Row) => Cell, descending: boolean): Row[] {
  const isMissing = (cell: Cell): boolean =>
    cell === null || cell === undefined || Number.isNaN(cell);
  const compare = (a: Cell, b: Cell): number => {
    if (isMissing(a) || isMissing(b)) return Number(isMissing(a)) - Number(isMissing(b));
    const order = typeof a === "string" ? collator.compare(a, String(b)) : Number(a) - Number(b);
    return descending ? -order : order;
  };
  return rows
    .map((row) => ({ row, cell: key(row) }))
    .sort((a, b) => compare(a.cell, b.cell))
    .map(({ row }) => row);
}

function show(cell: Cell): ReactNode {
  return typeof cell === "number" ? cell.toLocaleString("en", { useGrouping: "min2" }) : cell;
}

/** A table of any length that sorts and saves. Only the rows in view are drawn. */
export function DataTable<Row>(props: Props<Row>): ReactNode {
  const { label, columns, fileName = label, maxHeight = "34rem" } = props;
  const [ownSort, setOwnSort] = useState(props.sort);
  const sort = props.onSort ? props.sort : ownSort;
  const sorted = columns.find(({ title }) => title === sort?.column);
  const key = sorted?.sortBy ?? sorted?.value;
  const descending = sort?.descending ?? false;
  const rows = useMemo(
    () => (key ? sortRows(props.rows, key, descending) : props.rows),
    [props.rows, key, descending],
  );

  const frame = useRef<HTMLDivElement>(null);
  const virtualiser = useVirtualizer({
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => 38,
    overscan: 12,
    useFlushSync: false,
  });
  const visible = virtualiser.getVirtualItems();
  const above = visible[0]?.start ?? 0;
  const below = virtualiser.getTotalSize() - (visible.at(-1)?.end ?? 0);

  function sortBy(column: Column<Row>): void {
    const next = column === sorted ? !descending : Boolean(column.numeric);
    (props.onSort ?? setOwnSort)({ column: column.title, descending: next });
    frame.current!.scrollTop = 0;
  }

  function csv(): Cell[][] | Promise<Cell[][]> {
    if (props.csv) return props.csv(rows);
    const saved = columns.filter(({ value }) => value);
    return [
      saved.map(({ title }) => title),
      ...rows.map((row) => saved.map(({ value }) => value!(row))),
    ];
  }

  /** A reader gets the table as it was seen, where a script gets the CSV's columns. */
  function pinned(): ReturnType<typeof csv> {
    if (columns.some(({ value }) => !value)) return csv();
    const seen = (row: Row, { value, render }: Column<Row>): Cell => {
      const shown = render?.(row);
      return typeof shown === "string" ? shown : value!(row);
    };
    return [
      columns.map(({ title }) => title),
      ...rows.map((row) => columns.map((column) => seen(row, column))),
    ];
  }

  const Arrow = descending ? ArrowDown : ArrowUp;
  const minWidth = `${columns.reduce((sum, { width }) => sum + (width ?? FLEXIBLE_REM), 0)}rem`;
  return (
    <div className="stack data-table">
      <div
        ref={frame}
        className="table-frame"
        style={{ maxHeight }}
        role="group"
        aria-label={label}
        tabIndex={0}
      >
        <table
          className="table"
          style={{ minWidth }}
          aria-label={label}
          aria-rowcount={rows.length + 1}
        >
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((column) => (
                <th
                  key={column.title}
                  scope="col"
                  className={column.numeric ? "numeric" : undefined}
                  style={{ width: column.width && `${column.width}rem` }}
                  aria-sort={
                    column !== sorted ? undefined : descending ? "descending" : "ascending"
                  }
                >
                  {(column.sortBy ?? column.value) ? (
                    <button type="button" className="sort-button" onClick={() => sortBy(column)}>
                      {column.title}
                      {column === sorted && <Arrow size={13} aria-hidden />}
                    </button>
                  ) : (
                    column.title
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {above > 0 && <tr aria-hidden style={{ height: above }} />}
            {visible.map(({ index }) => (
              <tr
                key={index}
                ref={virtualiser.measureElement}
                data-index={index}
                aria-rowindex={index + 2}
              >
                {columns.map(({ title, numeric, render, value }) => (
                  <td key={title} className={numeric ? "numeric" : undefined}>
                    {render ? render(rows[index]) : show(value?.(rows[index]))}
                  </td>
                ))}
              </tr>
            ))}
            {below > 0 && <tr aria-hidden style={{ height: below }} />}
            {rows.length === 0 && (
              <tr>
                <td className="muted" colSpan={columns.length}>
                  {props.empty ?? "There is nothing to list."}
                </td>
              </tr>
            )}
          </tbody>
        </table>
      </div>
      <div className="row">
        <span className="muted small">{plural(rows.length, "row")}</span>
        <CsvButton label={label} fileName={fileName} rows={csv} pinned={pinned} />
      </div>
    </div>
  );
}
