import type { ScaleLinear } from "d3";
import type { ReactNode } from "react";
import { yearLabel } from "../../study/api/corpus";

export type Scale = ScaleLinear<number, number>;

export function YearAxis({ x, y }: { x: Scale; y: number }): ReactNode {
  const [left, right] = x.range();
  return (
    <g transform={`translate(0 ${y})`} className="epoch-axis" aria-hidden>
      <path d={`M${left} 0H${right}`} />
      {x
        .ticks((right - left) / 80)
        .filter(Number.isInteger)
        .map((year) => (
          <g key={year} transform={`translate(${x(year)} 0)`}>
            <path d="M0 0v4" />
            <text y={17} textAnchor="middle">
              {yearLabel(year)}
            </text>
          </g>
        ))}
    </g>
  );
}

export function PercentGrid({ x, y }: { x: Scale; y: Scale }): ReactNode {
  const [left, right] = x.range();
  const format = y.tickFormat(4, "~f");
  return (
    <g className="epoch-grid" aria-hidden>
      {y.ticks(4).map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <path d={`M${left} 0H${right}`} />
          <text x={left - 6} dy="0.32em" textAnchor="end">
            {format(value)}%
          </text>
        </g>
      ))}
    </g>
  );
}
