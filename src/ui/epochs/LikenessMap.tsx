import { pointer } from "d3";
import { type PointerEvent, type ReactNode, useMemo, useState } from "react";
import type { Timeline } from "../../study/api/epochs";
import { spanLabel } from "../../study/api/epochs";
import type { Scale } from "./Axes";
import { type Extent, likenessPaths } from "./timeline-layout";

export const ALIKE = "var(--accent)";
export const UNLIKE = "var(--rule-strong)";

interface Props {
  timeline: Timeline;
  extents: Extent[];
  edges: number[];
  x: Scale;
  height: number;
}

/** The triangle of all pairs of dates, hung from the axis: a pair lies midway, as deep as it is far apart. */
export function LikenessMap({ timeline, extents, edges, x, height }: Props): ReactNode {
  const { likeness, dates } = timeline;
  const paths = useMemo(() => likenessPaths(likeness, extents), [likeness, extents]);
  const [pair, setPair] = useState<[number, number]>();
  const [first, last] = x.domain();
  const [left, right] = x.range();
  const [across, down] = [(right - left) / (last - first) / 2, height / (last - first)];
  const corner = (a: number, b: number): string =>
    `M${x(a)} 0L${x((a + b) / 2)} ${(b - a) * down}L${x(b)} 0`;

  function point(event: PointerEvent): void {
    const [px, py] = pointer(event, event.currentTarget);
    const [a, b] = [-1, 1].map((side) => {
      const year = x.invert(px) + (side * py) / down / 2;
      return extents.findIndex(([start, end]) => start <= year && year < end);
    });
    setPair(a >= 0 && b > a ? [a, b] : undefined);
  }

  const middle = (date: number): number => (extents[date][0] + extents[date][1]) / 2;
  return (
    <g aria-hidden onPointerMove={point} onPointerLeave={() => setPair(undefined)}>
      <g
        transform={`matrix(${across} ${-down} ${across} ${down} ${x(0)} 0)`}
        shapeRendering="crispEdges"
      >
        {paths.map(({ shade, d }) => (
          <path
            key={shade}
            d={d}
            fill={shade > 0 ? ALIKE : UNLIKE}
            fillOpacity={Math.abs(shade) * 0.9}
          />
        ))}
      </g>
      <path className="epoch-map-frame" d={`${corner(first, last)}z`} />
      <path
        className="epoch-outline"
        d={edges
          .slice(1)
          .map((end, i) => corner(edges[i], end))
          .join("")}
      />
      <text className="epoch-label" x={left} y={height - 20}>
        How alike any
      </text>
      <text className="epoch-label" x={left} y={height - 4}>
        two dates are
      </text>
      {pair && (
        <g data-unsaved pointerEvents="none">
          <path className="epoch-outline" d={corner(middle(pair[0]), middle(pair[1]))} />
          <text className="epoch-label" x={right} y={height - 4} textAnchor="end">
            {spanLabel(dates[pair[0]])} and {spanLabel(dates[pair[1]])}:{" "}
            {(likeness[pair[0] * dates.length + pair[1]] / 100).toFixed(2).replace("-", "−")}
          </text>
        </g>
      )}
    </g>
  );
}
