import type { ReactNode } from "react";
import type { ListedCell } from "../../study/api/changes";
import { formatCount } from "../kit/format";

interface Props {
  label: string;
  cells: ListedCell[];
  /** The two groups' names, where the cells have groups. */
  groups?: [string, string];
  /** What is counted, and its count in each cell. */
  counts: [name: string, byCell: number[]][];
}

/** Periods across, and a row for each count of each group. */
export function CellCounts({ label, cells, groups, counts }: Props): ReactNode {
  const ofGroup = <T,>(values: T[], group: number): T[] =>
    values.filter((_, cell) => (cells[cell].group ?? 0) === group);
  return (
    <div className="table-frame cell-counts" role="group" aria-label={label} tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            <th scope="col">Period</th>
            {ofGroup(cells, 0).map((cell) => (
              <th key={cell.label} scope="col" className="numeric">
                {cell.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(groups ?? [undefined]).flatMap((name, group) =>
            counts.map(([counted, byCell]) => (
              <tr key={`${group} ${counted}`}>
                <th scope="row">{name === undefined ? counted : `${name}: ${counted}`}</th>
                {ofGroup(byCell, group).map((count, period) => (
                  <td key={period} className="numeric">
                    {formatCount(count)}
                  </td>
                ))}
              </tr>
            )),
          )}
        </tbody>
      </table>
    </div>
  );
}
