import { brushX, type D3BrushEvent, extent, line, scaleLinear, select } from "d3";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Boundary, Observation } from "../../../study/api/epochs";
import { isWithin, type YearSpan } from "../../../study/api/epochs";
import { seriesStyle } from "../../kit/colours";
import { PercentGrid, YearAxis } from "../Axes";
import { KIND_STYLES } from "../figures";

const [HEIGHT, TOP, BOTTOM, LEFT] = [280, 8, 252, 62];

interface Props {
  label: string;
  series: Observation[];
  spans: YearSpan[];
  boundaries: Boundary[];
  width: number;
  onBrush: (span: YearSpan) => void;
}

export function SeriesChart({
  label,
  series,
  spans,
  boundaries,
  width,
  onBrush,
}: Props): ReactNode {
  const [first, last] = [series[0], series[series.length - 1]];
  const x = scaleLinear([first.from - 0.5, last.to + 0.5], [LEFT, width - 14]);
  const [low, high] = extent([0, ...series.map(({ value }) => value)]) as [number, number];
  const y = scaleLinear([low, high], [BOTTOM, TOP]).nice(4);
  const clamped = x.copy().clamp(true);

  const surface = useRef<SVGGElement>(null);
  const brushed = useEffectEvent(([start, end]: number[]) => {
    const inside = series.filter(({ time }) => x(time) >= start && x(time) <= end);
    if (inside.length > 0) onBrush({ from: inside[0].from, to: inside[inside.length - 1].to });
  });
  useEffect(() => {
    const group = select(surface.current!);
    const brush = brushX<unknown>().extent([
      [LEFT, TOP],
      [width - 14, BOTTOM],
    ]);
    brush.on("end", ({ selection }: D3BrushEvent<unknown>) => {
      if (!selection) return;
      brushed(selection as number[]);
      brush.clear(group);
    });
    group.call(brush);
  }, [width]);

  // Missing years are gaps in the line.
  const points = series.flatMap((point, i) =>
    point.from > series[i - 1]?.to + 1 ? [null, point] : [point],
  );
  const trace = line<Observation | null>(
    (point) => x(point!.time),
    (point) => y(point!.value),
  ).defined(Boolean);
  return (
    <svg className="epoch-chart" width={width} height={HEIGHT} role="img" aria-label={label}>
      {spans.map((span, index) => {
        const [left, right] = [clamped(span.from - 0.5), clamped(span.to + 0.5)];
        return (
          <rect
            key={index}
            x={left}
            width={Math.max(0, right - left)}
            y={TOP}
            height={BOTTOM - TOP}
            fill={seriesStyle(index).colour}
            fillOpacity={0.1}
          />
        );
      })}
      <PercentGrid {...{ x, y }} />
      {boundaries.map(({ year, kind }) => (
        <path
          key={year}
          className="epoch-cut"
          opacity={0.5}
          strokeDasharray={KIND_STYLES[kind].dash}
          d={`M${x(year - 0.5)} ${TOP}V${BOTTOM}`}
        />
      ))}
      <path d={trace(points) ?? ""} fill="none" stroke="var(--rule-strong)" />
      {series.map((point) => {
        const span = spans.findIndex((span) => isWithin(point, span));
        return (
          <circle
            key={point.time}
            cx={x(point.time)}
            cy={y(point.value)}
            r={1 + 1.6 * Math.sqrt(point.weight)}
            fill={span < 0 ? "var(--ink-faint)" : seriesStyle(span).colour}
          />
        );
      })}
      <YearAxis x={x} y={BOTTOM} />
      <g ref={surface} data-unsaved />
    </svg>
  );
}
