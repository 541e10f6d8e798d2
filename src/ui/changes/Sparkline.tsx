import { group, line, scaleLinear } from "d3";
import type { ReactNode } from "react";
import type { ChangeRow, ListedCell } from "../../study/api/changes";

const [WIDTH, HEIGHT, MARGIN] = [88, 30, 3];
/** The least range of the scale, so that a still word's line is flat. */
const LEAST_RANGE = 60;

/** How far along its change a word lay in each period. The dot marks the onset. */
export function Sparkline({ row, cells }: { row: ChangeRow; cells: ListedCell[] }): ReactNode {
  const { course, onsetCell, onset, shape } = row.timing!;
  const points = course.flatMap((place, cell) => (place === null ? [] : [{ place, cell }]));
  const places = points.map(({ place }) => place);
  const [low, high] = [Math.min(...places), Math.max(...places)];
  const reach = Math.max(LEAST_RANGE, high - low) / 2;
  const x = scaleLinear([cells[0].year, cells.at(-1)!.year], [MARGIN, WIDTH - MARGIN]);
  const y = scaleLinear([-reach, reach], [HEIGHT - MARGIN, MARGIN]);
  const at = ({ place, cell }: (typeof points)[number]): [number, number] => [
    x(cells[cell].year),
    y(place - (low + high) / 2),
  ];
  // Across periods with too few uses the line is faint, or a step would look like a slope.
  const runs = [...group(points, ({ cell }, index) => cell - index).values()];
  const changed = row.finding !== "none";
  const start = changed && points.find(({ cell }) => cell === onsetCell);
  return (
    <svg
      className="sparkline"
      data-still={!changed || undefined}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={changed ? `A ${shape} change, from ${onset}` : "No clear course"}
    >
      <path className="sparkline-gaps" d={line()(points.map(at)) ?? undefined} />
      {runs.map((run) => (
        <path key={run[0].cell} d={line()(run.map(at)) ?? undefined} />
      ))}
      {start && <circle cx={at(start)[0]} cy={at(start)[1]} r={2.5} />}
    </svg>
  );
}
