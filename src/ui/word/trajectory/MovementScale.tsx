import { max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import type { Path } from "../../../study/api/words";

import { useSubject } from "../subject";
import { pathColour } from "./PathMarks";
import { comparisonOf, spanOf } from "./story";
import { fontOf, useMeasure } from "./type";

const FACE = { family: "sans", size: 12, weight: 400 } as const;
const ROW = 19;

/** Each term's whole move as a bar, over that of a typical word as frequent. For vectors without texts. */
export function MovementScale({ paths, width }: { paths: Path[]; width: number }): ReactNode {
  const { periods } = useSubject();
  const measure = useMeasure();
  const moved = paths.flatMap(({ label, movement }, index) =>
    movement ? [{ label, movement, index }] : [],
  );
  if (moved.length === 0) return null;
  const typicalLabel = "a typical word";
  const labels = [typicalLabel, ...moved.map(({ label }) => label)];
  const left = Math.min(width / 2, 12 + max(labels, (label) => measure(label, FACE))!);
  const x = scaleLinear()
    .domain([0, Math.max(1, ...moved.map(({ movement }) => movement.distance))])
    .range([0, Math.min(420, width - left - 40)]);
  const narrow = width < 700;
  const block = (narrow ? 4 : 3) * ROW + 8;

  return (
    <svg
      className="movement-scale"
      width={width}
      height={block * moved.length}
      role="img"
      aria-label={moved
        .map(({ label, movement }) => `${label} moved ${comparisonOf(movement)}.`)
        .join(" ")}
      style={{ font: fontOf(FACE) }}
    >
      {moved.map(({ label, movement, index }, row) => {
        const { from, to, distance, typical } = movement;
        const colour = paths.length > 1 ? pathColour(index) : "var(--ink)";
        const bars = [
          { name: label, length: distance, fill: colour },
          { name: typicalLabel, length: typical, fill: "var(--rule-strong)" },
        ];
        return (
          <g key={index} transform={`translate(0 ${row * block + ROW})`} fill="var(--ink-soft)">
            <text>
              <tspan fontWeight={600} fill="var(--ink)">
                Moved from {spanOf(periods, ...from)} to {spanOf(periods, ...to)}:{" "}
              </tspan>
              <tspan {...(narrow && { x: 0, dy: ROW })}>{comparisonOf(movement)}</tspan>
            </text>
            {bars.map(({ name, length, fill }, at) => (
              <g key={at} transform={`translate(0 ${(at + (narrow ? 2 : 1)) * ROW})`}>
                <text>{name}</text>
                <rect x={left} y={-9} width={x(length)} height={9} rx={2} fill={fill} />
                <text x={left + x(length) + 6}>{length.toFixed(2)}</text>
              </g>
            ))}
          </g>
        );
      })}
    </svg>
  );
}
