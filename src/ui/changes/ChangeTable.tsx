import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useMemo } from "react";
import type { ChangeList, ChangeRow, Comparison } from "../../study/api/changes";
import { ASIDE_LABELS, formatP, ROWS_WITH_NEIGHBOURS, sheetOf } from "../../study/api/changes";
import { useServices } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { type Column, DataTable } from "../kit/DataTable";
import { WordLink } from "../kit/WordLink";
import { Sparkline } from "./Sparkline";

const SORT = { sort: parseAsString, down: parseAsBoolean.withDefault(false) };

interface Props {
  model: string;
  comparison: Comparison;
  list: ChangeList;
  rows: ChangeRow[];
  /** Whether the rows are the most stable words. */
  stable: boolean;
  onOpen: (word: string) => void;
}

export function ChangeTable({ model, comparison, list, rows, stable, onOpen }: Props): ReactNode {
  const { changes } = useServices();
  const [{ sort, down }, setSort] = useQueryStates(SORT);
  const columns = useMemo(
    () => columnsFor({ model, comparison, list, stable, onOpen }),
    [model, comparison, list, stable, onOpen],
  );
  return (
    <div className="change-table">
      <DataTable
        label={stable ? "Stable words" : "Changes"}
        columns={columns}
        rows={rows}
        maxHeight="42rem"
        empty="No tested word passes these filters."
        sort={sort === null ? undefined : { column: sort, descending: down }}
        onSort={({ column, descending }) => void setSort({ sort: column, down: descending })}
        csv={async (sorted) => {
          const top = sorted.slice(0, ROWS_WITH_NEIGHBOURS).map(({ word }) => word);
          return sheetOf(
            list,
            comparison,
            sorted,
            await changes.neighbours(model, comparison, top),
          );
        }}
      />
    </div>
  );
}

function columnsFor(props: Omit<Props, "rows">): Column<ChangeRow>[] {
  const { comparison, list, stable, onOpen } = props;
  const figure = (
    title: string,
    key: "size" | "atMost" | "p" | "q",
    format = (value: number) => value.toFixed(2),
  ): Column<ChangeRow> => ({
    title,
    value: (row) => row[key],
    render: (row) => (
      <span className={row.finding === "none" ? "muted" : ""}>{format(row[key])}</span>
    ),
    numeric: true,
    width: 5.25,
  });
  const inGroup = (title: string, group: number): Column<ChangeRow> => ({
    title: `Uses: ${title}`,
    numeric: true,
    value: ({ usesByCell }) =>
      usesByCell.reduce(
        (sum, uses, cell) => sum + (list.cells[cell].group === group ? uses : 0),
        0,
      ),
  });
  const rank: Column<ChangeRow> = { title: "Rank", value: (row) => row.rank, width: 4.25 };
  return [
    ...(stable ? [] : [rank]),
    {
      title: "Word",
      value: (row) => row.word,
      render: (row) => <WordCell row={row} />,
      width: 9.5,
    },
    stable ? figure("At most", "atMost") : figure("Size", "size"),
    ...(comparison.kind === "groups" ? comparison.values.map(inGroup) : timeColumns(props)),
    figure("p", "p", formatP),
    figure("q", "q", formatP),
    {
      title: "Evidence",
      width: 5.5,
      render: ({ word }) => (
        <Button small aria-label={`Read the evidence on ${word}`} onPress={() => onOpen(word)}>
          Read
        </Button>
      ),
    },
  ];
}

function timeColumns({ model, comparison, list }: Omit<Props, "rows">): Column<ChangeRow>[] {
  const course: Column<ChangeRow>[] = [
    { title: "Course", width: 7, render: (row) => <Sparkline row={row} cells={list.cells} /> },
    {
      title: "Began",
      width: 6.5,
      sortBy: ({ finding, timing }) => (finding === "none" ? undefined : timing!.onsetCell),
      render: ({ finding, timing }) =>
        finding === "none" ? (
          <span className="muted small">no evidence of change</span>
        ) : (
          <>
            {timing!.onset}
            <div className="muted small">{timing!.shape}</div>
          </>
        ),
    },
  ];
  return [
    ...(list.cells.length > 2 ? course : []),
    {
      title: "Neighbours before and after",
      render: ({ word }) => <NeighbourCell {...{ model, comparison, word }} />,
    },
    { title: "Uses", value: (row) => row.uses, numeric: true, width: 5.25 },
  ];
}

function WordCell({ row }: { row: ChangeRow }): ReactNode {
  return (
    <>
      <WordLink word={row.word} />
      <div className="muted small">{row.asides.map((aside) => ASIDE_LABELS[aside]).join(", ")}</div>
    </>
  );
}

function NeighbourCell(props: { model: string; comparison: Comparison; word: string }): ReactNode {
  const { model, comparison, word } = props;
  const found = useResult([props], ({ changes }) => changes.neighbours(model, comparison, [word]));
  return (
    <div className="change-neighbours">
      {found.value?.[0].map((side, index) => (
        <div key={index} title={side?.words.join(", ")}>
          <span className="muted small">{side?.period ?? "too few uses"}</span>{" "}
          <bdi translate="no">{side?.words.join(", ")}</bdi>
        </div>
      ))}
    </div>
  );
}
